/** Blocks of statements, and the ifs and loops that nest them. */
import type { Instr } from "@wavesmith/ir";
import { FREE, type Value, type Writer } from "./writer.ts";

/** Something to write, and how often relative to the others. */
export type Statement = readonly [weight: number, write: () => void];

interface PhiShape {
  readonly bits: number;
  readonly uniform: boolean;
}

interface OpenLoop {
  /** Whether all lanes leave it together. */
  readonly uniform: boolean;
  readonly exits: readonly PhiShape[];
  /** For each break, the sources of the phis after the loop. */
  readonly ways: Instr[][];
}

interface Nesting {
  readonly depth: number;
  readonly repeats: number;
  /** The innermost loop, if a break may leave it from here. */
  readonly loop: OpenLoop | undefined;
}

const DEEPEST = 5;
const MOST_NESTED_REPEATS = 3;

export class ControlFlow {
  private readonly writer: Writer;
  private readonly plain: readonly Statement[];
  private budget: number;

  /** The body will have about `budget` statements, of the plain kinds or nesting them. */
  constructor(writer: Writer, plain: readonly Statement[], budget: number) {
    this.writer = writer;
    this.plain = plain;
    this.budget = budget;
  }

  writeBody(): void {
    while (this.budget > 0) this.statement({ depth: 0, repeats: 0, loop: undefined });
  }

  private statement(nesting: Nesting): void {
    const { writer } = this;
    const mayNest = nesting.depth < DEEPEST && this.budget > 0;
    const mayLoop = mayNest && writer.has("loops");
    const choices: Statement[] = [
      ...this.plain,
      [mayNest && writer.has("branches") ? (nesting.loop ? 30 : 14) : 0, () => this.branch(nesting)],
      [mayLoop && nesting.repeats < MOST_NESTED_REPEATS ? 7 : 0, () => this.loop(nesting, true)],
      [mayLoop ? 3 : 0, () => this.loop(nesting, false)],
    ];
    this.budget--;
    let ticket = writer.random.below(choices.reduce((sum, [weight]) => sum + weight, 0));
    for (const [weight, write] of choices) {
      ticket -= weight;
      if (ticket < 0) return write();
    }
  }

  private statements(nesting: Nesting, fewest: number, most: number): void {
    for (let count = this.writer.random.between(fewest, most); count > 0; count--) this.statement(nesting);
  }

  private phiShapes(most: number, mayBeUniform: boolean): PhiShape[] {
    const { writer } = this;
    return Array.from({ length: writer.random.between(0, most) }, () => ({
      bits: writer.random.chance(0.3) ? 1 : writer.width(),
      uniform: mayBeUniform && writer.random.chance(0.4),
    }));
  }

  private sourcesFor(shapes: readonly PhiShape[]): Instr[] {
    return shapes.map(({ bits, uniform }) => this.writer.integer(bits, uniform).instr);
  }

  /** Ends the scope of the values from `first` on. Some blocks show nothing, so that they have no effects. */
  private closeScope(first: number): void {
    const { writer } = this;
    const unused = writer.values.slice(first).filter(({ instr }) => instr.useCount === 0);
    if (writer.random.chance(0.7)) for (const value of unused) writer.show(value);
    writer.values.length = first;
  }

  private branch(nesting: Nesting): void {
    const { writer } = this;
    const { builder, random, converged } = writer;
    const condition = writer.integer(1, random.chance(0.35));
    const shapes = this.phiShapes(3, condition.uniform);
    const loop = condition.uniform || !nesting.loop?.uniform ? nesting.loop : undefined;
    const branch = builder.beginIf(condition.instr);
    writer.optional(branch);
    writer.converged &&= condition.uniform;
    const arms = [0.45, 0.12].map((breakChance, arm) => {
      if (arm === 1) builder.beginElse(branch);
      const first = writer.values.length;
      this.statements({ ...nesting, depth: nesting.depth + 1, loop }, 0, arm === 0 ? 4 : 2);
      if (loop && random.chance(breakChance)) {
        this.leave(loop, first);
        return shapes.map(({ bits }) => builder.undef(bits));
      }
      const sources = this.sourcesFor(shapes);
      this.closeScope(first);
      return sources;
    });
    builder.end(branch);
    writer.converged = converged;
    this.join(branch, shapes, arms);
  }

  private leave(loop: OpenLoop, firstInScope: number): void {
    loop.ways.push(this.sourcesFor(loop.exits));
    this.closeScope(firstInScope);
    this.writer.builder.break();
  }

  private join(construct: Instr, shapes: readonly PhiShape[], ways: readonly Instr[][]): void {
    const { writer } = this;
    shapes.forEach(({ uniform }, index) => {
      writer.define(
        writer.builder.exitPhi(
          construct,
          ways.map((sources) => sources[index]),
        ),
        uniform,
      );
    });
  }

  /** A loop that `repeats` a bounded number of times, or one that runs once as a scope for breaks. */
  private loop(outer: Nesting, repeats: boolean): void {
    const { writer } = this;
    const { builder, random, converged } = writer;
    const uniform = random.chance(0.4);
    const open: OpenLoop = { uniform, exits: this.phiShapes(4, uniform), ways: [] };
    const nesting = { depth: outer.depth + 1, repeats: outer.repeats + Number(repeats), loop: open };
    const carried = repeats ? this.phiShapes(5, true) : [];
    const initial = this.sourcesFor(carried);
    const limit = repeats ? writer.index(random.pick([2, 4, 4, 5]), uniform) : undefined;

    const first = writer.values.length;
    const loop = builder.beginLoop();
    writer.optional(loop);
    writer.converged &&= uniform;
    const phis = carried.map((shape, index) =>
      writer.define(builder.headerPhi(loop, initial[index]), shape.uniform),
    );
    if (limit) {
      this.countedBody(loop, limit, nesting);
      this.sourcesFor(carried).forEach((source, index) => phis[index].instr.setSource(1, source));
      this.closeScope(first);
    } else {
      this.statements(nesting, 2, 6);
      this.leave(open, first);
    }
    builder.end(loop);
    writer.converged = converged;
    this.join(loop, open.exits, open.ways);
  }

  private countedBody(loop: Instr, limit: Value, nesting: Nesting & { loop: OpenLoop }): void {
    const { writer } = this;
    const { builder } = writer;
    const counter = builder.headerPhi(loop, builder.int(0));
    const next = builder.iadd(counter, builder.int(1));
    counter.setSource(1, next);
    writer.define(builder.iadd(counter, builder.int(writer.random.below(3))), true, FREE);
    const testsFirst = writer.random.chance(0.5);
    if (!testsFirst) this.statements(nesting, 1, 4);
    const exit = builder.beginIf(builder.uge(testsFirst ? counter : next, limit.instr));
    this.leave(nesting.loop, writer.values.length);
    builder.end(exit);
    this.statements(nesting, testsFirst ? 1 : 0, testsFirst ? 6 : 2);
  }
}
