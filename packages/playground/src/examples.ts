import type { SourceText } from "@wavesmith/compiler";
import blur from "../../../examples/blur.comp";
import matrixMultiply from "../../../examples/matrix-multiply.comp";
import interlock from "../examples/interlock.frag";
import raymarch from "../examples/raymarch.frag";
import skinning from "../examples/skinning.vert";
import subgroup from "../examples/subgroup.comp";
import textured from "../examples/textured.frag";

/** By title. The first is what a new visitor sees. */
export const EXAMPLES: ReadonlyMap<string, SourceText> = new Map([
  ["Fragment: ray marching", { file: "raymarch.frag", text: raymarch }],
  ["Fragment: textured", { file: "textured.frag", text: textured }],
  ["Fragment: interlock", { file: "interlock.frag", text: interlock }],
  ["Vertex: skinning", { file: "skinning.vert", text: skinning }],
  ["Compute: matrix multiply", { file: "matrix-multiply.comp", text: matrixMultiply }],
  ["Compute: blur", { file: "blur.comp", text: blur }],
  ["Compute: subgroup", { file: "subgroup.comp", text: subgroup }],
]);
