/** Graphviz reads what `--emit dot` writes, and draws the shader's text as it was written. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sourceTools } from "@wavesmith/compiler/node";
import { controlFlowDot, reportTarget } from "@wavesmith/report";
import { run, temporaryFolder } from "../support/workspace.ts";

interface Drawn {
  readonly objects: readonly { readonly _ldraw_: readonly { readonly text?: string }[] }[];
  readonly edges: readonly unknown[];
}

const file = '"]; x -> y; {é}.comp';
const statement = String.raw`if (x > 1) x = 0; // "]; \N \l &lt; <b>|{`;
// The last block is longer than the longest string that Graphviz takes.
const text = `#version 450
layout(binding = 0) buffer Data { uint x; float y; };
void main() {
${statement}
${"y = sin(y);\n".repeat(400)}}`;

const spirv = await sourceTools("wasm").compileGlsl(text, { stage: "compute" });
const report = reportTarget(spirv, { file, sources: [{ file, text }] });
const path = join(temporaryFolder(), "graph.dot");
writeFileSync(path, controlFlowDot(report));

const { objects, edges }: Drawn = JSON.parse(run("dot", ["-Tjson", path]));
const lines = objects.flatMap(({ _ldraw_ }) => _ldraw_.flatMap((operation) => operation.text?.trim() ?? []));
assert.equal(objects.length, report.blocks.length);
assert.equal(edges.length, report.blocks.flatMap(({ successors }) => successors).length);
assert.ok(lines.includes(`; ${file}:4  ${statement}`), lines.slice(0, 5).join("\n"));
assert.deepEqual(
  lines.filter((line) => !/^[;.]/.test(line)),
  report.instructions.map((instruction) => instruction.text),
);
console.log(`Graphviz draws ${objects.length} blocks and ${edges.length} edges, with their text intact`);
