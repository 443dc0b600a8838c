import type { Instr } from "@wavesmith/ir";
import { invalid } from "../errors.ts";
import { isLarge, LargeLoad } from "../large-values.ts";
import { blankList } from "../lists.ts";
import { Kind, type SpirvType } from "../module/types.ts";
import { pickComponent, replaceComponent, stepInto } from "../pointers.ts";
import type { Reader } from "../reader.ts";
import { checkShape, MemoryPointer } from "../values.ts";

const UNDEFINED_COMPONENT = 0xffffffff;

export function construct(r: Reader): void {
  r.resultType.checkIsValue();
  const { size } = r.resultType;
  const scalars = blankList<Instr>(size);
  let count = 0;
  for (let i = 0; i < r.operandCount && count <= size; i++) {
    const part = r.numbers(i);
    for (let j = 0; j < part.length; j++) scalars[count++] = part[j];
  }
  r.define(count < size ? scalars.slice(0, count) : scalars);
}

export function replicate(r: Reader): void {
  const part = r.numbers(0);
  checkShape(part, r.resultType.part(0));
  r.define(r.resultType.widths.map((_, position) => part[position % part.length]));
}

export function copy(r: Reader): void {
  const value = r.values.peek(r.word(0));
  r.define(value instanceof LargeLoad ? value : r.value(0));
}

function checkedPart(type: SpirvType, position: number): SpirvType {
  if (position >= type.length) throw invalid(`the type %${type.id} has no part ${position}`);
  return type.part(position);
}

export function extract(r: Reader): void {
  const given = r.values.peek(r.word(0));
  if (given instanceof LargeLoad) return extractFromMemory(r, given);
  let whole = r.value(0);
  let type = r.typeOf(0);
  let start = 0;
  for (let i = 1; i < r.operandCount; i++) {
    const position = r.word(i);
    const part = checkedPart(type, position);
    // An array of images or samplers is loaded as a pointer to it.
    if (whole instanceof MemoryPointer) whole = stepInto(r, whole, r.b.int(position));
    else start += type.partStart(position);
    type = part;
  }
  r.define(Array.isArray(whole) ? whole.slice(start, start + type.size) : whole);
}

function extractFromMemory(r: Reader, whole: LargeLoad): void {
  let part = whole;
  for (let i = 1; i < r.operandCount; i++) {
    checkedPart(part.pointer.type, r.word(i));
    part = part.part(r.word(i));
  }
  r.define(isLarge(part.pointer) ? part : part.make());
}

export function insert(r: Reader): void {
  const part = r.numbers(0);
  const scalars = r.numbers(1).slice();
  let type = r.typeOf(1);
  let start = 0;
  for (let i = 2; i < r.operandCount; i++) {
    const inner = checkedPart(type, r.word(i));
    start += type.partStart(r.word(i));
    type = inner;
  }
  checkShape(part, type);
  for (let i = 0; i < part.length; i++) scalars[start + i] = part[i];
  r.define(scalars);
}

export function shuffleComponents(r: Reader): void {
  const first = r.numbers(0);
  const second = r.numbers(1);
  if (r.resultType.kind !== Kind.vector) throw invalid("the result is not a vector");
  const scalars = blankList<Instr>(r.operandCount - 2);
  for (let i = 0; i < scalars.length; i++) {
    const position = r.word(2 + i);
    if (position === UNDEFINED_COMPONENT) scalars[i] = r.b.undef(r.resultType.bits);
    else if (position >= first.length + second.length) throw invalid(`there is no component ${position}`);
    else scalars[i] = position < first.length ? first[position] : second[position - first.length];
  }
  r.define(scalars);
}

export function extractDynamic(r: Reader): void {
  r.defineScalar(pickComponent(r.b, r.anyVector(0), r.scalar(1)));
}

export function insertDynamic(r: Reader): void {
  r.define(replaceComponent(r.b, r.anyVector(0), r.scalar(2), r.scalar(1)));
}
