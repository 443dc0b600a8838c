import { Attribute, CompileError, type Shader } from "@wavesmith/ir";
import {
  avoidHazards,
  Generation,
  scratchGranule,
  type Chip,
  type PipelineState,
  type ShaderBinary,
} from "@wavesmith/isa";
import { runPipeline, type Pass } from "@wavesmith/passes";
import { Occupancy, type RegisterCounts } from "./abi/occupancy.ts";
import { WaveResources } from "./abi/registers.ts";
import { argumentsFor, type StageArguments } from "./abi/stages.ts";
import { tidyBranches } from "./emit/branches.ts";
import { formClauses } from "./emit/clauses.ts";
import { Code } from "./emit/code.ts";
import { insertDelays } from "./emit/delays.ts";
import { pairInstructions } from "./emit/dual-issue.ts";
import { expand, vgprsNamed } from "./emit/expand.ts";
import { giveWayAfterExports } from "./emit/export-priority.ts";
import { encodeCode } from "./emit/layout.ts";
import { addNggPrologue } from "./emit/ngg.ts";
import { gatherStatistics, type ShaderStats } from "./emit/statistics.ts";
import { insertWaits } from "./emit/waits.ts";
import { inspect, prepareInspection, type Inspection } from "./inspect.ts";
import { printProgram } from "./machine/print.ts";
import { Program } from "./machine/program.ts";
import { validateProgram } from "./machine/validate.ts";
import { removeDeadCode } from "./optimise/dead-code.ts";
import { schedule } from "./optimise/schedule.ts";
import { allocateRegisters } from "./regalloc/allocate.ts";
import { RegisterBudget } from "./regalloc/budget.ts";
import { checkAllocation } from "./regalloc/check.ts";
import { computeDemand, computeLiveness } from "./regalloc/liveness.ts";
import { spillCrowds } from "./regalloc/spill.ts";
import { selectInstructions } from "./select/select.ts";

export interface BackEndOptions {
  readonly chip: Chip;
  readonly waveSize: 32 | 64;
  /** Checks the machine IR after each pass, and the register allocation. */
  readonly validate?: boolean;
  /** Spills rather than allocate more VGPRs than this. */
  readonly maxVgprs?: number;
  readonly pipeline?: PipelineState;
  /** Sees the machine IR as text after each pass over it. */
  readonly afterPass?: (name: string, text: string) => void;
  /** Each pass adds its milliseconds here, under its name. */
  readonly timings?: Map<string, number>;
  /** Also says which registers are live where, and what limits occupancy. */
  readonly inspect?: boolean;
}

export interface BackEndResult {
  readonly binary: ShaderBinary;
  readonly stats: ShaderStats;
  readonly inspection?: Inspection;
}

const MAX_WORKGROUP_INVOCATIONS = 1024;
/** COMPUTE_TMPRING_SIZE holds a wave's scratch in 13 bits on every generation. */
const MAX_SCRATCH_GRANULES = 2 ** 13 - 1;

/** What the passes over machine IR work on. */
interface Job {
  readonly shader: Shader;
  readonly program: Program;
  readonly args: StageArguments;
  readonly budget: RegisterBudget;
}

const MACHINE_PASSES: readonly Pass<Job>[] = [
  { name: "select", run: ({ program, shader, args }) => selectInstructions(program, shader, args) },
  { name: "remove-dead-code", run: ({ program }) => removeDeadCode(program) },
  { name: "spill-crowds", run: ({ program }) => spillCrowds(program) },
  { name: "liveness", run: ({ program }) => computeLiveness(program) },
  { name: "spill", run: ({ budget }) => budget.spillToLimit() },
  { name: "schedule", run: ({ program, budget }) => schedule(program, budget) },
  { name: "demand", run: ({ program }) => computeDemand(program) },
  {
    name: "allocate-registers",
    run: ({ program, budget }) => allocateRegisters(program, budget.atSameOccupancy()),
  },
];

