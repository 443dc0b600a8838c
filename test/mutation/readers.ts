/** Each reader that we wrote, with sound inputs to damage. Whatever it is given, it may only accept or refuse. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runScript } from "@wavesmith/amber";
import { folderHost } from "@wavesmith/amber/node";
import { assemble, compile, CompileError, disassemble, readShader } from "@wavesmith/compiler";
import { printShader } from "@wavesmith/ir";
import { writeElf } from "@wavesmith/isa";
import { ownShaders } from "../../tools/support/own-shaders.ts";
import { findFiles, ROOT } from "../../tools/support/workspace.ts";
import { Random } from "../random/random.ts";
import { cachingTools } from "../tools.ts";
import { damageBytes, damageSpirv, damageText } from "./damage.ts";

const GCN_TARGETS = ["gfx601", "gfx900", "gfx1030", "gfx1100"];
const TARGETS = [...GCN_TARGETS, "rv770", "cypress"];
/** Enough for the small scripts, and soon reached by one that the damage made endless. */
const STEP_LIMIT = 20_000;

/** One damaged input, and how to read it. Reading returns false, or throws a `CompileError`, to refuse it. */
export interface Trial {
  readonly input: string | Uint8Array;
  readonly target: string;
  readonly read: () => unknown;
}

export type Reader = (random: Random) => Trial;

export const READER_NAMES = ["spirv", "ir", "assembly", "machine-code", "elf", "amber"] as const;
export type ReaderName = (typeof READER_NAMES)[number];

/** `modules` are sound SPIR-V; by default, the project's own. */
export async function loadReaders(modules?: readonly Uint8Array[]): Promise<Record<ReaderName, Reader>> {
  const spirv = modules ?? (await ownShaders()).map(({ bytes }) => bytes);
  const scripts = findFiles(join(ROOT, "test/cases"), /\.amber$/).map((file) => readFileSync(file, "utf8"));
  const host = folderHost(join(ROOT, "test/cases"), cachingTools);
  const known = new Map<string, Uint8Array | undefined>();

  /** Tries other modules until one compiles for the target. */
  const someCode = (random: Random, target: string): Uint8Array => {
    const index = random.below(Math.min(spirv.length, 12));
    const key = `${target} ${index}`;
    if (!known.has(key)) known.set(key, attempt(() => compile(spirv[index], { target }))?.code);
    return known.get(key) ?? someCode(random, target);
  };

  return {
    spirv(random) {
      const [target, input] = [random.pick(TARGETS), damageSpirv(random, random.pick(spirv))];
      const validate = random.chance(0.3);
      return { target, input, read: () => compile(input, { target, validate }) };
    },
    ir(random) {
      const target = random.pick(TARGETS);
      const input = damageText(random, printShader(readShader(random.pick(spirv))));
      return { target, input, read: () => compile(input, { target, validate: true }) };
    },
    assembly(random) {
      const target = random.pick(TARGETS);
      const input = damageText(random, disassemble(someCode(random, target), { target }));
      return { target, input, read: () => assemble(input, { target }) };
    },
    "machine-code"(random) {
      const target = random.pick(TARGETS);
      const input = damageBytes(random, someCode(random, target));
      const read = (): void => {
        const text = disassemble(input, { target });
        assert.deepEqual(
          attempt(() => assemble(text, { target })),
          input,
          "the listing does not give the same code",
        );
      };
      return { target, input, read };
    },
    elf(random) {
      const target = random.pick(GCN_TARGETS);
      const input = damageBytes(random, writeElf({ target, code: someCode(random, target), waveSize: 64 }));
      return { target, input, read: () => disassemble(input, { target }) };
    },
    amber(random) {
      const target = random.pick(["ir", "gfx1030", "cypress"]);
      const input = damageScript(random, random.pick(scripts));
      const read = async (): Promise<boolean> => {
        const { status, message } = await runScript(input, { target, host, stepLimit: STEP_LIMIT });
        assert.doesNotMatch(message, /internal error/);
        return status === "pass";
      };
      return { target, input, read };
    },
  };
}

/** The shaders in it are another program's to read, so they are left whole. */
function damageScript(random: Random, script: string): string {
  const shadersEnd =
    [...script.matchAll(/^SHADER .* GLSL[^]*?^END$/gm)]
      .map((match) => match.index + match[0].length)
      .at(-1) ?? 0;
  return script.slice(0, shadersEnd) + damageText(random, script.slice(shadersEnd));
}

/** Undefined if the work is refused. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof CompileError) return undefined;
    throw error;
  }
}

/** Throws whatever is not a refusal. */
export async function isAccepted({ read }: Trial): Promise<boolean> {
  try {
    return (await read()) !== false;
  } catch (error) {
    if (error instanceof CompileError) return false;
    throw error;
  }
}

export function trialOf(reader: Reader, seed: number): Trial {
  return reader(new Random(seed));
}
