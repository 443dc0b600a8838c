/** What ALU instructions do besides giving a result: to lanes, to the address and index registers, and to LDS. */
import {
  ALU_OPS,
  AluEffect,
  AluOp,
  ChipClass,
  MoveTarget,
  OutputModifier,
  Slot,
  type AluInstruction,
} from "@wavesmith/isa/r600";
import { badProgram, EmulatorError } from "../../core/error.ts";
import { WaveStatus } from "../../core/scheduler.ts";
import { CONDITIONS, LDS_UPDATES } from "../../generated/r600-kernels.ts";
import { unsupported } from "../faults.ts";
import { lanesWhere, listLanes, type LaneSet } from "../lanes.ts";
import { ADDRESS_ROWS, RESULT_ROWS, SPARE_ROW } from "../rows.ts";
import type { Settings, WaveState } from "../state.ts";

/** Runs once the whole group has read its sources, and before any slot writes. */
export type Effect = (wave: WaveState, sources: readonly number[], lanes: LaneSet) => void;

export function prepareEffect(
  instruction: AluInstruction,
  slot: Slot,
  settings: Settings,
): Effect | undefined {
  const { op } = instruction;
  switch (ALU_OPS[op].effect) {
    case AluEffect.None:
      return undefined;
    case AluEffect.Kill:
      return kill(instruction);
    case AluEffect.Predicate:
      return setPredicate(instruction);
    case AluEffect.Address:
      return loadAddress(instruction, slot, settings);
    case AluEffect.Index:
      return loadIndex(op === AluOp.SET_CF_IDX0 ? 0 : 1, ADDRESS_ROWS[0]);
    case AluEffect.Lds:
      return accessLds(instruction);
    case AluEffect.Barrier:
    case AluEffect.Mode:
      if (op === AluOp.GROUP_BARRIER) return barrier;
      throw unsupported(ALU_OPS[op].name);
  }
}

/** Gives those of the lanes in which the opcode's condition holds. */
function prepareTest({ op }: AluInstruction, use: string): (...call: Parameters<Effect>) => LaneSet {
  const kernel = CONDITIONS.get(op);
  if (!kernel) throw unsupported(ALU_OPS[op].name);
  return ({ rows }, sources, lanes) => {
    for (const row of sources) rows.requireWritten(row, lanes, use);
    kernel(rows, sources, SPARE_ROW);
    return lanes & lanesWhere(rows.width, (lane) => rows.i32[SPARE_ROW + lane] !== 0);
  };
}

function kill(instruction: AluInstruction): Effect {
  const test = prepareTest(instruction, "a kill");
  return (wave, sources, lanes) => {
    if (wave.port.stage !== "fragment") throw badProgram(`a ${wave.port.stage} shader has no pixels to kill`);
    wave.valid &= ~test(wave, sources, lanes & wave.valid);
  };
}

function setPredicate(instruction: AluInstruction): Effect | undefined {
  const { updateActive, updatePredicate, outputModifier } = instruction;
  if (!updateActive && !updatePredicate) return undefined;
  if (outputModifier !== OutputModifier.None) throw unsupported("a PRED_SET that breaks, continues or kills");
  const test = prepareTest(instruction, "a branch");
  return (wave, sources, lanes) => {
    const passing = test(wave, sources, lanes);
    if (updateActive) wave.failed = (wave.failed & ~lanes) | (lanes & ~passing);
    if (updatePredicate) wave.predicate = ((wave.predicate ?? 0n) & ~lanes) | passing;
  };
}

function loadAddress({ gpr }: AluInstruction, slot: Slot, { chip }: Settings): Effect {
  const result = RESULT_ROWS[slot];
  const target: MoveTarget = chip.class === ChipClass.cayman ? gpr : MoveTarget.Address;
  if (target === MoveTarget.Index0 || target === MoveTarget.Index1)
    return loadIndex(target - MoveTarget.Index0, result);
  if (target !== MoveTarget.Address) throw unsupported(`a move to the special register ${target}`);
  const hasChannels = chip.class < ChipClass.evergreen && slot !== Slot.Trans;
  const row = ADDRESS_ROWS[hasChannels ? slot : 0];
  return ({ rows }, _, lanes) => rows.copyLanes(row, result, lanes, listLanes(lanes));
}

/** There is one index for the whole wave. */
function loadIndex(index: number, row: number): Effect {
  return ({ rows, indices }, _, lanes) => {
    if (lanes === 0n) return;
    rows.requireWritten(row, lanes & -lanes, `CF_INDEX_${index}`);
    indices[index] = rows.u32[row + listLanes(lanes)[0]];
  };
}

function barrier(wave: WaveState): void {
  if (wave.port.stage !== "compute")
    throw badProgram(`a ${wave.port.stage} shader has no workgroup to wait for`);
  wave.status = WaveStatus.AtBarrier;
  wave.barriers++;
}

/** Where the second word of an opcode that reaches two lies, given the lane's sources. */
const SECOND_ADDRESSES: Partial<Record<AluOp, (words: readonly number[], offset: number) => number>> = {
  [AluOp.LDS_WRITE_REL]: ([address], offset) => address + 4 * offset,
  [AluOp.LDS_READ_REL_RET]: ([address], offset) => address + 4 * offset,
  [AluOp.LDS_READ2_RET]: ([, second]) => second,
};

function accessLds({ op, ldsOffset }: AluInstruction): Effect {
  const { name, returns } = ALU_OPS[op];
  const secondAddress = SECOND_ADDRESSES[op];
  const update = LDS_UPDATES.get(secondAddress ? (returns > 0 ? AluOp.LDS_READ_RET : AluOp.LDS_WRITE) : op);
  if (!update) throw unsupported(name);
  if (ldsOffset !== 0 && !secondAddress) throw unsupported(`${name} with an offset`);

  return (wave, sources, lanes) => {
    const { rows } = wave;
    sources.forEach((row, position) =>
      rows.requireWritten(row, lanes, position === 0 ? "an LDS address" : "what LDS holds"),
    );
    const olds = [new Uint32Array(rows.width), new Uint32Array(rows.width)];
    const access = (lane: number, address: number, a: number, b: number): number => {
      const { lds } = wave.workgroup;
      const index = ldsIndex(lds, address, lane);
      const old = lds[index];
      lds[index] = update(old, a, b);
      if (lds[index] !== old) wave.memoryChanges++;
      return old;
    };
    for (const lane of listLanes(lanes)) {
      const words = sources.map((row) => rows.u32[row + lane]);
      const [address, a, b] = words;
      olds[0][lane] = access(lane, address, a, b);
      if (secondAddress) olds[1][lane] = access(lane, secondAddress(words, ldsOffset), b, 0);
    }
    for (let queue = 0; queue < returns; queue++) wave.ldsQueues[queue].push(olds[queue]);
  };
}

function ldsIndex(lds: Uint32Array, address: number, lane: number): number {
  if (address % 4 !== 0) throw badProgram(`the LDS address ${address} is not a multiple of 4`, lane);
  if (address < lds.byteLength) return address / 4;
  const reason = `the LDS address ${address} is beyond the ${lds.byteLength} bytes that the shader declares`;
  throw new EmulatorError("unmapped-memory", reason, { lane });
}
