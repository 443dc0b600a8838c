/** Gives each binding that the code uses its slots, and places the driver's constants. */
import { Attribute, CompileError, Dim, Mode, Op, withoutArrays } from "@wavesmith/ir";
import type { Instr, Shader, Variable } from "@wavesmith/ir";
import type { R600Binding, R600DriverConstant, R600Layout } from "@wavesmith/isa";
import { r600BindingOrder, r600DescriptorCount } from "@wavesmith/passes";

/** Two more than the cache has banks, since those two can still be fetched from. */
const CONSTANT_BUFFERS = 18;
const SAMPLERS = 18;
const RATS = 12;
const FIRST_RETURN_RESOURCE = 160;
export const VECTOR_BYTES = 16;

type Kind = R600Binding["kind"];
type Without<Union, Key extends string> = Union extends unknown ? Omit<Union, Key> : never;
export type DriverValue = Without<R600DriverConstant, "offset">;

/** The first slots of one binding. Variables that alias share them. */
export class Slots {
  readonly kind: Kind;
  readonly variable: Variable;
  count = 0;
  isWritten = false;
  /** The constant buffer, resource or sampler. */
  first = 0;
  rat = 0;
  returnResource = 0;

  constructor(kind: Kind, variable: Variable) {
    this.kind = kind;
    this.variable = variable;
  }
}

export class Bindings {
  pushConstantBuffer: number | undefined = undefined;
  driverBuffer = 0;
  writesMemory = false;
  private readonly shader: Shader;
  private readonly slots = new Map<string, Slots>();
  /** By a variable's id, doubled, and plus one for its sampler. */
  private readonly byVariable: (Slots | undefined)[] = [];
  private readonly driverOffsets = new Map<string, R600DriverConstant>();
  private driverBytes = 0;

  constructor(shader: Shader) {
    this.shader = shader;
  }

  /** Notes what an instruction reaches. All of them come before `assign`. */
  note(access: Instr): void {
    const { resourceSource, writes, resourceClass } = access.info;
    if (access.op === Op.load_push_constant) this.pushConstantBuffer = 0;
    if (!resourceClass) return;
    const { variable } = access.sources[resourceSource!];
    if (variable) this.of(variable).isWritten ||= writes;
    const sampler = resourceClass === "texture" ? access.source("sampler")?.variable : undefined;
    if (sampler) this.samplerOf(sampler);
    this.writesMemory ||= writes;
  }

  assign(colourTargets: number): void {
    const next = { buffers: 0, samplers: 0, resources: CONSTANT_BUFFERS };
    let rats = 0;
    for (const slots of this.ordered()) {
      const file =
        slots.kind === "uniform-buffer" ? "buffers" : slots.kind === "sampler" ? "samplers" : "resources";
      slots.first = next[file];
      next[file] += slots.count;
      if (!slots.isWritten) continue;
      slots.rat = colourTargets + rats;
      slots.returnResource = FIRST_RETURN_RESOURCE + rats;
      rats += slots.count;
    }
    if (this.pushConstantBuffer !== undefined) this.pushConstantBuffer = next.buffers++;
    const { buffers, samplers, resources } = next;
    this.driverBuffer = buffers;
    checkCount(buffers, CONSTANT_BUFFERS, "uniform and push constant buffers");
    checkCount(samplers, SAMPLERS, "samplers");
    checkCount(
      resources - CONSTANT_BUFFERS,
      FIRST_RETURN_RESOURCE - CONSTANT_BUFFERS,
      "textures, images and buffers",
    );
    checkCount(rats, RATS - colourTargets, "written buffers and images");
  }

  of(variable: Variable): Slots {
    return (this.byVariable[2 * variable.id] ??= this.find(kindOf(variable), variable));
  }

  samplerOf(variable: Variable): Slots {
    return (this.byVariable[2 * variable.id + 1] ??= this.find("sampler", variable));
  }

  /** The byte offset of a value in the driver's buffer. It takes `vectors` whole vectors. */
  driverOffset(value: DriverValue, vectors = 1): number {
    const key = Object.values(value).join();
    let constant = this.driverOffsets.get(key);
    if (!constant) {
      checkCount(this.driverBuffer + 1, CONSTANT_BUFFERS, "uniform, push constant and driver buffers");
      this.driverOffsets.set(key, (constant = { ...value, offset: this.driverBytes }));
      this.driverBytes += vectors * VECTOR_BYTES;
    }
    return constant.offset;
  }

  get layout(): R600Layout {
    const { pushConstantBuffer, driverBuffer, driverBytes } = this;
    const pushBytes = this.shader.get(Attribute.push_constant_size);
    const values = [...this.driverOffsets.values()];
    return {
      bindings: this.ordered().map(describe),
      ...(pushConstantBuffer !== undefined && {
        pushConstants: { constantBuffer: pushConstantBuffer, bytes: pushBytes },
      }),
      ...(driverBytes > 0 && {
        driverConstants: { constantBuffer: driverBuffer, bytes: driverBytes, values },
      }),
    };
  }

  private find(kind: Kind, variable: Variable): Slots {
    const key = `${variable.get(Attribute.set)} ${variable.get(Attribute.binding)} ${kind}`;
    const slots = this.slots.get(key) ?? new Slots(kind, variable);
    this.slots.set(key, slots);
    slots.count = Math.max(slots.count, r600DescriptorCount(variable));
    return slots;
  }

  private ordered(): Slots[] {
    return [...this.slots.values()].sort((left, right) => r600BindingOrder(left.variable, right.variable));
  }
}

function kindOf({ mode, type }: Variable): Kind {
  if (mode === Mode.ubo) return "uniform-buffer";
  const element = withoutArrays(type);
  if (!("dim" in element)) return "storage-buffer";
  const isStorage = element.kind === "image" && element.dim !== Dim.subpass;
  if (element.dim === Dim.buffer) return isStorage ? "storage-texel-buffer" : "texel-buffer";
  return isStorage ? "storage-image" : "texture";
}

function describe({ kind, variable, count, first, isWritten, rat, returnResource }: Slots): R600Binding {
  const place = { set: variable.get(Attribute.set), binding: variable.get(Attribute.binding), count };
  switch (kind) {
    case "uniform-buffer":
      return { ...place, kind, constantBuffer: first };
    case "sampler":
      return { ...place, kind, sampler: first };
    case "texture":
    case "texel-buffer":
      return { ...place, kind, resource: first };
    default:
      return { ...place, kind, resource: first, ...(isWritten && { rat, returnResource }) };
  }
}

export function checkCount(count: number, limit: number, what: string): void {
  if (count > limit) throw new CompileError("limit", `${count} ${what} are past the limit of ${limit}`);
}
