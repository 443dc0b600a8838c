/** Finds when a loop must end, by running what it can of the loop on constants. */
import { foldConstants, Op, type Instr, type Shader } from "@wavesmith/ir";

/** Counters and their tests are shallow; a longer chain counts as unknown. */
const DEEPEST_CHAIN = 24;

/** The values of one iteration, as far as they are constant. */
export class Iteration {
  private readonly shader: Shader;
  private readonly loop: Instr;
  private readonly known = new Map<Instr, Instr | undefined>();

  /** The first iteration, or the one after `previous`. */
  constructor(shader: Shader, loop: Instr, previous?: Iteration) {
    this.shader = shader;
    this.loop = loop;
    for (let phi = loop.bodies[0].first; phi?.op === Op.phi; phi = phi.next) {
      const initial = phi.sources[0];
      if (initial.isConstant) this.known.set(phi, previous ? previous.valueOf(phi.sources[1]) : initial);
    }
  }

  valueOf(value: Instr, depth = DEEPEST_CHAIN): Instr | undefined {
    if (value.isConstant) return value;
    if (value.info.kind === "alu" && depth > 0 && !this.known.has(value)) {
      this.known.set(
        value,
        this.loop.bodies[0].encloses(value.block) ? this.compute(value, depth - 1) : undefined,
      );
    }
    return this.known.get(value);
  }

  private compute({ op, bits, sources }: Instr, depth: number): Instr | undefined {
    // One source can decide an and or an or.
    const deciding = bits === 1 && (op === Op.iand || op === Op.ior) ? Number(op === Op.ior) : undefined;
    const constants: Instr[] = [];
    for (const source of sources) {
      const constant = this.valueOf(source, depth);
      if (constant ? constant.low === deciding : deciding === undefined) return constant;
      if (constant) constants.push(constant);
    }
    return constants.length === sources.length ? foldConstants(this.shader, op, constants) : undefined;
  }
}

export interface TripCount {
  /** How many times the loop reaches the end of its body, at most. */
  readonly trips: number;
  /** The `if c { break }` that is sure to be taken in the iteration after those. */
  readonly exit: Instr;
  /** Whether the loop can leave in no other way, and no sooner. */
  readonly isExact: boolean;
}

export function findTripCount(shader: Shader, loop: Instr, most: number): TripCount | undefined {
  const body = loop.bodies[0];
  const exits = body.breaks
    .filter((jump) => jump.block!.parent === body && jump.block === jump.block!.owner!.bodies[0])
    .map((jump) => jump.block!.owner!);
  let iteration = new Iteration(shader, loop);
  let isExact = body.breaks.length === 1;
  for (let trips = 0; trips <= most; trips++) {
    const exit = exits.find((branch) => iteration.valueOf(branch.sources[0])?.low);
    if (exit) return { trips, exit, isExact };
    isExact &&= exits.length === 1 && iteration.valueOf(exits[0].sources[0]) !== undefined;
    if (!exits.some((branch) => isPartlyKnown(iteration, branch.sources[0]))) return undefined;
    iteration = new Iteration(shader, loop, iteration);
  }
  return undefined;
}

function isPartlyKnown(iteration: Iteration, condition: Instr, depth = 4): boolean {
  if (iteration.valueOf(condition)) return true;
  const isLogic = condition.op === Op.iand || condition.op === Op.ior || condition.op === Op.inot;
  return (
    isLogic && depth > 0 && condition.sources.some((source) => isPartlyKnown(iteration, source, depth - 1))
  );
}
