/** Lowered inputs and outputs, and inputs taken elsewhere in the pixel. */
import { Attribute, DataType, derefPath, Mode, Op, Stage, writeMaskOf, type Instr } from "@wavesmith/ir";
import { PIXEL_CENTER, SAMPLE_PLACES, type PixelPlace } from "../../graphics/samples.ts";
import { bytesOf, readHigh, readLow } from "../cells.ts";
import {
  locate,
  locatedScalars,
  numberFromWords,
  wordsFromNumber,
  type LocatedScalar,
} from "../locations.ts";
import type { Program, StepTable } from "../program.ts";
import { eachLane, type PerLane, type Step } from "../wave.ts";
import { derefAddress } from "./addresses.ts";

// Outside a draw, every pixel has four samples and is wholly covered.
export const INTERPOLATION_STEPS: StepTable = {
  [Op.interpolate_at_centroid]: (instr, program) =>
    interpolationStep(
      instr,
      program,
      ({ environment }, lane) => environment.pixels?.batch.centroid(lane) ?? PIXEL_CENTER,
    ),
  [Op.interpolate_at_sample]: (instr, program) => interpolationStep(instr, program, atSample(instr, program)),
  [Op.interpolate_at_offset]: (instr, program) => interpolationStep(instr, program, atOffset(instr, program)),
  [Op.load_input_at_sample]: (instr, program) => inputAtStep(instr, program, atSample(instr, program)),
  [Op.load_input_at_offset]: (instr, program) => inputAtStep(instr, program, atOffset(instr, program)),
};

function atSample(instr: Instr, program: Program): PerLane<PixelPlace> {
  const sample = program.register(instr.sources[1]);
  return ({ words, environment }, lane) => {
    const places = environment.pixels?.batch.samplePlaces ?? SAMPLE_PLACES[4];
    return places[sample.low(words, lane) % places.length];
  };
}

function atOffset(instr: Instr, program: Program): PerLane<PixelPlace> {
  const offset = program.register(instr.sources[1]);
  return ({ words }, lane) => [
    PIXEL_CENTER[0] + offset.float(words, lane, 0),
    PIXEL_CENTER[1] + offset.float(words, lane, 1),
  ];
}

/** With no primitive to ask, follows an input's coarse derivatives from the pixel's centre. */
function extrapolate(valueIn: (lane: number) => number, lane: number, [x, y]: PixelPlace): number {
  const corner = lane & ~3;
  const [own, origin, right, below] = [lane, corner, corner + 1, corner + 2].map(valueIn);
  return own + (x - PIXEL_CENTER[0]) * (right - origin) + (y - PIXEL_CENTER[1]) * (below - origin);
}

function inputAtStep(instr: Instr, program: Program, placeOf: PerLane<PixelPlace>): Step {
  const { bits, components } = instr;
  const offset = program.register(instr.sources[0]);
  const result = program.register(instr);
  return eachLane((wave, lane) => {
    const { words, environment } = wave;
    const place = placeOf(wave, lane);
    for (let component = 0; component < components; component++) {
      const scalar = locate(instr, offset.low(words, lane), component, DataType.float, bits);
      const valueIn = (other: number): number => environment.input(scalar, wave.invocation(other));
      const value = environment.pixels?.interpolate(scalar, lane, place) ?? extrapolate(valueIn, lane, place);
      result.writeFloat(words, lane, component, value);
    }
  });
}

function interpolationStep(instr: Instr, program: Program, placeOf: PerLane<PixelPlace>): Step {
  const { bits, components } = instr;
  const { offset, space } = derefAddress(instr.sources[0], program);
  const scalars = locatedScalars(derefPath(instr.sources[0])[0].variable!);
  const result = program.register(instr);
  return eachLane((wave, lane) => {
    const { pixels } = wave.environment;
    const place = placeOf(wave, lane);
    for (let component = 0; component < components; component++) {
      const at = offset(wave, lane) + component * bytesOf(bits);
      const scalar = scalars.get(at);
      const valueIn = (other: number): number => {
        const cell = space(wave, other, at, bytesOf(bits));
        return numberFromWords(readLow(cell, bits), readHigh(cell, bits), DataType.float, bits);
      };
      const value =
        pixels && scalar ? pixels.interpolate(scalar, lane, place) : extrapolate(valueIn, lane, place);
      result.writeFloat(wave.words, lane, component, value);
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
  const scalarsByElement = new Map<number, LocatedScalar[]>();
  const scalarsAt = (element: number): LocatedScalar[] => {
    let scalars = scalarsByElement.get(element);
    if (!scalars) {
      scalars = Array.from({ length: value.components }, (_, index) =>
        locate(instr, element, index, type, value.bits),
      );
      scalarsByElement.set(element, scalars);
    }
    return scalars;
  };

  return eachLane((wave, lane) => {
    const { words, workgroup, environment } = wave;
    const invocation = belongsToWorkgroup ? 0 : wave.invocation(lane);
    const scalars = scalarsAt(offset?.low(words, lane) ?? 0);
    for (let component = 0; component < value.components; component++) {
      if (!(mask & (1 << component))) continue;
      const scalar = scalars[component];
      if (writes) {
        const stored = numberFromWords(
          value.low(words, lane, component),
          value.high(words, lane, component),
          type,
          value.bits,
        );
        workgroup.valuesAt(scalar)[invocation] = stored;
      } else {
        const loaded =
          space === Mode.input
            ? environment.input(scalar, invocation)
            : (workgroup.outputs.get(scalar.location)?.values[invocation] ?? 0);
        value.write(words, lane, component, ...wordsFromNumber(loaded, type, value.bits));
      }
    }
  });
}
