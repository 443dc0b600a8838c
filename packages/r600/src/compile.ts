import { Attribute, CompileError, printShader, Stage, type Shader } from "@wavesmith/ir";
import type { PipelineState, R600Binary } from "@wavesmith/isa";
import { checkProgram, encodeProgram, packRegister, SQ_PGM_RESOURCES, type Chip } from "@wavesmith/isa/r600";
import { runPasses, runPipeline, type Pass } from "@wavesmith/passes";
import { ControlProgram } from "./emit/control.ts";
import { mapSources } from "./emit/source-map.ts";
import { countInstructions, type R600Stats } from "./emit/statistics.ts";
import { printProgram } from "./machine/print.ts";
import { Program } from "./machine/program.ts";
import { coalesceCopies } from "./optimise/coalesce.ts";
import { removeDeadCode } from "./optimise/dead-code.ts";
import { formTuples } from "./optimise/tuples.ts";
import { r600Pipeline, type R600Lowering } from "./pipeline.ts";
import { allocateRegisters } from "./regalloc/allocate.ts";
import { checkAllocation } from "./regalloc/check.ts";
import { schedule, type Reach } from "./schedule/schedule.ts";
import { selectInstructions, type Selection } from "./select/select.ts";

export interface R600Options {
  /** Checks the IR after each pass, the register allocation, and the rules of every group and clause. */
  readonly validate?: boolean;
  readonly pipeline?: PipelineState;
  /** Lowerings to leave out. The code may then be wrong. */
  readonly skip?: readonly R600Lowering[];
  /** Sees the program as text after each pass: first IR, then machine IR. */
  readonly afterPass?: (name: string, text: string) => void;
  /** Each pass adds its milliseconds here, under its name. */
  readonly timings?: Map<string, number>;
}

export interface R600Result {
  readonly binary: R600Binary;
  readonly stats: R600Stats;
}

/** Nothing is spilled. If the registers run out, the scheduler tries again, closer to the order of the source. */
const REACHES: readonly Reach[] = [
  { far: 384, near: 48, crowd: 96 },
  { far: 32, near: 8, crowd: 0 },
  { far: 1, near: 1, crowd: 0 },
];

/** What the field of SQ_PGM_RESOURCES holds. */
const MOST_STACK = 255;

/** Optimises a shader in place, as the SPIR-V reader or the parser left it, and compiles it. */
export function compileR600(shader: Shader, chip: Chip, options: R600Options = {}): R600Result {
  const { validate, timings, afterPass } = options;
  runPasses(shader, r600Pipeline(chip, options.skip), {
    validate,
    timings,
    afterPass: afterPass && ((name, _, changed) => changed && afterPass(name, printShader(shader))),
  });
  for (const reach of REACHES) {
    const program = new Program(chip);
    const selection = buildProgram(program, shader, reach, options);
    if (program.gprs > chip.gprs) continue;
    let result: R600Result | undefined;
    const encode = { name: "encode", run: () => (result = emit(program, shader, selection, options)) };
    runPipeline(program, [encode], { timings });
    return result!;
  }
  throw new CompileError(
    "limit",
    `the shader needs more registers than the ${chip.gprs} that ${chip.name} has`,
  );
}

function buildProgram(program: Program, shader: Shader, reach: Reach, options: R600Options): Selection {
  const { timings, afterPass, pipeline = {} } = options;
  let selection: Selection | undefined;
  const passes: Pass<Program>[] = [
    { name: "select", run: () => (selection = selectInstructions(program, shader, pipeline)) },
    { name: "remove-dead-code", run: removeDeadCode },
    { name: "coalesce-copies", run: coalesceCopies },
    { name: "form-tuples", run: formTuples },
    { name: "schedule", run: () => schedule(program, reach) },
    { name: "allocate-registers", run: allocateRegisters },
  ];
  runPipeline(program, passes, {
    timings,
    afterPass: afterPass && ((name) => afterPass(name, printProgram(program))),
  });
  return selection!;
}

function emit(program: Program, shader: Shader, selection: Selection, { validate }: R600Options): R600Result {
  const { chip, gprs } = program;
  const control = new ControlProgram(program);
  if (validate) {
    checkAllocation(program);
    const [violation] = checkProgram(chip, control.instructions);
    if (violation)
      throw new Error(`the code breaks a rule at address ${violation.address}: ${violation.message}`);
  }
  // Calling the fetch shader takes stack too.
  const stackSize = Math.max(control.stackSize, shader.stage === Stage.vertex ? 1 : 0);
  if (stackSize > MOST_STACK) {
    throw new CompileError(
      "limit",
      `control flow needs a stack of ${stackSize} entries, past the limit of ${MOST_STACK}`,
    );
  }
  const code = encodeProgram(chip, control.instructions);
  const resources = packRegister(SQ_PGM_RESOURCES, chip.class, { gprs, stackSize, dx10Clamp: true });
  return {
    binary: {
      target: chip.name,
      stage: Stage[shader.stage] as R600Binary["stage"],
      code,
      registers: { [selection.resources]: resources, ...selection.registers },
      layout: selection.layout,
      sourceMap: mapSources(control),
    },
    stats: {
      ...countInstructions(control.instructions),
      codeBytes: code.length,
      gprs,
      stackSize,
      ldsBytes: shader.get(Attribute.shared_size),
    },
  };
}
