/**
 * Gives lowered inputs and outputs the form that export hardware needs. Every access is to a constant place and is
 * at most 32 bits wide. Outputs are kept in values, and stored once as the shader ends. It follows `lower-io`.
 */
import { Attribute, Builder, Mode, Stage, writeMaskOf } from "@wavesmith/ir";
import type { Block, Instr, Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { select } from "../frame/structure.ts";
import { buildAt, dataBits, locationKey } from "./direct-io/access.ts";
import { Outputs } from "./direct-io/outputs.ts";
import { loweredAccesses, MAX_SLOTS, renumberBases, tooManySlots } from "./io-slots.ts";

export const LOWER_DIRECT_IO = definePass({
  name: "lower-direct-io",
  doc: "Puts inputs and outputs at constant places, splits 64-bit ones, and stores each output once, at the end.",
  stages: [Stage.vertex, Stage.fragment],
  run: lowerDirectIo,
});

function lowerDirectIo(shader: Shader): boolean {
  const accesses = loweredAccesses(shader);
  const stores = accesses.filter(isOutput);
  if (accesses.every(isDirect) && areStoredOnce(shader, stores)) return moveToEnd(shader.body, stores);

  const b = new Builder(shader);
  const outputs = new Outputs(b);
  for (const access of accesses) {
    if (!isOutput(access) && isDirect(access)) continue;
    b.moveBefore(access);
    if (access.info.writes) store(b, access, outputs);
    else access.replaceUsesWith(load(b, access, outputs));
    access.remove();
  }
  outputs.storeAll();
  renumberBases(loweredAccesses(shader));
  return true;
}

/** Whether these are plain stores at the top level, each to a location of its own, as they are in most shaders. */
function areStoredOnce(shader: Shader, accesses: readonly Instr[]): boolean {
  const keys: number[] = [];
  for (const access of accesses) {
    if (!access.info.writes || access.block !== shader.body || access.get(Attribute.write_mask)) return false;
    const key = locationKey(access, offsetOf(access).low);
    if (keys.includes(key)) return false;
    keys.push(key);
  }
  return true;
}

function moveToEnd(block: Block, instrs: readonly Instr[]): boolean {
  const areLast = instrs.every((instr, i) => instr.next === instrs[i + 1]);
  if (!areLast) for (const instr of instrs) instr.moveTo(block);
  return !areLast;
}

function isOutput(access: Instr): boolean {
  return access.info.space === Mode.output;
}

function isDirect(access: Instr): boolean {
  const offset = offsetOf(access);
  const isInPlace = offset.isConstant && (offset.low === 0 || access.get(Attribute.built_in) !== 0);
  return isInPlace && dataBits(access) < 64 && access.get(Attribute.slot_count) === 0;
}

function offsetOf(access: Instr): Instr {
  return access.sources[access.info.offsetSource!];
}

/** An offset that an access may have. If it may have others, there is a condition on which it has this one. */
interface PossibleOffset {
  readonly offset: number;
  readonly condition: Instr | undefined;
}

function possibleOffsets(b: Builder, access: Instr): PossibleOffset[] {
  const given = offsetOf(access);
  const count = access.get(Attribute.slot_count);
  if (given.isConstant)
    return count === 0 || given.low < count ? [{ offset: given.low, condition: undefined }] : [];
  if (count > MAX_SLOTS) throw tooManySlots(count - 1, access);
  return Array.from({ length: count }, (_, offset) => ({ offset, condition: b.ieq(given, b.int(offset)) }));
}

function load(b: Builder, access: Instr, outputs: Outputs): Instr {
  const readWord = (offset: number, word: number): Instr => {
    const place = access.get(Attribute.component) + word;
    const location = offset + (place >> 2);
    if (isOutput(access)) return outputs.read(access, location, place & 3);
    return buildAt(b, access, access.op, location, place & 3, undefined);
  };
  let result = b.undef(access.bits, access.components);
  for (const { offset, condition } of possibleOffsets(b, access)) {
    const parts: Instr[] = [];
    for (let i = 0; i < access.components; i++) {
      if (access.bits < 64) parts.push(readWord(offset, i));
      else parts.push(b.pack642x32Split(readWord(offset, 2 * i), readWord(offset, 2 * i + 1)));
    }
    result = condition ? select(b, condition, b.vec(parts), result) : b.vec(parts);
  }
  return result;
}

function store(b: Builder, access: Instr, outputs: Outputs): void {
  const data = access.sources[0];
  const mask = writeMaskOf(access);
  const writeWord = ({ offset, condition }: PossibleOffset, word: number, value: Instr): void => {
    const place = access.get(Attribute.component) + word;
    outputs.write(access, offset + (place >> 2), place & 3, value, condition);
  };
  for (const possible of possibleOffsets(b, access)) {
    for (let i = 0; i < data.components; i++) {
      if (!(mask & (1 << i))) continue;
      const value = b.extract(data, i);
      if (data.bits === 64) {
        writeWord(possible, 2 * i, b.unpack642x32SplitX(value));
        writeWord(possible, 2 * i + 1, b.unpack642x32SplitY(value));
      } else {
        writeWord(possible, i, value);
      }
    }
  }
}
