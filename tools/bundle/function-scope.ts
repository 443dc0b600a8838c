/**
 * V8 takes any name at the top of a module to be changeable, and so loads and checks it at each use. Inside a function
 * it can see that none changes, which makes the compiler about a twentieth faster. Exports become copies, so no module
 * may export a variable that it assigns later; eslint sees to that.
 */
import ts from "typescript";

/** Takes a shared chunk as esbuild writes it: named imports, code, and one list of exports. */
export function inFunctionScope(chunk: string): string {
  const { statements } = ts.createSourceFile("chunk.js", chunk, ts.ScriptTarget.Latest);
  const textOf = (nodes: readonly ts.Node[]): string =>
    nodes.map(({ pos, end }) => chunk.slice(pos, end)).join("");
  const imports = statements.filter(ts.isImportDeclaration);
  const exported = statements.filter(ts.isExportDeclaration).flatMap(exportSpecifiers);
  const body = statements.filter((node) => !ts.isImportDeclaration(node) && !ts.isExportDeclaration(node));

  const parameters = imports.flatMap(importedNames).join(",");
  const results = exported.map(({ name, propertyName = name }) => propertyName.text).join(",");
  const copies = exported.map((_, index) => `$${index}`);
  return [
    textOf(imports),
    `const [${copies.join(",")}]=(function(${parameters}){`,
    textOf(body),
    `;return [${results}]})(${parameters});`,
    `export{${exported.map(({ name }, index) => `${copies[index]} as ${name.text}`).join(",")}};\n`,
  ].join("\n");
}

function importedNames({ importClause }: ts.ImportDeclaration): string[] {
  const bindings = importClause?.namedBindings;
  return bindings && ts.isNamedImports(bindings) ? bindings.elements.map(({ name }) => name.text) : [];
}

function exportSpecifiers({ exportClause }: ts.ExportDeclaration): readonly ts.ExportSpecifier[] {
  return (exportClause as ts.NamedExports).elements;
}
