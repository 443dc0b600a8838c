/** Everything that a link restores. Links outlive releases, so a field is only ever added, with a default. */
import type { SourceText } from "@wavesmith/compiler";
import { packText } from "@wavesmith/report";
import { unpackText } from "@wavesmith/views";
import * as v from "valibot";

export const SHAPES = ["auto", "quad", "sphere", "layers"] as const;

const LINK_PREFIX = "#v1=";
/** Browsers refuse longer addresses. */
export const MAX_LINK_LENGTH = 1_000_000;
const MAX_STATE_BYTES = 32 * 2 ** 20;

const SOURCE = v.object({ file: v.string(), text: v.string() }) satisfies v.GenericSchema<SourceText>;

/** The shader's files with the main one first and macros such as `A B=2`, or a SPIR-V module in base64. */
const SHADER = v.union([
  v.object({ files: v.pipe(v.array(SOURCE), v.minLength(1)), defines: v.optional(v.string()) }),
  v.object({ file: v.string(), spirv: v.pipe(v.string(), v.regex(/^[\w-]*$/)) }),
]);

const TARGET = v.object({ target: v.string(), waveSize: v.optional(v.picklist([32, 64])) });

const STATE = v.object({
  shader: SHADER,
  targets: v.optional(v.pipe(v.array(TARGET), v.minLength(1), v.maxLength(2)), [{ target: "gfx1030" }]),
  tab: v.optional(v.string(), "Code"),
  shape: v.optional(v.picklist(SHAPES), "auto"),
  /** What the user typed in place of a uniform's stand-in, by its name. */
  uniforms: v.optional(v.array(v.tuple([v.string(), v.string()])), []),
});

export type State = v.InferOutput<typeof STATE>;
export type ShaderSource = State["shader"];
export type Target = State["targets"][number];
export type ShapeName = State["shape"];

export function mainFile(shader: ShaderSource): string {
  return "files" in shader ? shader.files[0].file : shader.file;
}

/** The fragment of an address, which a browser sends to no server. */
export async function toLink(state: State): Promise<string> {
  return LINK_PREFIX + (await packText(JSON.stringify(state)));
}

/** Rejects with a message for the user. */
export async function fromLink(fragment: string): Promise<State> {
  if (!fragment.startsWith(LINK_PREFIX))
    throw new Error("This link was not made by this version of the playground.");
  try {
    return v.parse(STATE, JSON.parse(await unpackText(fragment.slice(LINK_PREFIX.length), MAX_STATE_BYTES)));
  } catch (cause) {
    throw new Error("This link is damaged, perhaps cut short when it was copied.", { cause });
  }
}
