/** Makes each class of the compiler keep an instance. packages/compiler/src/specimens.ts says why. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "esbuild";
import ts from "typescript";
import { ROOT } from "../support/workspace.ts";

const COMPILER_SOURCES = /packages[\\/](ir|spirv|passes|isa|aco|r600)[\\/]src[\\/].*\.ts$/;
const SWITCH = JSON.stringify(join(ROOT, "packages/compiler/src/specimens.ts"));

export const KEEP_SPECIMENS: Plugin = {
  name: "keep specimens",
  setup(bundler) {
    bundler.onLoad({ filter: COMPILER_SOURCES }, ({ path }) => ({
      contents: withSpecimens(readFileSync(path, "utf8")),
      loader: "ts",
    }));
  },
};

function withSpecimens(source: string): string {
  if (!source.includes("class ")) return source;
  const { statements } = ts.createSourceFile("source.ts", source, ts.ScriptTarget.Latest);
  let result = source;
  let declarations = `import { specimens } from ${SWITCH};`;
  // From the end, so that the places still to come stay true.
  for (const declaration of statements.filter(ts.isClassDeclaration).reverse()) {
    const specimen = `specimenOf${declaration.name!.text}`;
    const round = `roundOf${declaration.name!.text}`;
    const keep = `if (${round} < specimens.round) { ${round} = specimens.round; ${specimen} = this; }`;
    const body = declaration.members.filter(ts.isConstructorDeclaration).at(-1)?.body;
    if (body) result = beforeBrace(result, body, keep);
    else if (!hasBase(declaration)) result = beforeBrace(result, declaration, `constructor() { ${keep} }`);
    declarations += `var ${specimen}, ${round} = 0;`;
  }
  return declarations + result;
}

function hasBase({ heritageClauses }: ts.ClassDeclaration): boolean {
  return heritageClauses?.some(({ token }) => token === ts.SyntaxKind.ExtendsKeyword) ?? false;
}

function beforeBrace(source: string, { end }: ts.Node, added: string): string {
  return source.slice(0, end - 1) + added + source.slice(end - 1);
}
