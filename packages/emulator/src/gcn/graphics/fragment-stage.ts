/** Starts a fragment shader's waves. */
import {
  DB_SHADER_CONTROL,
  DepthOrder,
  EXEC,
  Generation,
  packRegister,
  PS_PRIMITIVE_MASK,
  SPI_PS_IN_CONTROL,
  SPI_SHADER_PGM_RSRC1_PS,
  SPI_SHADER_PGM_RSRC2_PS,
  type DbShaderControlFields,
  type ShaderBinary,
  type UserArgument,
} from "@wavesmith/isa";
import { badProgram, EmulatorError } from "../../core/error.ts";
import { sampleCount } from "../../graphics/check.ts";
import type { Draw } from "../../graphics/draw.ts";
import type { FragmentBatch } from "../../graphics/fragments.ts";
import { SAMPLE_PLACES } from "../../graphics/samples.ts";
import type { FragmentNeeds } from "../../graphics/stages.ts";
import { Driver } from "../driver/driver.ts";
import { ShaderRegisters } from "../driver/settings.ts";
import { Listing } from "../program.ts";
import { requireDeclaredVgpr } from "../register-use.ts";
import type { Wave } from "../wave.ts";
import { Attributes } from "./attributes.ts";
import { readFragmentOutputs, type FragmentOutputs } from "./fragment-exports.ts";
import { FragmentInputs } from "./fragment-inputs.ts";
import { FragmentPort } from "./fragment-port.ts";
import { Packers } from "./packers.ts";

/** Any place in LDS but 0, so that an M0 which was merely cleared is never right. */
const PARAMETERS_OFFSET = 0x180;

/** A fragment shader, with what its registers say, linked to a vertex shader. */
export class FragmentShader {
  readonly listing: Listing;
  readonly inputs: FragmentInputs;
  readonly attributes: Attributes;
  readonly outputs: FragmentOutputs;
  readonly needs: FragmentNeeds;
  readonly hasCollisionWord: boolean;
  readonly hasProvokingVertex: boolean;

  constructor(binary: ShaderBinary, vertex: ShaderBinary) {
    const registers = new ShaderRegisters(binary, "fragment");
    const fields = { ...registers.read(SPI_SHADER_PGM_RSRC1_PS), ...registers.read(SPI_SHADER_PGM_RSRC2_PS) };
    const control = registers.read(DB_SHADER_CONTROL);
    const { attributes, wave32 } = registers.read(SPI_PS_IN_CONTROL);
    if (wave32 !== Number(binary.waveSize === 32)) {
      throw badProgram(`SPI_PS_IN_CONTROL does not launch the wave${binary.waveSize} that the code is for`);
    }
    if (fields.innerCollision)
      throw new EmulatorError("unsupported", "the emulator lacks collisions within a wave");
    this.listing = new Listing(binary, registers.settings(fields));
    this.inputs = new FragmentInputs(registers, control);
    this.attributes = new Attributes(vertex, binary, attributes);
    this.outputs = readFragmentOutputs(registers, control);
    this.hasCollisionWord = fields.collisionWord === 1 && registers.chip.generation < Generation.gfx11;
    this.hasProvokingVertex = fields.provokingVertex === 1;
    this.needs = {
      earlyTests: testsEarly(control),
      perSample: this.inputs.perSample,
      interlock: control.ordered ? "ordered" : "none",
      isPure: !this.listing.writesMemory && !control.ordered,
    };
    requireDeclaredVgpr(this.listing.settings, this.inputs.end - 1);
  }
}

/** Unless it is told not to, the hardware tests first wherever the shader cannot change the outcome. */
function testsEarly(control: DbShaderControlFields): boolean {
  const decidesOutcome =
    control.exportsDepth || control.exportsStencil || control.exportsMask || control.kills;
  const mayTestEarly =
    control.order === DepthOrder.EarlyThenLate || control.order === DepthOrder.EarlyThenAgain;
  return control.earlyTests === 1 || (mayTestEarly && !decidesOutcome && !control.runsIfHidden);
}

/** The fragment stage of one draw. */
export class FragmentStage {
  readonly driver: Driver;
  private readonly shader: FragmentShader;
  private readonly draw: Draw;
  private readonly packers: Packers | undefined;

  constructor(shader: FragmentShader, draw: Draw) {
    const { generation, control } = shader.outputs;
    this.driver = new Driver(shader.listing, draw);
    this.shader = shader;
    this.draw = draw;
    this.packers =
      control.ordered && generation < Generation.gfx11 ? new Packers(generation, draw.seed ?? 0) : undefined;
  }

  upload(): void {
    this.driver.upload((argument) => this.argumentWords(argument));
  }

  /** The wave starts in exact mode: only the lanes with a pixel to shade are active. */
  start(batch: FragmentBatch): Wave {
    const { shader, driver } = this;
    const { attributes, outputs } = shader;
    const wave = driver.createWave();
    const { state } = wave;
    const lanes = [0, 0];
    for (let lane = 0; lane < 4 * batch.quads.length; lane++)
      if (!batch.isHelper(lane)) lanes[lane >> 5] |= 1 << lane;
    for (let half = 0; half < 2; half++) {
      state.setScalar(EXEC, half, lanes[half], 0);
      state.helpers[half] = ~lanes[half];
    }
    const primitiveMask = packRegister(PS_PRIMITIVE_MASK, outputs.generation, {
      parameters: PARAMETERS_OFFSET,
      newPrimitives: newPrimitives(batch),
      centroidIsCenter: shader.inputs.fill(state, batch),
    });
    const order = this.packers?.admit(batch.quads);
    const system = [primitiveMask];
    if (shader.hasCollisionWord) system.push(order?.collisionWord ?? 0);
    // The rasteriser never rotates a primitive's vertices.
    if (shader.hasProvokingVertex) system.push(0);
    driver.setSystemSgprs(state, system);
    const byQuad = batch.quads.map(({ primitive }) => attributes.of(primitive));
    const parameters = { attributes: attributes.count, byQuad };
    state.port = new FragmentPort(outputs, { batch, lanes, parameters, primitiveMask, order });
    return wave;
  }

  private argumentWords({ kind }: UserArgument): number[] | undefined {
    if (kind === "view-index") return [0];
    if (kind !== "sample-positions") return undefined;
    const places = SAMPLE_PLACES[sampleCount(this.draw.framebuffer)];
    return [this.driver.uploadWords("the sample positions", Float32Array.from(places.flat()))];
  }
}

function newPrimitives({ quads }: FragmentBatch): number {
  let mask = 0;
  for (let quad = 1; quad < quads.length; quad++)
    if (quads[quad].primitive !== quads[quad - 1].primitive) mask |= 1 << (quad - 1);
  return mask;
}