const CODE_PASSES: readonly Pass<Code>[] = [
  { name: "expand", run: expand },
  { name: "ngg-prologue", run: addNggPrologue },
  { name: "tidy-branches", run: tidyBranches },
  { name: "insert-waits", run: insertWaits },
  { name: "export-priority", run: giveWayAfterExports },
  { name: "dual-issue", run: pairInstructions },
  {
    name: "avoid-hazards",
    run: ({ blocks, program }) => avoidHazards(blocks, program.chip, program.waveSize),
  },
  { name: "form-clauses", run: formClauses },
  { name: "insert-delays", run: insertDelays },
  { name: "encode", run: encodeCode },
];

/** Compiles a shader that has been through `defaultPipeline(targetOptions(chip, waveSize))`. */
export function compileShader(shader: Shader, options: BackEndOptions): BackEndResult {
  const { chip, waveSize, timings, validate, afterPass } = options;
  const { workgroupSize } = shader;
  const invocations = workgroupSize[0] * workgroupSize[1] * workgroupSize[2];
  const program = new Program(chip, waveSize);
  program.ldsBytes = shader.get(Attribute.shared_size);
  program.scratchBytes = shader.get(Attribute.scratch_size);
  refuseWhatCannotRun(program, invocations);
  const args = argumentsFor(program, shader, options.pipeline);
  const occupancy = new Occupancy(chip, waveSize, invocations, program.ldsBytes);
  const budget = new RegisterBudget(program, occupancy, args, options.maxVgprs);

  runPipeline({ shader, program, args, budget }, MACHINE_PASSES, {
    validate: validate ? () => validateProgram(program) : undefined,
    afterPass: afterPass && ((name) => afterPass(name, printProgram(program))),
    timings,
  });
  if (validate) checkAllocation(program);
  refuseLargeScratch(program);

  const code = new Code(program, args);
  if (options.inspect) prepareInspection(code);
  runPipeline(code, CODE_PASSES, { validate: undefined, afterPass: undefined, timings });

  const named: RegisterCounts = { sgprs: code.sgprs, vgprs: vgprsNamed(program) };
  return {
    binary: binaryOf(code, args.stateRegisters(new WaveResources(program, shader, named, occupancy))),
    stats: gatherStatistics(code, named, occupancy),
    inspection: options.inspect ? inspect(code, named, occupancy) : undefined,
  };
}

function binaryOf(
  { program, args, bytes, dataOffset, sourceMap }: Code,
  registers: Record<string, number>,
): ShaderBinary {
  const { chip, waveSize } = program;
  const binary: ShaderBinary = {
    target: chip.name,
    stage: args.stage,
    waveSize,
    code: bytes,
    registers,
    layout: args.layout(),
    sourceMap,
  };
  return dataOffset === undefined ? binary : { ...binary, dataOffset };
}

function refuseWhatCannotRun(program: Program, invocations: number): void {
  const { chip, waveSize, ldsBytes } = program;
  if (chip.generation >= Generation.gfx12) {
    throw new CompileError(
      "unsupported",
      `${chip.name} is a GFX12 chip, which can be assembled for but not compiled for`,
    );
  }
  if (!chip.waveSizes.includes(waveSize))
    throw new CompileError("unsupported", `${chip.name} has no wave${waveSize} mode`);
  if (invocations > MAX_WORKGROUP_INVOCATIONS) {
    throw new CompileError(
      "limit",
      `a workgroup of ${invocations} invocations is past the limit of ${MAX_WORKGROUP_INVOCATIONS}`,
    );
  }
  if (ldsBytes > chip.ldsBytesPerWorkgroup) {
    throw new CompileError(
      "limit",
      `${ldsBytes} bytes of shared memory are past ${chip.name}'s limit of ${chip.ldsBytesPerWorkgroup}`,
    );
  }
}

function refuseLargeScratch({ scratchBytes, waveSize, generation }: Program): void {
  const limit = Math.floor((MAX_SCRATCH_GRANULES * scratchGranule(generation)) / waveSize);
  if (scratchBytes > limit)
    throw new CompileError("limit", `${scratchBytes} bytes of private memory are past the limit of ${limit}`);
}
