/**
 * A copy of defs/ from an earlier release lacks things that the code has since come to need. It takes those from the
 * project's own defs/, and keeps everything that it does say.
 */
import { fileURLToPath } from "node:url";

export const OWN_DEFINITIONS = fileURLToPath(new URL("../../../defs", import.meta.url));

export const ADDED_FILES: readonly string[] = [
  "amd/color-exports.yaml",
  "r600/lacks.yaml",
  "schemas/amd-color-exports.schema.json",
  "schemas/r600-lacks.schema.json",
];

interface Change {
  /** The keys that lead to a value. `*` stands for each key of a map. */
  readonly path: readonly string[];
  /** The value before the change, unless there was none. */
  readonly was?: string;
}

/** By file. */
const CHANGES: Readonly<Record<string, readonly Change[]>> = {
  "ir/rules/target-options.yaml": [{ path: ["loadCover"] }],
  "r600/alu/float.yaml": [{ path: ["opcodes", "*", "readsParameter"] }],
  "r600/opcodes/fetch.yaml": [{ path: ["opcodes", "*", "sampling"] }],
  "spirv/enumerants/memory.yaml": [{ path: ["Decoration", "accepted", "Aliased"] }],
  "spirv/extended/debug-info.yaml": [
    { path: ["instructions", "DebugSource"] },
    { path: ["instructions", "DebugSourceContinued"] },
  ],
  "spirv/extended/glsl.yaml": [{ path: ["instructions", "*", "cost"] }],
  "spirv/instructions/composites.yaml": [{ path: ["instructions", "*", "cost"] }],
  "spirv/instructions/declarations.yaml": [
    { path: ["instructions", "TypeRuntimeArray", "read"], was: "arrayType" },
  ],
};

/** Brings the contents of one file up to date, in place. `readOwn` gives those of the project's own file. */
export function upgrade(name: string, contents: unknown, readOwn: () => unknown): void {
  if (!Object.hasOwn(CHANGES, name)) return;
  const own = readOwn();
  for (const change of CHANGES[name]) apply(change, contents, own);
}

function apply({ path: [step, ...rest], was }: Change, contents: unknown, own: unknown): void {
  if (!isMap(contents) || !isMap(own)) return;
  for (const key of step === "*" ? Object.keys(contents) : [step]) {
    if (rest.length > 0) apply({ path: rest, was }, contents[key], own[key]);
    else if (contents[key] === was && key in own) contents[key] = own[key];
  }
}

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
