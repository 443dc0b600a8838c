/** What each entry point of the published packages exports, read from its source. */
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync, type ExportDeclaration, type ModuleItem } from "@swc/core";

/** By import specifier, in order. A name that is exported only as a type has `type ` before it. */
export function publicInterface(root: string): Map<string, string[]> {
  const entries = new Map([
    ["wavesmith (browser)", join(root, "src/index.ts")],
    ["wavesmith", join(root, "src/node.ts")],
  ]);
  for (const name of readdirSync(join(root, "packages")).sort()) {
    const folder = join(root, "packages", name);
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    for (const path of manifest.private ? [] : Object.keys(manifest.exports)) {
      entries.set(manifest.name + path.slice(1), join(folder, "src", path, "index.ts"));
    }
  }
  return new Map([...entries].map(([specifier, file]) => [specifier, [...new Set(exportsOf(file))].sort()]));
}

function exportsOf(file: string): string[] {
  const { body } = parseSync(readFileSync(file, "utf8"), { syntax: "typescript" });
  return body.flatMap((item) => namesIn(item, file));
}

function namesIn(item: ModuleItem, file: string): string[] {
  switch (item.type) {
    case "ExportDeclaration":
      return declaredNames(item);
    case "ExportAllDeclaration":
      return exportsOf(join(dirname(file), item.source.value));
    case "ExportNamedDeclaration":
      return item.specifiers.map((specifier) => {
        if (specifier.type === "ExportNamespaceSpecifier") return specifier.name.value;
        if (specifier.type === "ExportDefaultSpecifier") return specifier.exported.value;
        const { value } = specifier.exported ?? specifier.orig;
        return item.typeOnly || specifier.isTypeOnly ? `type ${value}` : value;
      });
    default:
      return [];
  }
}

function declaredNames({ declaration }: ExportDeclaration): string[] {
  switch (declaration.type) {
    case "VariableDeclaration":
      return declaration.declarations.flatMap(({ id }) => (id.type === "Identifier" ? id.value : []));
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return [declaration.identifier.value];
    case "TsInterfaceDeclaration":
    case "TsTypeAliasDeclaration":
      return [`type ${declaration.id.value}`];
    default:
      return [declaration.id.value];
  }
}
