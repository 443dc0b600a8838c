import { Attribute, Op, type Builder, type Instr } from "@wavesmith/ir";

/**
 * Replaces a value with components that are built at the cursor, and only where they are used.
 * A user that extracts one reads it directly.
 */
export function replaceComponents(b: Builder, value: Instr, componentAt: (position: number) => Instr): void {
  const built: (Instr | undefined)[] = [];
  const component = (position: number): Instr => (built[position] ??= componentAt(position));
  for (const user of value.users()) {
    if (user.op === Op.extract) user.replaceWith(component(user.get(Attribute.component)));
  }
  if (value.useCount > 0) {
    value.replaceUsesWith(
      b.vec(Array.from({ length: value.components }, (_, position) => component(position))),
    );
  }
  value.remove();
}

/** Makes the users of a value read it from `whole`, in which its components start at `first`, and removes it. */
export function redirectComponents(b: Builder, value: Instr, whole: Instr, first: number): void {
  if (value.components === 1) return value.replaceWith(b.moveBefore(value).extract(whole, first));
  if (whole.components > 1) {
    for (const user of value.users()) {
      if (user.op !== Op.extract) continue;
      user.setSource(0, whole);
      user.attributes[0] += first;
    }
  }
  if (value.useCount === 0) value.remove();
  else replaceComponents(b.moveBefore(value), value, (position) => b.extract(whole, first + position));
}

/** A mask of the components that anything reads. */
export function usedComponents(value: Instr): number {
  let mask = 0;
  for (const user of value.users()) {
    if (user.op !== Op.extract) return 2 ** value.components - 1;
    mask |= 1 << user.get(Attribute.component);
  }
  return mask;
}
