/** Binds a stand-in for every resource that a shader declares. */
import { Bindings, BufferView, DEFAULT_SAMPLER, Memory, TexelBufferView } from "@wavesmith/emulator";
import type { Resource, Sampler } from "@wavesmith/emulator";
import { Access, alignUp, Attribute, Dim, holdsDescriptors, Mode, sizeOf, strideOf } from "@wavesmith/ir";
import type { ImageType, Shader, Type, Variable } from "@wavesmith/ir";
import type { TexelFormat } from "@wavesmith/numerics";
import type { BlockNames } from "@wavesmith/spirv";
import type { DrawRequest, StandIn } from "../protocol.ts";
import { blankImage, imageFormats, patternedImage, patternFor, texelFormat } from "./images.ts";
import { RUNTIME_LENGTH, UniformWriter } from "./uniforms.ts";

const FILTERING_SAMPLER: Sampler = {
  ...DEFAULT_SAMPLER,
  magFilter: "linear",
  minFilter: "linear",
  mipFilter: "linear",
  compareOp: "less_or_equal",
};

/** The resources of one frame. */
export class Resources {
  readonly memory = new Memory();
  readonly bindings = new Bindings();
  readonly uniforms: UniformWriter;
  pushConstants: Uint8Array | undefined;
  private readonly others: StandIn[] = [];
  private readonly blocks: readonly BlockNames[];
  private readonly formats: ReadonlyMap<Variable, TexelFormat>;
  private readonly frameSize: number;

  constructor(shader: Shader, blocks: readonly BlockNames[], request: DrawRequest) {
    this.uniforms = new UniformWriter(request);
    this.blocks = blocks;
    this.formats = imageFormats(shader);
    this.frameSize = request.size;
    for (const variable of shader.variables) {
      if (variable.mode === Mode.push_constant)
        this.pushConstants = this.filled(variable, variable.type).buffer.bytes;
      else if (variable.has(Attribute.binding)) this.bind(variable);
    }
  }

  get standIns(): StandIn[] {
    return [...this.uniforms.standIns.values(), ...this.others];
  }

  bufferOf(bytes: Uint8Array): BufferView {
    const buffer = this.memory.allocate(bytes.length);
    buffer.bytes.set(bytes);
    return new BufferView(buffer);
  }

  /** The elements of an array of descriptors are all the same resource. */
  private bind(variable: Variable): void {
    let { type } = variable;
    let count = 1;
    for (; holdsDescriptors(type); type = type.element) count *= type.length ?? RUNTIME_LENGTH;
    const [set, binding] = [variable.get(Attribute.set), variable.get(Attribute.binding)];
    // A texture and a sampler may share a binding.
    const resource = { ...this.bindings.elements(set, binding)[0], ...this.resourceFor(variable, type) };
    this.bindings.bind(set, binding, ...new Array<Resource>(count).fill(resource));
  }

  private resourceFor(variable: Variable, type: Type): Resource {
    if (type.kind === "sampler") return { sampler: FILTERING_SAMPLER };
    if ("dim" in type) return this.imageFor(variable, type);
    const isReadOnly = variable.mode === Mode.ubo || variable.get(Attribute.access) & Access.non_writeable;
    if (isReadOnly) return { buffer: this.filled(variable, type) };
    this.note(variable, "a buffer of zeros");
    return { buffer: this.blank(type, this.frameSize ** 2) };
  }

  private imageFor(variable: Variable, type: ImageType): Resource {
    const format = this.formats.get(variable) ?? texelFormat("R32G32B32A32_SFLOAT");
    if (type.dim === Dim.buffer) {
      this.note(variable, "a buffer of zeros");
      const buffer = this.memory.allocate(format.bytes * this.frameSize ** 2);
      return { texelBuffer: new TexelBufferView(new BufferView(buffer), format) };
    }
    if (type.kind === "image" && !(variable.get(Attribute.access) & Access.non_writeable)) {
      this.note(variable, "an image of zeros");
      return { image: blankImage(this.memory, type, format, this.frameSize) };
    }
    const pattern = patternFor(variable.name);
    this.note(variable, pattern.description);
    const sampler = format.sampledType === "float" ? FILTERING_SAMPLER : DEFAULT_SAMPLER;
    return { image: patternedImage(this.memory, type, format, pattern), sampler };
  }

  private filled(variable: Variable, type: Type): BufferView {
    const isThisBlock = ({ descriptor }: BlockNames): boolean =>
      descriptor
        ? variable.has(Attribute.binding) &&
          descriptor.set === variable.get(Attribute.set) &&
          descriptor.binding === variable.get(Attribute.binding)
        : variable.mode === Mode.push_constant;
    const view = this.blank(type, RUNTIME_LENGTH);
    this.uniforms.write(view.buffer.view, 0, type, variable.name, this.blocks.find(isThisBlock));
    return view;
  }

  /** `length` is that of a runtime-sized array at its end. */
  private blank(type: Type, length: number): BufferView {
    const last = type.kind === "struct" ? type.members.at(-1)?.type : type;
    const tail = last?.kind === "array" && last.length === undefined ? length * strideOf(last) : 0;
    return new BufferView(this.memory.allocate(alignUp(sizeOf(type) + tail, 16)));
  }

  private note({ name }: Variable, value: string): void {
    this.others.push({ name, value, isUniform: false });
  }
}
