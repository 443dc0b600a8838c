import type { Instr, Op } from "@wavesmith/ir";
import type { Value } from "../machine/value.ts";

/** The part of instruction selection that differs between compute, vertex and fragment shaders. */
export interface StageSelector {
  /** Emits what comes before the shader's own code, starting with `context.defineArguments`. */
  enter(): void;
  /** The components of an input or a system value, or of an op that only this stage has. Undefined for any other. */
  select(instr: Instr): readonly Value[] | undefined;
  /** Emits what comes after the shader's own code. */
  leave(): void;
}

/** What demoting or terminating does to a fragment wave's masks. */
export interface Kills {
  /** Kills the active lanes of a mask, and says whether they left exec. The wave goes on only if some lane is alive. */
  kill(op: Op, condition: Value): boolean;
  /** Whether an if or a loop holds a kill that takes lanes out of exec. */
  stopsLanes(construct: Instr): boolean;
  /** Comes before the outermost divergent construct of that kind. */
  beforeDiverging(): void;
  /** A mask that lacks every lane that has been stopped. */
  survivors(): Value;
}

/** A stage that has kills, and modes that change between instructions. */
export interface FlowObserver {
  readonly kills: Kills;
  before(instr: Instr): void;
  after(instr: Instr): void;
}
