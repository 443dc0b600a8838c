/** Every subgroup operation, type and cluster size, run under sparse masks and compared with the model. */
import { Bindings, BufferView, Memory, type Engine } from "@wavesmith/emulator";
import { opInfo, parseShader, type Shader } from "@wavesmith/ir";
import { Random } from "./random.ts";
import { floatPattern, modelResult, type SubgroupCase, type WaveInputs } from "./subgroup-model.ts";
import { REDUCTIONS, swizzleMasks } from "./subgroups.ts";

const WIDTHS = [1, 8, 16, 32, 64];
const CLUSTER_SIZES = [0, 1, 2, 4, 8, 16, 32, 64];
/** The three swaps, the four broadcasts, and two that are neither. */
const QUAD_PATTERNS = [0xb1, 0x4e, 0x1b, 0x00, 0x55, 0xaa, 0xff, 0x93, 0x2d];
/** AND, OR and XOR masks for which some chip has an instruction of its own. */
const SPECIAL_SWIZZLES = [
  [31, 0, 8],
  [31, 0, 15],
  [31, 0, 7],
  [31, 0, 16],
  [16, 5, 3],
  [24, 2, 5],
  [28, 1, 2],
  [21, 3, 25],
  [0, 9, 0],
];

/** One for each workgroup. */
const MASKS: readonly ((lane: number, size: number, random: Random) => boolean)[] = [
  () => true,
  (lane) => lane === 0,
  (lane, size) => lane === size - 1,
  (lane, size) => lane >= size / 2,
  (lane) => lane % 16 !== 15 && lane % 16 !== 0,
  (lane) => lane % 2 === 1,
  (_lane, _size, random) => random.chance(0.15),
  (_lane, _size, random) => random.chance(0.7),
];

/** A lane's record in the buffer, by byte offset. Those of a wave's first lane hold what all agree on. */
const RECORD = { active: 0, choice: 4, value: 8, lane: 16, replacement: 24, result: 32, size: 64 };
const UNWRITTEN = 0x5a5a5a5a5a5a5a5an;

export function allSubgroupCases(): SubgroupCase[] {
  const random = new Random(0);
  const swizzles = [...SPECIAL_SWIZZLES, ...Array.from({ length: 12 }, () => swizzleMasks(random.word()))];
  const cases: Omit<SubgroupCase, "uniform">[] = ["ballot", "vote_any", "vote_all", "elect"].map((op) => ({
    op,
    bits: 1,
  }));
  cases.push({ op: "mbcnt", bits: 64 });
  for (const bits of WIDTHS) {
    for (const op of ["read_first_invocation", "read_invocation", "shuffle", "write_invocation"])
      cases.push({ op, bits });
    for (const pattern of QUAD_PATTERNS) cases.push({ op: "quad_swizzle", bits, pattern });
    for (const [and, or, xor] of swizzles)
      cases.push({ op: "masked_swizzle", bits, pattern: and | (or << 5) | (xor << 10) });
  }
  for (const { name: reduction, widths } of REDUCTIONS.map(opInfo)) {
    for (const bits of widths) {
      for (const op of ["inclusive_scan", "exclusive_scan"]) cases.push({ op, bits, reduction });
      for (const clusterSize of CLUSTER_SIZES) cases.push({ op: "reduce", bits, reduction, clusterSize });
    }
  }
  return cases.flatMap((subject) => [false, true].map((uniform) => ({ ...subject, uniform })));
}

function instructionOf({ op, reduction, clusterSize, pattern }: SubgroupCase): string {
  const sources: Record<string, string> = {
    elect: "",
    read_invocation: "%value, %lane",
    shuffle: "%value, %choice",
    write_invocation: "%value, %replacement, %lane",
    mbcnt: "%value, %choice",
  };
  const attributes = Object.entries({ reduction, cluster_size: clusterSize, pattern }).filter(
    ([, value]) => value !== undefined,
  );
  return [op, sources[op] ?? "%value", ...attributes.map((pair) => pair.join("="))].join(" ");
}

export function describeCase(subject: SubgroupCase): string {
  return `${instructionOf(subject)} on ${subject.uniform ? "uniform" : "divergent"} ${subject.bits}-bit values`;
}

function resultBits({ op, bits }: SubgroupCase): number {
  return { ballot: 64, mbcnt: 32 }[op] ?? bits;
}

