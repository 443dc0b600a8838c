import { Attribute, Op, type Builder, type Instr } from "@wavesmith/ir";

/**
 * Replaces a value with components that are built at the cursor, and only where they are used.
 * A user that extracts one reads it directly.
 */
export function replaceComponents(b: Builder, value: Instr, componentAt: (position: number) => Instr): void {
  const built = new Array<Instr>(value.components);
  for (const user of value.users()) {
    if (user.op !== Op.extract) continue;
    const position = user.get(Attribute.component);
    user.replaceWith((built[position] ??= componentAt(position)));
  }
  if (value.useCount > 0) {
    for (let position = 0; position < built.length; position++) built[position] ??= componentAt(position);
    value.replaceUsesWith(b.vec(built));
  }
  value.remove();
}

/** Makes the users of a value read it from `whole`, where its components are `step` apart from `first`, and removes it. */
export function redirectComponents(b: Builder, value: Instr, whole: Instr, first: number, step = 1): void {
  if (value.components === 1) return value.replaceWith(b.moveBefore(value).extract(whole, first));
  if (whole.components > 1) {
    for (const user of value.users()) {
      if (user.op !== Op.extract) continue;
      user.setSource(0, whole);
      user.attributes[0] = first + user.attributes[0] * step;
    }
  }
  if (value.useCount === 0) value.remove();
  else replaceComponents(b.moveBefore(value), value, (position) => b.extract(whole, first + position * step));
}

/** A mask of the components that anything reads. */
export function usedComponents(value: Instr): number {
  let mask = 0;
  for (const user of value.users()) {
    if (user.op !== Op.extract) return (1 << value.components) - 1;
    mask |= 1 << user.attributes[0];
  }
  return mask;
}
