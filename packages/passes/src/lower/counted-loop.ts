import type { Builder, Instr } from "@wavesmith/ir";

/** Builds `for (i = first; i < end; i += step) body(i)`, unsigned, and leaves the cursor behind it. */
export function buildCountedLoop(
  b: Builder,
  first: Instr,
  end: Instr,
  step: number,
  buildBody: (counter: Instr) => void,
): void {
  const loop = b.beginLoop();
  const counter = b.headerPhi(loop, first);
  const exit = b.beginIf(b.uge(counter, end));
  b.break();
  b.end(exit);
  buildBody(counter);
  counter.setSource(1, b.iadd(counter, b.int(step)));
  b.end(loop);
}
