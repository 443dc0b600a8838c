/** Lowered inputs and outputs, and inputs taken elsewhere in the pixel. */
import { Attribute, DataType, Mode, Op, Stage, writeMaskOf, type Instr } from "@wavesmith/ir";
import { bytesOf, readHigh, readLow } from "../cells.ts";
import { componentsTaken, locationName, numberFromWords, wordsFromNumber } from "../locations.ts";
import type { Program, StepTable } from "../program.ts";
import { eachLane, type PerLane, type Step } from "../wave.ts";
import { derefAddress } from "./addresses.ts";

/** Vulkan's standard places of four samples, from the pixel's centre. */
const SAMPLE_OFFSETS = [
  [-0.125, -0.375],
  [0.375, -0.125],
  [-0.375, 0.125],
  [0.125, 0.375],
];

export const INTERPOLATION_STEPS: StepTable = {
  // Every pixel is wholly covered, so its centroid is its centre.
  [Op.interpolate_at_centroid]: (instr, program) => interpolationStep(instr, program, () => [0, 0]),
  [Op.interpolate_at_sample](instr, program) {
    const sample = program.register(instr.sources[1]);
    return interpolationStep(
      instr,
      program,
      ({ words }, lane) => SAMPLE_OFFSETS[sample.low(words, lane) % SAMPLE_OFFSETS.length],
    );
  },
  [Op.interpolate_at_offset](instr, program) {
    const offset = program.register(instr.sources[1]);
    return interpolationStep(instr, program, ({ words }, lane) => offset.floats(words, lane));
  },
};

/** Follows the input's coarse derivatives from the pixel's centre. */
function interpolationStep(instr: Instr, program: Program, pixelOffset: PerLane<readonly number[]>): Step {
  const { bits, components } = instr;
  const { offset, space } = derefAddress(instr.sources[0], program);
  const result = program.register(instr);
  return eachLane((wave, lane) => {
    const [x, y] = pixelOffset(wave, lane);
    const corner = lane & ~3;
    for (let component = 0; component < components; component++) {
      const [own, origin, right, below] = [lane, corner, corner + 1, corner + 2].map((other) => {
        const cell = space(wave, other, offset(wave, lane) + component * bytesOf(bits), bytesOf(bits));
        return numberFromWords(readLow(cell, bits), readHigh(cell, bits), DataType.float, bits);
      });
      result.writeFloat(wave.words, lane, component, own + x * (right - origin) + y * (below - origin));
    }
  });
}

export function interfaceStep(instr: Instr, program: Program): Step {
  const { space, writes, offsetSource, dataSource } = instr.info;
  const offset = offsetSource === undefined ? undefined : program.register(instr.sources[offsetSource]);
  const value = program.register(writes ? instr.sources[dataSource!] : instr);
  const mask = writes ? writeMaskOf(instr) : -1;
  const type = instr.get(Attribute.data_type);
  const belongsToWorkgroup = program.shader.stage === Stage.task;

  return eachLane((wave, lane) => {
    const { words, workgroup, environment } = wave;
    const invocation = belongsToWorkgroup ? 0 : wave.invocation(lane);
    for (let component = 0; component < value.components; component++) {
      if (!(mask & (1 << component))) continue;
      const location = locationName(
        instr,
        offset?.low(words, lane) ?? 0,
        component * componentsTaken(value.bits),
      );
      if (writes) {
        const stored = numberFromWords(
          value.low(words, lane, component),
          value.high(words, lane, component),
          type,
          value.bits,
        );
        workgroup.setOutput(location, invocation, stored);
      } else {
        const loaded =
          space === Mode.input
            ? environment.input(location, type, invocation)
            : (workgroup.outputs.get(location)?.[invocation] ?? 0);
        value.write(words, lane, component, ...wordsFromNumber(loaded, type, value.bits));
      }
    }
  });
}
