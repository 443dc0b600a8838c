/**
 * Replaces a loop with a copy of its body for each trip. If it has other exits than the counted one, the copies go into
 * a loop that runs once, so those need no care here; opt-control-flow then turns that loop into ifs.
 */
import { Cloner, Op, type Block, type Builder, type Instr } from "@wavesmith/ir";
import type { TripCount } from "./trip-count.ts";

export class LoopCopier extends Cloner {
  private readonly b: Builder;
  /** By id: the latest copy of each instruction that the shader had at the start. */
  private readonly copies: (Instr | undefined)[];
  /** The loop that takes the copies, if they need one. */
  private scope: Instr | undefined = undefined;

  constructor(b: Builder) {
    super(b);
    this.b = b;
    this.copies = new Array<Instr | undefined>(b.shader.idBound);
  }

  override value(original: Instr): Instr {
    return (original.id < this.copies.length && this.copies[original.id]) || original;
  }

  override define(original: Instr, copy: Instr): void {
    this.copies[original.id] = copy;
  }

  unroll(loop: Instr, count: TripCount): void {
    this.b.moveBefore(loop);
    if (count.isExact) this.unrollInPlace(loop, count);
    else this.unrollInScope(loop, count);
    loop.remove();
  }

  private unrollInPlace(loop: Instr, count: TripCount): void {
    this.scope = undefined;
    this.copyTrips(loop.bodies[0], count);
    for (const phi of loop.exitPhis()) phi.replaceWith(this.value(phi.sources[0]));
  }

  private unrollInScope(loop: Instr, count: TripCount): void {
    const { b } = this;
    const body = loop.bodies[0];
    const exitPhis = loop.exitPhis();
    const scope = (this.scope = b.beginLoop());
    // For each copy of a break, the values that it gives the phis.
    const results = new Map<Instr, Instr[]>();
    this.copyTrips(body, count, () => {
      body.breaks.forEach((jump, position) => {
        const copy = this.value(jump);
        if (results.has(copy)) return;
        const values = exitPhis.map((phi) => this.value(phi.sources[position]));
        results.set(copy, values);
      });
    });
    exitPhis.forEach((phi, i) => {
      const sources = scope.bodies[0].breaks.map((jump) => results.get(jump)![i]);
      b.position = phi.position;
      phi.replaceWith(b.exitPhi(scope, sources));
    });
  }

  private copyTrips(body: Block, { trips, exit, isExact }: TripCount, afterTrip?: () => void): void {
    const phis = body.headerPhis();
    const entering = phis.slice();
    for (let trip = 0, hasLeft = false; !hasLeft; trip++) {
      for (let i = 0; i < phis.length; i++) entering[i] = this.value(phis[i].sources[trip === 0 ? 0 : 1]);
      for (let i = 0; i < phis.length; i++) this.define(phis[i], entering[i]);
      const isLast = trip === trips;
      hasLeft = this.copyTaken(body, isLast || isExact ? exit : undefined, isLast);
      afterTrip?.();
    }
  }

  /**
   * Copies a block with only the taken arm of each if whose condition is constant, or that the count has decided.
   * Says whether that ends in a break.
   */
  private copyTaken(block: Block, decided?: Instr, isTaken = false): boolean {
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.op === Op.break) {
        if (this.scope) this.instr(instr);
        return true;
      }
      const condition = instr.op === Op.if ? this.value(instr.sources[0]) : undefined;
      if (instr !== decided && !condition?.isConstant) {
        this.instr(instr);
        continue;
      }
      const arm = (instr === decided ? isTaken : condition!.low) ? 0 : 1;
      if (this.copyTaken(instr.bodies[arm])) return true;
      for (let phi = instr.next; phi?.op === Op.phi; phi = phi.next)
        this.define(phi, this.value(phi.sources[arm]));
    }
    return false;
  }
}
