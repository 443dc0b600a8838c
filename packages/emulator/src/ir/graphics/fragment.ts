/** Runs a fragment shader for the rasteriser. */
import {
  Attribute,
  BuiltInOutput,
  DataType,
  Interpolation,
  Mode,
  Op,
  Sampling,
  walk,
  type Instr,
  type Shader,
} from "@wavesmith/ir";
import { f32ToBits } from "@wavesmith/numerics";
import { EmulatorError } from "../../core/error.ts";
import type { FragmentBatch } from "../../graphics/fragments.ts";
import { pixelX, pixelY } from "../../graphics/quads.ts";
import { PIXEL_CENTER, type PixelPlace } from "../../graphics/samples.ts";
import type { FragmentNeeds, ShadedVertex } from "../../graphics/stages.ts";
import { numberFromWords, type LocatedScalar } from "../locations.ts";
import type { Program } from "../program.ts";
import type { Environment, Wave } from "../wave.ts";
import { checkScalar, StageWave, unsupported } from "./stage-wave.ts";

export function fragmentNeeds(shader: Shader): FragmentNeeds {
  let perSample = shader.get(Attribute.sample_shading);
  perSample ||= shader.variables.some((variable) => variable.get(Attribute.sampling) === Sampling.sample);
  let hasSection = false;
  walk(shader.body, (instr) => {
    const { op } = instr;
    perSample ||= op === Op.load_sample_id || op === Op.load_sample_position;
    perSample ||= instr.info.space === Mode.input && instr.get(Attribute.sampling) === Sampling.sample;
    hasSection ||= op === Op.begin_interlock;
  });
  const isUnordered =
    shader.get(Attribute.pixel_interlock_unordered) || shader.get(Attribute.sample_interlock_unordered);
  const order = isUnordered ? "unordered" : "ordered";
  return {
    earlyTests: shader.get(Attribute.early_fragment_tests),
    perSample,
    interlock: hasSection ? order : "none",
  };
}

export function fragmentWave(program: Program, resources: Environment, batch: FragmentBatch): Wave {
  const environment: Environment = {
    ...resources,
    pixels: { batch, interpolate: (scalar, lane, place) => interpolate(scalar, batch, lane, place) },
    systemValue: (instr, lane, component) => systemValue(instr, program.shader, batch, lane, component),
    input: (scalar, lane) => interpolate(scalar, batch, lane, placeOf(scalar, batch, lane)),
  };
  const lanes = 4 * batch.quads.length;
  const wave = new StageWave(program, environment, lanes, () => {
    wave.exportOutputs((scalar, values) => exportScalar(scalar, values, batch));
    for (let lane = 0; lane < lanes; lane++) if (wave.isHelper[lane]) batch.sampleMasks[lane] = 0;
  });
  for (let lane = 0; lane < lanes; lane++)
    wave.beganAsHelper[lane] = wave.isHelper[lane] = batch.isHelper(lane);
  return wave;
}

function placeOf({ sampling }: LocatedScalar, batch: FragmentBatch, lane: number): PixelPlace {
  if (sampling === Sampling.center) return PIXEL_CENTER;
  return sampling === Sampling.centroid ? batch.centroid(lane) : batch.shadedPlace(lane);
}

function interpolate(scalar: LocatedScalar, batch: FragmentBatch, lane: number, place: PixelPlace): number {
  const { interpolation } = scalar;
  checkScalar(scalar);
  const quad = batch.quadOf(lane);
  const { primitive } = quad;
  if (interpolation === Interpolation.per_vertex) return valueAt(primitive.vertices[scalar.vertex], scalar);
  const provoking = valueAt(primitive.vertices[0], scalar);
  if (interpolation === Interpolation.flat || scalar.type !== DataType.float) return provoking;

  const x = pixelX(quad, lane) + place[0];
  const y = pixelY(quad, lane) + place[1];
  let value = provoking;
  for (let vertex = 1; vertex < 3; vertex++) {
    const difference = valueAt(primitive.vertices[vertex], scalar) - provoking;
    value += difference * primitive.weight(vertex, x, y, interpolation === Interpolation.smooth);
  }
  return value;
}

/** What the vertex stage did not write is zero. */
function valueAt(vertex: ShadedVertex, { builtIn, slot, component, type, bits }: LocatedScalar): number {
  if (builtIn === BuiltInOutput.clip_distance) return vertex.clipDistances[slot] ?? 0;
  if (builtIn === BuiltInOutput.cull_distance) return vertex.cullDistances[slot] ?? 0;
  if (builtIn !== BuiltInOutput.none) return 0;
  const at = 4 * slot + component;
  const high = bits === 64 ? (vertex.parameters[at + 1] ?? 0) : 0;
  return numberFromWords(vertex.parameters[at] ?? 0, high, type, bits);
}

function systemValue(
  { op, info }: Instr,
  shader: Shader,
  batch: FragmentBatch,
  lane: number,
  component: number,
): number {
  const quad = batch.quadOf(lane);
  const { primitive } = quad;
  const place = batch.shadedPlace(lane);
  const x = pixelX(quad, lane) + place[0];
  const y = pixelY(quad, lane) + place[1];
  switch (op) {
    case Op.load_frag_coord:
      if (component < 2) return f32ToBits(component === 0 ? x : y);
      return f32ToBits(component === 2 ? primitive.depth(x, y) : primitive.inverseW(x, y));
    case Op.load_front_face:
      return Number(primitive.facesFront);
    case Op.load_point_coord:
      return f32ToBits(primitive.pointCoordinates(x, y)[component]);
    case Op.load_primitive_id:
      return primitive.id;
    case Op.load_sample_id:
      return quad.sample ?? 0;
    case Op.load_sample_position:
      return f32ToBits(place[component]);
    case Op.load_sample_mask_in:
      return (shader.get(Attribute.post_depth_coverage) ? quad.live : quad.coverage)[lane & 3];
    case Op.load_barycentric_coord:
    case Op.load_linear_barycentric_coord:
      return f32ToBits(primitive.weight(component, x, y, op === Op.load_barycentric_coord));
    case Op.load_view_index:
    case Op.load_shading_rate:
      return 0;
    default:
      throw new EmulatorError("bad-program", `a fragment shader cannot use ${info.name}`);
  }
}

function exportScalar(
  scalar: LocatedScalar,
  values: readonly (number | undefined)[],
  batch: FragmentBatch,
): void {
  const { builtIn, slot, component, type, owner } = scalar;
  const lanes = batch.sampleMasks.length;
  if (owner.get(Attribute.framebuffer_fetch)) throw unsupported(scalar, "a framebuffer fetch");
  switch (builtIn) {
    case BuiltInOutput.none: {
      // No blend factor reads the second source.
      if (owner.get(Attribute.blend_index)) break;
      const words = batch.colorWords(slot);
      for (let lane = 0; lane < lanes; lane++) {
        const value = values[lane] ?? 0;
        words[4 * lane + component] = type === DataType.float ? f32ToBits(value) : value;
      }
      break;
    }
    case BuiltInOutput.frag_depth:
      batch.depths = new Float32Array(lanes).map((_, lane) => values[lane] ?? 0);
      break;
    case BuiltInOutput.frag_stencil:
      batch.stencils = new Uint8Array(lanes).map((_, lane) => values[lane] ?? 0);
      break;
    case BuiltInOutput.sample_mask:
      if (slot === 0) for (let lane = 0; lane < lanes; lane++) batch.sampleMasks[lane] = values[lane] ?? 0;
      break;
    default:
      throw unsupported(scalar, "an output");
  }
}
