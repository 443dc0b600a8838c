import { Attribute, BuiltInOutput, Op, type Instr } from "@wavesmith/ir";
import type { PipelineState, Varying } from "@wavesmith/isa";
import {
  ExportBase,
  ExportType,
  PA_CL_VS_OUT_CNTL,
  packRegister,
  PARAMETER_COUNT,
  SPI_VS_OUT_CONFIG,
  SPI_VS_OUT_ID,
} from "@wavesmith/isa/r600";
import { checkCount } from "../abi/bindings.ts";
import { distanceOf, distanceVarying, MOST_DISTANCES, MOST_LOCATIONS, semanticOf } from "../abi/varyings.ts";
import { CHANNELS, EACH_CHANNEL, ZERO, type Operand } from "../machine/operand.ts";
import { driverWords } from "./constants.ts";
import type { Context } from "./context.ts";
import { addExports, type Components, type StageInterface, type StageSelector } from "./stage.ts";

const MOST_INPUTS = 32;

export class VertexSelector implements StageSelector {
  private readonly context: Context;
  private readonly vertexId: Operand;
  private readonly instanceId: Operand;
  /** By location. */
  private readonly inputs = new Map<number, Operand[]>();
  private readonly parameters = new Map<Varying, Components>();
  private readonly position: Components = [];
  /** The point size in x, the layer in z and the viewport in w. */
  private readonly miscellaneous: Components = [];
  private readonly distances: Components = [];
  private clipMask = 0;
  private cullMask = 0;

  constructor(context: Context, pipeline: PipelineState) {
    this.context = context;
    this.vertexId = context.input(0, 0);
    this.instanceId = context.input(3, 0);
    if (pipeline.exportPrimitiveId) this.parameters.set("primitive-id", [context.input(2, 0)]);
  }

  load(instr: Instr): readonly Operand[] | undefined {
    const { context } = this;
    switch (instr.op) {
      case Op.load_input:
        return this.input(instr.get(Attribute.slot)).slice(instr.get(Attribute.component));
      case Op.load_vertex_index:
        return [this.vertexId];
      case Op.load_instance_index:
        return [context.sum(this.instanceId, driverWords(context, { kind: "base-instance" })[0])];
      case Op.load_base_vertex:
        return driverWords(context, { kind: "base-vertex" });
      case Op.load_base_instance:
        return driverWords(context, { kind: "base-instance" });
      case Op.load_draw_index:
        return driverWords(context, { kind: "draw-index" });
      case Op.load_view_index:
        return driverWords(context, { kind: "view-index" });
      default:
        return undefined;
    }
  }

  store(instr: Instr): void {
    const { context } = this;
    const data = context.components(instr.sources[0]);
    const put = (components: Components, first: number): void => {
      data.forEach((operand, i) => (components[first + i] = operand));
    };
    const builtIn = instr.get(Attribute.built_in);
    if (instr.get(Attribute.per_view)) context.refuse("an output for each view");
    switch (builtIn) {
      case BuiltInOutput.none:
        checkCount(instr.get(Attribute.slot) + 1, MOST_LOCATIONS, "locations");
        return put(this.parameter(instr.get(Attribute.slot)), instr.get(Attribute.component));
      case BuiltInOutput.position:
        return put(this.position, instr.get(Attribute.component));
      case BuiltInOutput.point_size:
        return put(this.miscellaneous, 0);
      case BuiltInOutput.layer:
        put(this.parameter("layer"), 0);
        return put(this.miscellaneous, 2);
      case BuiltInOutput.viewport_index:
        put(this.parameter("viewport"), 0);
        return put(this.miscellaneous, 3);
      case BuiltInOutput.clip_distance:
      case BuiltInOutput.cull_distance: {
        const distance = distanceOf(context.shader, instr);
        checkCount(distance + 1, MOST_DISTANCES, "clip and cull distances");
        if (builtIn === BuiltInOutput.clip_distance) this.clipMask |= 1 << distance;
        else this.cullMask |= 1 << distance;
        const [varying, component] = distanceVarying(instr);
        put(this.parameter(varying), component);
        return put(this.distances, distance);
      }
      default:
        return context.refuse(`the output ${BuiltInOutput[builtIn]}`);
    }
  }

  finish(): StageInterface {
    const { context } = this;
    const { program, chip } = context;
    const vertexInputs = [...this.inputs.keys()].sort((left, right) => left - right);
    checkCount(vertexInputs.length, MOST_INPUTS, "vertex inputs");
    vertexInputs.forEach((location, rank) => {
      for (const { value } of this.inputs.get(location)!) value!.gpr = 1 + rank;
    });
    program.inputGprs = 1 + vertexInputs.length;
    program.callsFetchShader = vertexInputs.length > 0;

    const registers: Record<string, number> = { PA_CL_VS_OUT_CNTL: this.exportPositions() };
    const parameters = [...this.parameters.keys()].sort(
      (left, right) => semanticOf(left) - semanticOf(right),
    );
    checkCount(parameters.length, PARAMETER_COUNT, "vertex outputs");
    // The hardware needs at least one parameter.
    const vectors = parameters.length > 0 ? parameters.map(this.parameter, this) : [[]];
    addExports(context, ExportType.Parameter, [...vectors.entries()]);

    registers.SPI_VS_OUT_CONFIG = packRegister(SPI_VS_OUT_CONFIG, chip.class, {
      exportCount: vectors.length - 1,
    });
    for (let first = 0; first < vectors.length; first += 4) {
      const [semantic0, semantic1, semantic2, semantic3] = parameters.slice(first, first + 4).map(semanticOf);
      const ids = { semantic0, semantic1, semantic2, semantic3 };
      registers[`SPI_VS_OUT_ID_${first / 4}`] = packRegister(SPI_VS_OUT_ID, chip.class, ids);
    }
    return { resources: "SQ_PGM_RESOURCES_VS", registers, layout: { vertexInputs, parameters } };
  }

  /** Returns the register that says which positions there are. */
  private exportPositions(): number {
    const { context, miscellaneous, distances } = this;
    const position = Array.from({ length: CHANNELS }, (_, channel) => this.position[channel] ?? ZERO);
    const optional = [miscellaneous, distances.slice(0, CHANNELS), distances.slice(CHANNELS)];
    const isWritten = optional.map((components) => components.some(Boolean));
    const vectors = [position, ...optional.filter((_, i) => isWritten[i])];
    addExports(
      context,
      ExportType.Position,
      vectors.map((components, i) => [ExportBase.Position + i, components]),
    );
    return packRegister(PA_CL_VS_OUT_CNTL, context.chip.class, {
      clipDistances: this.clipMask,
      // A point may be only culled, and whatever a clip distance culls it would also clip away.
      cullDistances: this.cullMask | this.clipMask,
      pointSize: miscellaneous[0] !== undefined,
      layer: miscellaneous[2] !== undefined,
      viewport: miscellaneous[3] !== undefined,
      miscVector: isWritten[0],
      distanceVector0: isWritten[1],
      distanceVector1: isWritten[2],
    });
  }

  private input(location: number): Operand[] {
    const components =
      this.inputs.get(location) ?? EACH_CHANNEL.map((channel) => this.context.input(channel));
    this.inputs.set(location, components);
    return components;
  }

  private parameter(varying: Varying): Components {
    const components = this.parameters.get(varying) ?? [];
    this.parameters.set(varying, components);
    return components;
  }
}
