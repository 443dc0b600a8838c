import { Mode, Op, type Shader } from "@wavesmith/ir";
import type { Conditional, Pass, Pipeline, Rounds } from "./frame/runner.ts";
import { LOWER_ALU } from "./lower/alu.ts";
import { LOWER_CONSTANT_TABLES } from "./lower/constant-tables.ts";
import { accessPhase, explicitIoPhase, targetPhase, type LoweringTarget } from "./lower/phases.ts";
import {
  hasNonUniformAccess,
  LOWER_AMUL,
  LOWER_MEMORY_MODEL,
  LOWER_NON_UNIFORM_ACCESS,
  OPT_ACCESS,
  OPT_COMBINE_STORES,
  OPT_COPY_PROP_VARS,
  OPT_NON_UNIFORM_ACCESS,
} from "./memory/index.ts";
import { OPT_CONTROL_FLOW } from "./opt/control-flow.ts";
import { mayHideDeadCode, OPT_DEAD_CODE } from "./opt/dead-code.ts";
import { OPT_FUSE } from "./opt/fuse.ts";
import { OPT_HOIST } from "./opt/hoist.ts";
import { OPT_IF_TO_SELECT } from "./opt/if-to-select.ts";
import { OPT_REASSOCIATE } from "./opt/reassociate/index.ts";
import { OPT_SHARE } from "./opt/share.ts";
import { OPT_SHARE_TABLES } from "./opt/share-tables.ts";
import { OPT_SIMPLIFY } from "./opt/simplify.ts";
import { OPT_SINK } from "./opt/sink.ts";
import { OPT_THREAD_JUMPS } from "./opt/thread-jumps.ts";
import { OPT_UNROLL } from "./opt/unroll.ts";
import { OPT_VARS_TO_SSA } from "./opt/vars-to-ssa.ts";
import { GATHER_INFO, LOWER_DIRECT_IO, LOWER_IO } from "./stage/index.ts";

/** Selecting among this many scalars still beats a trip to scratch memory. */
const MOST_SELECTED = 64;
/** And among this many, an indexed register. */
const MOST_SELECTED_IN_REGISTERS = 8;

const pipelines = new WeakMap<LoweringTarget, Pipeline<Shader>>();

/**
 * From a shader as the reader leaves it to the form that a back end takes: no derefs, no dead code,
 * and only ALU ops that the target has.
 */
export function defaultPipeline(target: LoweringTarget): Pipeline<Shader> {
  let pipeline = pipelines.get(target);
  if (!pipeline) pipelines.set(target, (pipeline = buildPipeline(target)));
  return pipeline;
}

function buildPipeline(target: LoweringTarget): Pipeline<Shader> {
  const { simplify, deadCode, controlFlow, varsToSsa, tidy, branches } = commonSteps(target);
  const interfacePhase = [LOWER_IO.with(target), ...(target.directIo ? [LOWER_DIRECT_IO.with(target)] : [])];
  // Outputs that are kept in values help every later pass, but an index is best left until loops are unrolled.
  const lowersInterfaceFirst = (shader: Shader): boolean => !!target.directIo && !mayIndexInterface(shader);
  const mayWriteVariables = (shader: Shader): boolean =>
    mayWriteThroughDerefs(shader, lowersInterfaceFirst(shader) ? Mode.none : Mode.output);
  const unroll = rounds(8, [OPT_UNROLL.with(target)], [controlFlow, varsToSsa, ...tidy, branches]);

  return [
    when(lowersInterfaceFirst, interfacePhase),
    LOWER_MEMORY_MODEL.with(target),
    // SPIR-V lets a compiler assume that an image is no view of a buffer's memory, unless it is a texel buffer.
    OPT_ACCESS.with(target, { isVulkan: false }),
    varsToSsa,
    OPT_SHARE_TABLES.with(target),
    // Plain straight-line code is already as the builder made it, and is tidied once it is lowered.
    when(mayHideDeadCode, [controlFlow, simplify, deadCode, branches, unroll]),
    when(mayWriteVariables, [rounds(1, variablePhase(target), [...tidy, branches])]),

    when((shader) => !lowersInterfaceFirst(shader), interfacePhase),
    ...explicitIoPhase(target),
    LOWER_AMUL.with(target, { onlyDivergent: true, hasImul24: !target.noImul24 }),
    when(mayComputeOffsets, [simplify]),
    OPT_DEAD_CODE.with(target, { onlyUnused: true }),
    ...accessPhase(target),
    ...targetPhase(target),
    ...tidy,
    when(mayBranch, [branches, OPT_SHARE.with(target), OPT_SINK.with(target)]),

    OPT_REASSOCIATE.with(target),
    // Selects and rewrites since the target phase may have made ops that the target lacks.
    rounds(1, [LOWER_ALU.with(target)], [deadCode]),
    OPT_FUSE.with(target),
    OPT_HOIST.with(target),
    when(hasNonUniformAccess, nonUniformPhase(target, [OPT_SHARE.with(target), simplify, deadCode])),
    GATHER_INFO.with(target),
  ];
}

