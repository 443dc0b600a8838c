/** From a shader as the reader leaves it to the form that selection takes. */
import type { Shader } from "@wavesmith/ir";
import { ChipClass, type Chip } from "@wavesmith/isa/r600";
import {
  defaultPipeline,
  LOWER_ALU,
  OPT_DEAD_CODE,
  OPT_SIMPLIFY,
  OPT_VARS_TO_SSA,
  R600_FIX_KCACHE_INDIRECT,
  R600_LOWER_ALU,
  R600_LOWER_DESCRIPTOR_INDEX,
  R600_LOWER_NARROW_ACCESS,
  R600_LOWER_PACK_2X16,
  R600_LOWER_TRIG,
  targetOptions as completeOptions,
  type LoweringTarget,
  type Pass,
  type Pipeline,
} from "@wavesmith/passes";
import { ATOMIC_OPCODES } from "./generated/atomics.ts";
import { refuseMissingFeatures, unfuseHalves } from "./lower/features.ts";
import { endLoopsAfterTerminate } from "./lower/terminate.ts";

/** A branch costs several clauses, in the time of which a group of five runs many times. */
const MOST_SPECULATED = 32;

/** A lowering that can be turned off, to show what goes wrong without it. */
export type R600Lowering = "r600-lower-pack-2x16" | "r600-lower-trig" | "r600-fix-kcache-indirect";

/** What the IR passes must know to leave only what this back end can select for a chip. */
export function targetOptions(chip: Chip): LoweringTarget {
  const options = completeOptions({
    waveSize: chip.waveSize,
    fastFma: 0,
    fastMad: 32,
    halfArithmetic: false,
    directIo: true,
    noSubgroups: true,
    noImul24: true,
    mostSpeculated: MOST_SPECULATED,
    indexedRegisters: true,
    radianTrig: chip.features.radians,
    basicAlu: chip.class < ChipClass.evergreen,
  });
  return { ...options, hasAtomic: (_, op, bits) => bits === 32 && op in ATOMIC_OPCODES };
}

const wholePipelines = new WeakMap<Chip, Pipeline<Shader>>();

export function r600Pipeline(chip: Chip, skip: readonly R600Lowering[] = []): Pipeline<Shader> {
  if (skip.length > 0) return buildPipeline(chip, skip);
  if (!wholePipelines.has(chip)) wholePipelines.set(chip, buildPipeline(chip, skip));
  return wholePipelines.get(chip)!;
}

function buildPipeline(chip: Chip, skip: readonly R600Lowering[]): Pipeline<Shader> {
  const target = targetOptions(chip);
  const unlessSkipped = (pass: Pass<Shader>): Pass<Shader>[] =>
    skip.some((name) => name === pass.name) ? [] : [pass];
  const deadCode = OPT_DEAD_CODE.with(target);
  const hasIndexRegisters = chip.indexableConstantBuffers > 0;
  const kcache = R600_FIX_KCACHE_INDIRECT.with(target, { indexable: chip.indexableConstantBuffers });
  return [
    { name: "r600-refuse-missing-features", run: (shader) => refuseMissingFeatures(shader, chip) },
    { name: "r600-unfuse-halves", run: unfuseHalves },
    ...unlessSkipped(R600_LOWER_PACK_2X16.with(target)),
    ...unlessSkipped(R600_LOWER_TRIG.with(target)),
    ...defaultPipeline(target),
    {
      rounds: 1,
      passes: [{ name: "r600-end-loops-after-terminate", run: endLoopsAfterTerminate }],
      cleanup: [OPT_VARS_TO_SSA.with(target), deadCode],
    },
    {
      rounds: 1,
      passes: [R600_LOWER_NARROW_ACCESS.with(target)],
      cleanup: [OPT_SIMPLIFY.with(target), LOWER_ALU.with(target), deadCode],
    },
    {
      rounds: 1,
      passes: [
        R600_LOWER_DESCRIPTOR_INDEX.with(target, { hasIndexRegisters }),
        ...(hasIndexRegisters ? unlessSkipped(kcache) : []),
        R600_LOWER_ALU.with(target),
      ],
      cleanup: [deadCode],
    },
  ];
}
