/** Sampled images. */
import { Attribute, axesOf, Operation, type Instr } from "@wavesmith/ir";
import { f32ToBits } from "@wavesmith/numerics";
import { EmulatorError } from "../../core/error.ts";
import { queryLevel, sample, type SampleRequest } from "../../resources/sampler.ts";
import type { Program } from "../program.ts";
import type { Register } from "../registers.ts";
import type { PerLane, Step } from "../wave.ts";
import { descriptorAtIndex, descriptorOf, type Descriptor } from "./descriptors.ts";
import { fetchStep, queryStep, samplesStep, sizeStep, texelResultStep } from "./texels.ts";

export function textureStep(instr: Instr, program: Program): Step {
  const texture = descriptorFor(instr, "texture", program);
  switch (instr.info.operation) {
    case Operation.sample:
    case Operation.sample_lod:
    case Operation.sample_grad:
    case Operation.gather:
      return sampleStep(instr, texture, program);
    case Operation.fetch:
      return fetchStep(instr, texture, program);
    case Operation.query_lod:
      return lodQueryStep(instr, texture, program);
    case Operation.size:
      return sizeStep(instr, texture, program);
    case Operation.levels:
      return queryStep(instr, program, (wave, lane) => [texture("image", wave, lane).levels.length]);
    case Operation.samples:
      return samplesStep(instr, texture, program);
    default:
      throw new EmulatorError("unsupported", `the interpreter cannot run ${instr.info.name}`);
  }
}

function descriptorFor(instr: Instr, kind: "texture" | "sampler", program: Program): Descriptor {
  const source = instr.source(kind);
  if (source) return descriptorOf(source, kind, program);
  const first = instr.get(Attribute[`${kind}_index`]);
  const offset = program.namedSource(instr, `${kind}_offset`);
  return descriptorAtIndex(
    ({ words }, lane) => first + (offset?.low(words, lane) ?? 0),
    kind,
    program.shader,
  );
}

function sampleStep(instr: Instr, texture: Descriptor, program: Program): Step {
  const sampler = descriptorFor(instr, "sampler", program);
  const request = requestOf(instr, program);
  return texelResultStep(instr, program, (texel) => (wave, lane) => {
    const view = texture("image", wave, lane);
    sample(view, sampler("sampler", wave, lane), request(wave, lane), texel);
    return view.image.format;
  });
}

function lodQueryStep(instr: Instr, texture: Descriptor, program: Program): Step {
  const sampler = descriptorFor(instr, "sampler", program);
  const request = requestOf(instr, program);
  return queryStep(instr, program, (wave, lane) => {
    const view = texture("image", wave, lane);
    return queryLevel(view, sampler("sampler", wave, lane), request(wave, lane)).map(f32ToBits);
  });
}

function requestOf(instr: Instr, program: Program): PerLane<SampleRequest> {
  const source = (name: string): Register | undefined => program.namedSource(instr, name);
  const [coord, comparator, minLod, shift] = ["coord", "comparator", "min_lod", "texel_offset"].map(source);
  const [bias, lod, ddx, ddy] = ["bias", "lod", "ddx", "ddy"].map(source);
  if (!coord) throw new EmulatorError("bad-program", `${instr.info.name} needs a coordinate`);
  const axes = axesOf(instr.get(Attribute.dim));
  const isImplicit = instr.info.info.includes("quad");
  const gather = instr.info.operation === Operation.gather ? instr.get(Attribute.component) : undefined;

  return ({ words }, lane) => {
    const coordinates = coord.floats(words, lane);
    const explicit = ddx && ddy && ([ddx.floats(words, lane), ddy.floats(words, lane)] as const);
    return {
      coordinates,
      layer: instr.get(Attribute.array) ? coordinates[axes] : undefined,
      lod: (lod ?? bias)?.float(words, lane),
      gradients: isImplicit ? quadGradients(coord, words, lane) : explicit,
      minLod: minLod?.float(words, lane),
      offset: shift && Array.from({ length: shift.components }, (_, axis) => shift.signed(words, lane, axis)),
      reference: comparator?.float(words, lane),
      gather,
    };
  };
}

/** Coarse differences. Inactive lanes of the quad count too, with whatever they last computed. */
function quadGradients(coord: Register, words: Uint32Array, lane: number): [number[], number[]] {
  const corner = lane & ~3;
  const origin = coord.floats(words, corner);
  const towards = (neighbour: number): number[] =>
    coord.floats(words, neighbour).map((value, axis) => value - origin[axis]);
  return [towards(corner + 1), towards(corner + 2)];
}
