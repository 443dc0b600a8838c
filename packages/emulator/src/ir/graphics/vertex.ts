/** Runs a vertex shader for the rasteriser. */
import { Attribute, BuiltInOutput, Op, type Instr } from "@wavesmith/ir";
import { EmulatorError } from "../../core/error.ts";
import type { Draw } from "../../graphics/draw.ts";
import type { ShadedVertex, VertexBatch } from "../../graphics/stages.ts";
import { baseVertex, fetchAttribute, vertexInputAt } from "../../graphics/vertices.ts";
import { numberFromWords, wordsFromNumber, type LocatedScalar } from "../locations.ts";
import type { Program } from "../program.ts";
import type { Environment, Wave } from "../wave.ts";
import { StageWave, unsupported } from "./stage-wave.ts";

const texel = new Uint32Array(4);

export function vertexWave(program: Program, resources: Environment, draw: Draw, batch: VertexBatch): Wave {
  const environment: Environment = {
    ...resources,
    systemValue: (instr, lane) => systemValue(instr, draw, batch, lane),
    input(scalar, lane) {
      if (scalar.bits === 64) throw unsupported(scalar, "64-bit vertex data");
      fetchAttribute(vertexInputAt(draw, scalar.slot), batch.vertexIndices[lane], batch.instanceIndex, texel);
      return numberFromWords(texel[scalar.component], 0, scalar.type, 32);
    },
  };
  const wave = new StageWave(program, environment, batch.results.length, () => {
    wave.exportOutputs((scalar, values) => {
      batch.results.forEach((vertex, lane) => exportScalar(scalar, values[lane] ?? 0, vertex));
    });
  });
  return wave;
}

function systemValue({ op, info }: Instr, draw: Draw, batch: VertexBatch, lane: number): number {
  switch (op) {
    case Op.load_vertex_index:
      return batch.vertexIndices[lane];
    case Op.load_instance_index:
      return batch.instanceIndex;
    case Op.load_base_vertex:
      return baseVertex(draw);
    case Op.load_base_instance:
      return draw.firstInstance ?? 0;
    case Op.load_draw_index:
    case Op.load_view_index:
      return 0;
    default:
      throw new EmulatorError("bad-program", `a vertex shader cannot use ${info.name}`);
  }
}

function exportScalar(scalar: LocatedScalar, value: number, vertex: ShadedVertex): void {
  const { builtIn, slot, component, type, bits } = scalar;
  if (scalar.owner.get(Attribute.per_view)) throw unsupported(scalar, "an output for each view");
  switch (builtIn) {
    case BuiltInOutput.none: {
      const [low, high] = wordsFromNumber(value, type, bits);
      vertex.parameters[4 * slot + component] = low;
      if (bits === 64) vertex.parameters[4 * slot + component + 1] = high;
      break;
    }
    case BuiltInOutput.position:
      vertex.position[component] = value;
      break;
    case BuiltInOutput.point_size:
      vertex.pointSize = value;
      break;
    case BuiltInOutput.clip_distance:
      vertex.clipDistances[slot] = value;
      break;
    case BuiltInOutput.cull_distance:
      vertex.cullDistances[slot] = value;
      break;
    default:
      // There is one layer, one viewport and one shading rate.
      if (value !== 0) throw unsupported(scalar, `the value ${value}`);
  }
}
