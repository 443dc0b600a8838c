/** Components of values, named without building an `extract` that may never be needed. */
import { Op, writeMaskOf, type Builder, type Instr } from "@wavesmith/ir";

export interface Component {
  readonly value: Instr;
  readonly index: number;
}

/** The contents of a vector, with gaps where they are not known. */
export type Components = readonly (Component | undefined)[];

/** Looks through vec and extract, so that equal components are described alike. */
export function componentOf(value: Instr, index: number): Component {
  if (value.op === Op.vec) return componentOf(value.sources[index], 0);
  return value.op === Op.extract ? componentOf(value.sources[0], value.attributes[0]) : { value, index };
}

export function sameComponent(left: Component | undefined, right: Component | undefined): boolean {
  return left?.value === right?.value && left?.index === right?.index;
}

/** The contents of a vector after a store to it, or to its component `first`. */
export function afterStore(before: Components, store: Instr, first: number): Components {
  const data = store.sources[store.info.dataSource!];
  const mask = writeMaskOf(store);
  const after = before.slice();
  for (let i = 0; i < data.components; i++) {
    if (mask & (1 << i)) after[first + i] = componentOf(data, i);
  }
  return after;
}

/** A value of `count` components, undef in the gaps. */
export function assemble(builder: Builder, parts: Components, bits: number, count: number): Instr {
  const whole = parts[0]?.value;
  let isWhole = whole?.components === count;
  for (let i = 0; isWhole && i < count; i++) isWhole = parts[i]?.value === whole && parts[i]!.index === i;
  if (isWhole) return whole!;

  const scalars: Instr[] = [];
  for (let i = 0; i < count; i++) {
    const part = parts[i];
    scalars.push(part ? builder.extract(part.value, part.index) : builder.undef(bits));
  }
  return builder.vec(scalars);
}
