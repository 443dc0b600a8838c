/** Moves a wave's inputs into their variables before it runs, and its outputs out of theirs afterwards. */
import type { Mode, Shader } from "@wavesmith/ir";
import { readHigh, readLow, writeCell } from "./cells.ts";
import { locatedScalars, numberFromWords, wordsFromNumber, type LocatedScalar } from "./locations.ts";
import type { Storage } from "./storage.ts";
import type { Cell, Wave } from "./wave.ts";

/** A scalar of an input or output variable, and where it lies in the memory of a lane or a workgroup. */
export interface StoredScalar {
  readonly scalar: LocatedScalar;
  readonly at: number;
  readonly isShared: boolean;
}

/** Of the variables that the shader uses. */
export function storedScalars(shader: Shader, storage: Storage, mode: Mode): StoredScalar[] {
  return shader.variables.flatMap((variable) => {
    const extent = storage.extentOf(variable);
    if (variable.mode !== mode || !extent) return [];
    const isShared = storage.isShared(variable);
    return [...locatedScalars(variable)].map(([offset, scalar]) => ({
      scalar,
      at: extent.start + offset,
      isShared,
    }));
  });
}

function cellOf(wave: Wave, lane: number, { at, isShared }: StoredScalar): Cell {
  if (isShared) return { view: wave.workgroup.shared, at };
  return { view: wave.privateMemory, at: lane * wave.program.storage.privateSize + at };
}

export function fillInputs(wave: Wave): void {
  for (const input of wave.program.inputs) {
    const { type, bits } = input.scalar;
    for (let lane = 0; lane < wave.laneCount; lane++) {
      const words = wordsFromNumber(wave.environment.input(input.scalar, wave.invocation(lane)), type, bits);
      writeCell(cellOf(wave, lane, input), bits, words[0], words[1]);
    }
  }
}

/** A zero may only mean that the variable was not written, so it does not replace what lowered code stored. */
export function collectOutputs(wave: Wave): void {
  for (const output of wave.program.outputs) {
    const { type, bits } = output.scalar;
    const values = wave.workgroup.valuesAt(output.scalar);
    for (let lane = 0; lane < wave.laneCount; lane++) {
      const cell = cellOf(wave, lane, output);
      const value = numberFromWords(readLow(cell, bits), readHigh(cell, bits), type, bits);
      const invocation = wave.invocation(lane);
      values[invocation] = Object.is(value, 0) ? (values[invocation] ?? 0) : value;
    }
  }
}
