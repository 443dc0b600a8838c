/** Operations across lanes. An inactive lane's value is unspecified; the first active lane's stands in for it. */
import { Attribute, identityOf, Op, Shader, Stage, type Instr } from "@wavesmith/ir";
import { bitCount } from "@wavesmith/numerics";
import type { Program, StepDecoder, StepTable } from "../program.ts";
import { eachLane, type PerLane, type Step, type Wave } from "../wave.ts";
import { evaluation } from "./alu.ts";

export const SUBGROUP_STEPS: StepTable = {
  [Op.ballot]: poll((voters) => {
    const mask = [0, 0];
    for (const lane of voters) mask[lane >> 5] |= 1 << lane;
    return mask;
  }),
  [Op.vote_any]: poll((voters) => [Number(voters.length > 0)]),
  [Op.vote_all]: poll((voters, { lanes }) => [Number(voters.length === lanes.length)]),
  [Op.elect](instr, program) {
    const result = program.register(instr);
    return eachLane(({ words, lanes }, lane) => result.write(words, lane, 0, Number(lane === lanes[0])));
  },
  [Op.read_first_invocation]: (instr, program) => permute(instr, program, ({ lanes }) => lanes[0]),
  [Op.read_invocation]: shuffleStep,
  [Op.shuffle]: shuffleStep,
  [Op.quad_swizzle](instr, program) {
    const pattern = instr.get(Attribute.pattern);
    return permute(instr, program, (_, lane) => (lane & ~3) | ((pattern >> (2 * (lane & 3))) & 3));
  },
  [Op.masked_swizzle](instr, program) {
    const [and, or, xor] = [0, 5, 10].map((shift) => (instr.get(Attribute.pattern) >> shift) & 31);
    return permute(instr, program, (_, lane) => (lane & 32) | (((lane & and) | or) ^ xor));
  },
  [Op.write_invocation](instr, program) {
    const [value, replacement, chosen] = instr.sources.map((source) => program.register(source));
    const result = program.register(instr);
    return eachLane(({ words }, lane) => {
      const source = chosen.low(words, lane) === lane ? replacement : value;
      result.write(words, lane, 0, source.low(words, lane), source.high(words, lane));
    });
  },
  [Op.mbcnt](instr, program) {
    const [mask, addend] = instr.sources.map((source) => program.register(source));
    const result = program.register(instr);
    const countBelow = (word: number, end: number): number =>
      bitCount(end >= 32 ? word : word & (2 ** Math.max(end, 0) - 1));
    return eachLane(({ words }, lane) => {
      const count = countBelow(mask.low(words, lane), lane) + countBelow(mask.high(words, lane), lane - 32);
      result.write(words, lane, 0, addend.low(words, lane) + count);
    });
  },
  [Op.reduce]: combineStep,
  [Op.inclusive_scan]: combineStep,
  [Op.exclusive_scan]: combineStep,
};

/** `decide` gives the result's words from the active lanes whose condition holds. */
function poll(decide: (voters: readonly number[], wave: Wave) => readonly number[]): StepDecoder {
  return (instr, program) => {
    const condition = program.register(instr.sources[0]);
    const result = program.register(instr);
    return (wave) => {
      const { words, lanes } = wave;
      const [low, high] = decide(
        lanes.filter((lane) => condition.low(words, lane)),
        wave,
      );
      for (const lane of lanes) result.write(words, lane, 0, low, high);
    };
  };
}

function shuffleStep(instr: Instr, program: Program): Step {
  const chosen = program.register(instr.sources[1]);
  return permute(instr, program, ({ words }, lane) => chosen.low(words, lane));
}

function permute(instr: Instr, program: Program, laneToRead: PerLane<number>): Step {
  const value = program.register(instr.sources[0]);
  const result = program.register(instr);
  return eachLane((wave, lane) => {
    const { words, lanes } = wave;
    const wanted = laneToRead(wave, lane);
    const other = lanes.includes(wanted) ? wanted : lanes[0];
    result.write(words, lane, 0, value.low(words, other), value.high(words, other));
  });
}

/** Reductions and scans, from the lowest lane up. */
function combineStep(instr: Instr, program: Program): Step {
  const value = program.register(instr.sources[0]);
  const result = program.register(instr);
  const reduction = instr.get(Attribute.reduction);
  const combine = evaluation(program.shader, reduction, instr.bits);
  const identity = identityOf(new Shader(Stage.compute), reduction, instr.bits);
  const clusterSize = instr.get(Attribute.cluster_size) || program.waveSize;
  // The total so far, then the next lane's value.
  const operands = new Uint32Array(4);

  const combineCluster = (words: Uint32Array, lanes: readonly number[]): void => {
    const deliver = (lane: number): void => result.write(words, lane, 0, operands[0], operands[1]);
    operands.set([identity.low, identity.high]);
    for (const lane of lanes) {
      if (instr.op === Op.exclusive_scan) deliver(lane);
      const isFirst = lane === lanes[0];
      operands.set([value.low(words, lane), value.high(words, lane)], isFirst ? 0 : 2);
      if (!isFirst) combine(operands);
      if (instr.op === Op.inclusive_scan) deliver(lane);
    }
    if (instr.op === Op.reduce) lanes.forEach(deliver);
  };
  return ({ words, lanes }) => {
    for (let start = 0; start < program.waveSize; start += clusterSize) {
      combineCluster(
        words,
        lanes.filter((lane) => lane >= start && lane < start + clusterSize),
      );
    }
  };
}