/** The steps that the pipeline takes several times. */
interface CommonSteps extends Record<"simplify" | "deadCode" | "controlFlow" | "varsToSsa", Pass<Shader>> {
  readonly tidy: Pipeline<Shader>;
  readonly branches: Rounds<Shader>;
}

function commonSteps(target: LoweringTarget): CommonSteps {
  const simplify = OPT_SIMPLIFY.with(target);
  const deadCode = OPT_DEAD_CODE.with(target);
  const controlFlow = OPT_CONTROL_FLOW.with(target);
  const ifToSelect = OPT_IF_TO_SELECT.with(target, { limit: target.mostSpeculated });
  const tidy = [simplify, when(mayHideDeadCode, [deadCode])];
  const branches = rounds(4, [controlFlow, ifToSelect, OPT_THREAD_JUMPS.with(target)], tidy);
  return { simplify, deadCode, controlFlow, varsToSsa: OPT_VARS_TO_SSA.with(target), tidy, branches };
}

/** Deals with the variables that are still in memory once loops are unrolled. */
function variablePhase(target: LoweringTarget): Pipeline<Shader> {
  const selectLimit = target.indexedRegisters ? MOST_SELECTED_IN_REGISTERS : MOST_SELECTED;
  return [
    ...(target.constantData ? [LOWER_CONSTANT_TABLES.with(target)] : []),
    OPT_COPY_PROP_VARS.with(target, { mergeConstantLoads: false }),
    OPT_COMBINE_STORES.with(target),
    OPT_VARS_TO_SSA.with(target, { selectLimit }),
  ];
}

function nonUniformPhase(target: LoweringTarget, cleanup: Pipeline<Shader>): Pipeline<Shader> {
  const lowering = rounds(1, [LOWER_NON_UNIFORM_ACCESS.with(target, { wholeQuads: true })], cleanup);
  return [OPT_NON_UNIFORM_ACCESS.with(target), ...(target.noSubgroups ? [] : [lowering])];
}

function rounds(most: number, passes: Pipeline<Shader>, cleanup: Pipeline<Shader>): Rounds<Shader> {
  return { passes, cleanup, rounds: most };
}

function when(test: (shader: Shader) => boolean, passes: Pipeline<Shader>): Conditional<Shader> {
  return { when: test, passes };
}

/** It asks only of the variables, which no pass changes, so the answer is the same all through the pipeline. */
function mayIndexInterface({ variables }: Shader): boolean {
  return variables.some(({ mode, type }) => mode & (Mode.input | Mode.output) && type.kind === "array");
}

function mayWriteThroughDerefs(shader: Shader, others: Mode): boolean {
  const modes = Mode.private | Mode.shared | Mode.ssbo | Mode.task_payload | others;
  return shader.mayContain(Op.deref_cast) || shader.variables.some(({ mode }) => mode & modes);
}

function mayBranch(shader: Shader): boolean {
  return shader.mayContain(Op.if) || shader.mayContain(Op.loop);
}

/** Whether an index may have been scaled. Offsets that are built apart can be compared only once they are merged. */
function mayComputeOffsets(shader: Shader): boolean {
  return shader.mayContain(Op.amul) || shader.mayContain(Op.ishl);
}
