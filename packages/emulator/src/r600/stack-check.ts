/** Follows every path through the control-flow program, to find a stack that is too small or is used wrongly. */
import {
  ControlOp,
  isPushBeforeBroken,
  stackSize,
  type ControlInstruction,
  type Program,
} from "@wavesmith/isa/r600";
import { badProgram, EmulatorError, type FaultPlace } from "../core/error.ts";
import type { Settings } from "./state.ts";

type Entry = "loop" | "push" | "whole-quad push";
type Stack = readonly Entry[];
type Successor = readonly [position: number, stack: Stack];

export function checkStack(
  program: Program,
  settings: Settings,
  placeOf: (position: number) => FaultPlace,
): void {
  const stacks = new Map<number, Stack>([[0, []]]);
  // The map grows as it is walked.
  for (const [position, stack] of stacks) {
    try {
      for (const [next, after] of successors(program, position, stack, settings)) {
        if (next >= program.length) throw badProgram("the wave would leave the program");
        const known = stacks.get(next) ?? after;
        stacks.set(next, known);
        if (known.join() === after.join()) continue;
        throw badProgram(
          `one path reaches instruction ${next} with [${after.join(", ")}] on the stack, and another with [${known.join(", ")}]`,
        );
      }
    } catch (error) {
      throw error instanceof EmulatorError ? error.at(placeOf(position)) : error;
    }
  }
}

function successors(program: Program, position: number, stack: Stack, settings: Settings): Successor[] {
  const control = program[position];
  const ends = control.op === ControlOp.CF_END || (control.kind !== "alu" && control.endOfProgram);
  const onward: Successor[] = ends ? [] : [[position + 1, stackAfter(control, stack, settings)]];
  if (control.kind !== "flow") return onward;
  const { op, target, popCount } = control;
  switch (op) {
    case ControlOp.JUMP:
    case ControlOp.ELSE:
    case ControlOp.LOOP_START_DX10:
      return [...onward, [target, popped(stack, popCount)]];
    case ControlOp.LOOP_END:
      return [...onward, [target, stack]];
    case ControlOp.LOOP_BREAK:
    case ControlOp.LOOP_CONTINUE:
      if (program[target]?.op !== ControlOp.LOOP_END)
        throw badProgram("the target must be the loop's LOOP_END");
      return [...onward, [target, stack.slice(0, stack.lastIndexOf("loop") + 1)]];
    default:
      return onward;
  }
}

/** The stack with which the next instruction starts. */
function stackAfter(control: ControlInstruction, stack: Stack, settings: Settings): Stack {
  const push = control.wholeQuadMode ? "whole-quad push" : "push";
  switch (control.op) {
    case ControlOp.PUSH:
      return pushed(stack, push, settings);
    case ControlOp.ALU_PUSH_BEFORE: {
      const after = pushed(stack, push, settings);
      if (!isPushBeforeBroken(settings.chip, ...depthsOf(after))) return after;
      const reason = `ALU_PUSH_BEFORE fails on ${settings.chip.name} with [${after.join(", ")}] on the stack; that needs PUSH, then ALU`;
      throw new EmulatorError("hazard", reason);
    }
    case ControlOp.LOOP_START_DX10:
      return pushed(stack, "loop", settings);
    case ControlOp.POP:
      return popped(stack, control.kind === "flow" ? control.popCount : 0);
    case ControlOp.ALU_POP_AFTER:
      return popped(stack, 1);
    case ControlOp.ALU_POP2_AFTER:
      return popped(stack, 2);
    case ControlOp.ELSE:
      popped(stack, 1);
      return stack;
    case ControlOp.LOOP_END:
      if (stack.at(-1) !== "loop") throw badProgram("the top of the stack is not a loop");
      return stack.slice(0, -1);
    case ControlOp.ALU_BREAK:
    case ControlOp.ALU_CONTINUE:
      // These push for as long as they run.
      pushed(stack, push, settings);
      return inLoop(stack);
    case ControlOp.LOOP_BREAK:
    case ControlOp.LOOP_CONTINUE:
      return inLoop(stack);
    default:
      return control.kind === "fetch" ? popped(stack, control.popCount) : stack;
  }
}

function depthsOf(stack: Stack): [loops: number, pushes: number] {
  const pushes = stack.filter((entry) => entry === "push").length;
  return [stack.length - pushes, pushes];
}

function pushed(stack: Stack, entry: Entry, { chip, stackSize: declared }: Settings): Stack {
  const after = [...stack, entry];
  const needed = stackSize(chip, ...depthsOf(after));
  if (needed <= declared) return after;
  throw badProgram(
    `the stack overflows: [${after.join(", ")}] needs a size of ${needed}, but the shader declares ${declared}`,
  );
}

function popped(stack: Stack, count: number): Stack {
  const kept = stack.length - count;
  if (kept <= stack.lastIndexOf("loop")) throw badProgram("there is no push to pop or to turn to");
  return stack.slice(0, kept);
}

function inLoop(stack: Stack): Stack {
  if (stack.includes("loop")) return stack;
  throw badProgram("there is no loop to leave");
}
