/** A step of a recursive walk. It yields the steps that it would call, so deep nesting takes no native stack. */
export type Nested = Generator<Nested, void, void>;

export function runNested(first: Nested): void {
  const open = [first];
  while (open.length > 0) {
    const step = open[open.length - 1].next();
    if (step.done) open.pop();
    else open.push(step.value);
  }
}