/** Inactive lanes load values too, which must not leak into any result. */
export function subgroupShader(subject: SubgroupCase, waveSize: number): Shader {
  const load = (name: keyof typeof RECORD, bits: number, record: string): string => {
    const address = `%${name}.at = iadd ${record}, ${RECORD[name]}`;
    if (bits > 1) return `${address}\n%${name} = load_ssbo:${bits} %buffer, %${name}.at`;
    return `${address}\n%${name}.word = load_ssbo %buffer, %${name}.at\n%${name} = ine %${name}.word, 0`;
  };
  const bits = resultBits(subject);
  return parseShader(`shader compute workgroup=${waveSize}
    var @records ssbo {[stride 4]u32 at 0} binding=0
    %buffer = resource_index @records, 0
    %workgroup = load_workgroup_id
    %wave = extract %workgroup component=0
    %first = imul %wave, ${waveSize * RECORD.size}
    %self = load_local_invocation_index
    %within = imul %self, ${RECORD.size}
    %own = iadd %first, %within
    ${load("active", 1, "%own")}
    ${load("choice", 32, "%own")}
    ${load("value", subject.bits, subject.uniform ? "%first" : "%own")}
    ${load("lane", 32, "%first")}
    ${load("replacement", subject.bits, "%first")}
    if %active {
      %result = ${instructionOf(subject)}
      %stored = ${bits === 1 ? "b2i64" : "u2u64"} %result
      %result.at = iadd %own, ${RECORD.result}
      store_ssbo %stored, %buffer, %result.at
    }`);
}

/** Float totals are exact in any order. Uniform ones include infinity, which a scan must not multiply by zero. */
function someValue(
  { bits, reduction, uniform }: SubgroupCase,
  lane: number,
  wave: number,
  random: Random,
): bigint {
  if (bits === 1) return BigInt(random.chance([0.5, 0.95, 0.05][wave % 3]));
  if (reduction === "fmul") return floatPattern(random.pick([1, -1]) * (lane % 7 === 3 ? 2 : 1), bits);
  if (reduction?.startsWith("f"))
    return floatPattern(uniform && wave % 4 === 3 ? Infinity : random.between(-9, 9), bits);
  const any = BigInt.asUintN(bits, random.doubleWord());
  if (reduction === "imul") return any | 1n;
  // With one odd bit in each lane, neither AND nor OR saturates at once.
  const oneBit = 1n << BigInt(random.below(bits));
  if (reduction === "ior") return oneBit;
  if (reduction === "iand") return BigInt.asUintN(bits, ~oneBit);
  return random.chance(0.8) ? any : random.integer(bits);
}

function someInputs(subject: SubgroupCase, wave: number, size: number, random: Random): WaveInputs {
  const lanes = Array.from({ length: size }, (_, lane) => lane);
  const active = lanes.map((lane) => MASKS[wave](lane, size, random));
  const values = lanes.map((lane) => someValue(subject, lane, wave, random));
  const someActive = (): number => random.pick(lanes.filter((lane) => active[lane])) ?? 0;
  return {
    active,
    values: subject.uniform ? values.fill(values[0]) : values,
    choices: lanes.map(someActive),
    lane: someActive(),
    replacement: someValue(subject, 0, wave, random),
  };
}

/** Runs an engine that holds `subgroupShader`, and describes the first lane that disagrees with the model. */
export function subgroupFault(
  subject: SubgroupCase,
  engine: Engine,
  waveSize: number,
  seed: number,
): string | undefined {
  const random = new Random(seed);
  const waves = MASKS.map((_, wave) => someInputs(subject, wave, waveSize, random));
  const memory = new Memory();
  const buffer = memory.allocate(waves.length * waveSize * RECORD.size);
  const { view } = buffer;
  const recordOf = (wave: number, lane: number): number => (wave * waveSize + lane) * RECORD.size;
  for (const [wave, inputs] of waves.entries()) {
    for (let lane = 0; lane < waveSize; lane++) {
      const at = recordOf(wave, lane);
      view.setUint32(at + RECORD.active, Number(inputs.active[lane]), true);
      view.setUint32(at + RECORD.choice, inputs.choices[lane], true);
      view.setBigUint64(at + RECORD.value, inputs.values[lane], true);
      view.setUint32(at + RECORD.lane, inputs.lane, true);
      view.setBigUint64(at + RECORD.replacement, inputs.replacement, true);
      view.setBigUint64(at + RECORD.result, UNWRITTEN, true);
    }
  }
  const bindings = new Bindings().bind(0, 0, { buffer: new BufferView(buffer) });
  engine.dispatch({ memory, bindings, workgroups: [waves.length, 1, 1], seed });

  for (const [wave, inputs] of waves.entries()) {
    for (let lane = 0; lane < waveSize; lane++) {
      const expected = inputs.active[lane] ? modelResult(subject, inputs, lane) : UNWRITTEN;
      const actual = view.getBigUint64(recordOf(wave, lane) + RECORD.result, true);
      if (expected === undefined || expected === actual) continue;
      const mask = inputs.active.map(Number).reverse().join("");
      return `lane ${lane} should have 0x${expected.toString(16)}, but has 0x${actual.toString(16)}, under the mask 0x${BigInt(`0b${mask}`).toString(16)}`;
    }
  }
  return undefined;
}
