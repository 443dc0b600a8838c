/** Draws with a fragment shader's machine code on the emulator. */
import { readShader, type CompileOptions } from "@wavesmith/compiler";
import { BufferView, EmulatorError, Image, ImageView } from "@wavesmith/emulator";
import type { ColorAttachment, Draw, GraphicsEngine } from "@wavesmith/emulator";
import { Attribute, Mode, Op, withoutArrays, type Shader } from "@wavesmith/ir";
import { listBlockNames, type BlockNames } from "@wavesmith/spirv";
import type { Drawing, DrawRequest } from "../protocol.ts";
import { loadEngine } from "./engine.ts";
import { texelFormat } from "./images.ts";
import { inputsOf, NORMAL, slotsOf, vertexData, vertexShaderFor, type Input } from "./inputs.ts";
import { Resources } from "./resources.ts";
import { MESHES } from "./shapes.ts";

/** Red, green and blue, where nothing is drawn. */
const BACKGROUND = [16, 18, 24];
const ATTRIBUTE_BYTES = 16;
const PICTURE_FORMATS = {
  float: "R8G8B8A8_UNORM",
  int: "R8G8B8A8_SINT",
  uint: "R8G8B8A8_UINT",
  bool: "R8G8B8A8_UINT",
};

export class Renderer {
  private readonly shader: Shader;
  private readonly inputs: readonly Input[];
  private readonly blocks: readonly BlockNames[];
  private readonly engine: GraphicsEngine;

  constructor(input: Uint8Array | string, options: CompileOptions) {
    this.shader = readShader(input, options);
    this.inputs = inputsOf(this.shader);
    this.blocks = typeof input === "string" ? [] : listBlockNames(input);
    this.engine = loadEngine(vertexShaderFor(this.inputs), input, options);
  }

  draw(request: DrawRequest): Drawing {
    const { size } = request;
    const resources = new Resources(this.shader, this.blocks, request);
    const { memory, bindings, pushConstants } = resources;
    const inputs = this.inputs.map(({ name, meaning }) => ({
      name,
      value: meaning.description,
      isUniform: false,
    }));
    const standIns = [...resources.standIns, ...inputs];
    const color = this.attachment(resources, size);
    const { bytes } = color.view.image.buffer;
    for (let at = 0; at < bytes.length; at += 4) bytes.set(BACKGROUND, at);
    try {
      const { waves, steps } = this.engine.draw({
        memory,
        bindings,
        pushConstants,
        stepLimit: request.stepLimit,
        framebuffer: { width: size, height: size, colors: [color] },
        ...this.geometry(resources, request),
      });
      // Nothing is blended, so alpha would only hide what the shader wrote.
      const pixels = Uint8ClampedArray.from(bytes);
      for (let at = 3; at < pixels.length; at += 4) pixels[at] = 255;
      return { standIns, frame: { pixels, size, waves, steps, usesTime: resources.uniforms.usesTime } };
    } catch (error) {
      if (!(error instanceof EmulatorError)) throw error;
      return { standIns, fault: error.message };
    }
  }

  /** The picture is the output with the lowest location. */
  private attachment({ memory }: Resources, size: number): ColorAttachment {
    const outputs = this.shader.variables.filter(
      (each) => each.mode === Mode.output && each.has(Attribute.slot),
    );
    const lowest = outputs.sort((a, b) => a.get(Attribute.slot) - b.get(Attribute.slot)).at(0);
    const type = lowest && withoutArrays(lowest.type);
    const format = texelFormat(PICTURE_FORMATS[type?.kind === "numeric" ? type.base : "float"]);
    const view = new ImageView(new Image(memory, { type: "2d", format, width: size, height: size }));
    return { location: lowest?.get(Attribute.slot) ?? 0, view };
  }

  private geometry(
    resources: Resources,
    { shape }: DrawRequest,
  ): Pick<Draw, "topology" | "count" | "indices" | "vertexInputs"> {
    const mesh = MESHES[shape === "auto" ? this.fittingShape() : shape]();
    const { buffer } = resources.bufferOf(vertexData(mesh, this.inputs));
    const attributes = 1 + slotsOf(this.inputs).length;
    return {
      topology: "triangle_list",
      count: mesh.indices.length,
      indices: {
        bits: 16,
        buffer: resources.bufferOf(new Uint8Array(Uint16Array.from(mesh.indices).buffer)),
      },
      vertexInputs: Array.from({ length: attributes }, (_, location) => ({
        location,
        buffer: new BufferView(buffer, location * ATTRIBUTE_BYTES),
        format: texelFormat("R32G32B32A32_SFLOAT"),
        stride: attributes * ATTRIBUTE_BYTES,
      })),
    };
  }

  private fittingShape(): keyof typeof MESHES {
    if (this.shader.mayContain(Op.begin_interlock)) return "layers";
    return this.inputs.some(({ meaning }) => meaning === NORMAL) ? "sphere" : "quad";
  }
}
