/** Runs an ALU group: every slot reads, then every slot writes. */
import {
  ALU_OPS,
  isParameter,
  Predicate,
  Select,
  Slot,
  ValueType,
  type AluGroup,
  type AluInstruction,
} from "@wavesmith/isa/r600";
import { badProgram, EmulatorError } from "../../core/error.ts";
import { ALL_LANES, listLanes, type LaneSet } from "../lanes.ts";
import { PREVIOUS_ROWS, RESULT_ROWS, SOURCE_ROWS, type Rows } from "../rows.ts";
import type { Execute, Settings, WaveState } from "../state.ts";
import { prepareEffect, type Effect } from "./effects.ts";
import { prepareModifiers, prepareResult, type Compute } from "./results.ts";
import { addressOffsets, prepareSource, QUEUE_READS, type ReadSource } from "./sources.ts";

interface PreparedSlot {
  readonly slot: Slot;
  readonly instruction: AluInstruction;
  readonly reads: readonly ReadSource[];
  readonly compute: Compute;
  readonly modify: ((rows: Rows) => void) | undefined;
  readonly effect: Effect | undefined;
  /** The row that it writes, unless it writes none or the address register chooses one. */
  readonly destination: number | undefined;
  /** The lanes that it runs in this time. */
  lanes: LaneSet;
}

export function prepareGroup(group: AluGroup, settings: Settings): Execute {
  const slots = group.slots
    .flatMap((instruction, slot) => (instruction ? [prepareSlot(group, instruction, slot, settings)] : []))
    .reverse();
  const emptySlots = [...group.slots.keys()].filter((slot) => !group.slots[slot]);
  const poppedQueues = queuesPopped(group);
  const sources = group.slots.map((): number[] => []);

  return (wave) => {
    const { rows } = wave;
    for (const prepared of slots) {
      const { slot, reads, instruction } = prepared;
      for (let position = 0; position < reads.length; position++)
        sources[slot][position] = reads[position](wave);
      prepared.lanes = lanesOf(instruction, wave);
    }
    for (const queue of poppedQueues) wave.ldsQueues[queue].shift();
    for (const slot of emptySlots) rows.setPoison(RESULT_ROWS[slot], ALL_LANES);
    for (const { compute } of slots) compute(wave, sources);
    for (const { modify } of slots) modify?.(rows);
    for (const { effect, slot, lanes } of slots) effect?.(wave, sources[slot], lanes);
    for (const prepared of slots) write(prepared, wave);
    for (const slot of emptySlots) rows.setPoison(PREVIOUS_ROWS[slot], ALL_LANES);
  };
}

function prepareSlot(
  group: AluGroup,
  instruction: AluInstruction,
  slot: Slot,
  settings: Settings,
): PreparedSlot {
  const { op, gpr, channel, write, relative } = instruction;
  const { name, sources: types, readsParameter } = ALU_OPS[op];
  const reads = types.flatMap((type, position) => {
    const source = instruction.sources[position];
    const mayBeParameter = readsParameter && position === types.length - 1;
    if (mayBeParameter && isParameter(settings.chip, source.select)) return [];
    if ((source.negate || source.absolute) && (type === ValueType.I32 || type === ValueType.U32))
      throw badProgram(`${name} has a float modifier on an integer source`);
    return prepareSource(source, { settings, group, instruction, staging: SOURCE_ROWS[slot][position] });
  });
  return {
    slot,
    instruction,
    reads,
    compute: prepareResult(instruction, slot, settings),
    modify: prepareModifiers(instruction, slot, settings),
    effect: prepareEffect(instruction, slot, settings),
    destination: write && !relative ? settings.gprs.aluRow(gpr, channel) : undefined,
    lanes: 0n,
  };
}

/** However many slots pop a queue, they all see one entry. */
function queuesPopped({ slots }: AluGroup): Set<number> {
  const selects = slots.flatMap(
    (instruction) => instruction?.sources.map(({ select }): Select => select) ?? [],
  );
  return new Set(selects.flatMap((select) => (QUEUE_READS[select]?.pops ? [QUEUE_READS[select].queue] : [])));
}

function lanesOf({ predicate: wanted }: AluInstruction, { running, predicate }: WaveState): LaneSet {
  if (wanted === Predicate.Always) return running;
  if (predicate === undefined)
    throw new EmulatorError("undefined-value", "nothing in the clause has set the predicate");
  return running & (wanted === Predicate.One ? predicate : ~predicate);
}

function write({ slot, instruction, destination, lanes }: PreparedSlot, wave: WaveState): void {
  const { rows, running } = wave;
  const result = RESULT_ROWS[slot];
  const list = lanes === running ? wave.runningLanes : listLanes(lanes);
  if (lanes !== running) rows.setPoison(result, rows.poison(result) | (running & ~lanes));
  rows.copy(PREVIOUS_ROWS[slot], result);
  if (destination !== undefined) rows.copyLanes(destination, result, lanes, list);
  else if (instruction.write) {
    const { gpr, channel } = instruction;
    const offsetOf = addressOffsets(wave, instruction);
    for (const lane of list)
      rows.copyLane(wave.settings.gprs.row(gpr + offsetOf(lane), channel), result, lane);
  }
}
