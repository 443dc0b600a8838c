/** Random compute and fragment shaders, as raw IR, whose every result is specified. */
import type { Shader } from "@wavesmith/ir";
import { availableForms, writeAlu } from "./alu.ts";
import { ControlFlow, type Statement } from "./control-flow.ts";
import { COMPUTE, mixedFeatures, type Dialect, type Feature } from "./features.ts";
import { fragmentStatements } from "./fragment.ts";
import { INPUT_BYTES } from "./interface.ts";
import { memoryStatements } from "./memory.ts";
import { subgroupStatements } from "./subgroups.ts";
import { Writer, type Value } from "./writer.ts";

export interface RandomProgram {
  /** Also chooses the buffers' contents and the order of waves. */
  readonly seed: number;
  readonly shader: Shader;
  /** A limit that makes the compiler spill. */
  readonly maxVgprs?: number;
  /** Runs the compiled code with approximate instructions as wrong as they may be. */
  readonly inexact?: boolean;
}

export function generateProgram(
  seed: number,
  features: readonly Feature[] = mixedFeatures(seed),
  dialect: Dialect = COMPUTE,
): RandomProgram {
  const writer = new Writer(seed, features, dialect);
  const { random } = writer;
  const forms = availableForms(writer);
  const commonForms = forms.filter(({ bits }) => bits === 32 || bits === 1);
  const statements: Statement[] = [
    [45, () => writeAlu(writer, random.pick(forms))],
    [25, () => writeAlu(writer, random.pick(commonForms))],
    [4, () => writer.show(random.pickRecent(writer.values))],
    ...memoryStatements(writer),
    ...subgroupStatements(writer),
    ...fragmentStatements(writer),
  ];
  const maxVgprs = writer.has("vector-pressure") ? random.pick([32, 48, 64, undefined]) : undefined;
  if (writer.has("vector-pressure")) keepLive(writer, (maxVgprs ?? 256) + random.between(-16, 24), false);
  if (writer.has("scalar-pressure")) keepLive(writer, random.between(80, 180), true);

  new ControlFlow(writer, statements, random.between(8, 60)).writeBody();
  for (const write of writer.epilogue) write();
  for (const value of writer.values.filter(({ instr }) => instr.useCount === 0)) writer.show(value);
  writer.stage.finish();
  return { seed, shader: writer.shader, maxVgprs };
}

/** Makes values that fill about so many registers. Each depends on the last, and the end needs them last first. */
function keepLive(writer: Writer, registers: number, uniform: boolean): void {
  const { builder, random } = writer;
  const load = (): Value => {
    const offset = builder.int(random.below(INPUT_BYTES / 8));
    const index = uniform ? offset : builder.iadd(writer.stage.localIndex, offset);
    return writer.define(builder.loadDeref(32, 1, writer.element("uniforms", 32, 1, 4, index)), uniform);
  };
  const words = [load()];
  const kept: Value[] = [];
  while (words.length < registers) {
    const scrambled = builder.imul(words.at(-1)!.instr, builder.int(random.word() | 1));
    words.push(
      writer.define(builder.iadd(scrambled, random.chance(0.3) ? load().instr : builder.int(1)), uniform),
    );
  }
  while (words.length > 0) {
    const word = words.pop()!;
    const other = writer.has("wide") && random.chance(0.15) ? words.pop() : undefined;
    kept.push(
      other
        ? writer.define(
            builder.iadd(builder.pack642x32Split(word.instr, other.instr), builder.int(-3, 64)),
            uniform,
          )
        : word,
    );
  }
  writer.epilogue.push(() => {
    let sum = kept[0].instr.bits === 64 ? builder.int(0) : kept[0].instr;
    for (const { instr } of kept) {
      const word = instr.bits === 64 ? builder.u2u32(builder.ushr(instr, builder.int(16))) : instr;
      sum = writer.define(builder.ixor(builder.imul(sum, builder.int(3)), word), uniform).instr;
    }
  });
}
