import { Attribute, Mode, Op, type Instr, type Shader, type Variable } from "@wavesmith/ir";
import { f32ToBits } from "@wavesmith/numerics";
import type { Triple } from "../../core/engine.ts";
import { EmulatorError } from "../../core/error.ts";
import type { Resource } from "../../resources/bindings.ts";
import { GpuBuffer, Memory } from "../../resources/memory.ts";
import type { LocatedScalar } from "../locations.ts";
import { descriptorCount } from "../steps/descriptors.ts";
import type { Cell, Environment } from "../wave.ts";
import { seededResource, seededSize, storageOf } from "./seeded-resources.ts";
import { SeededValues } from "./seeded-values.ts";

export interface SeedOptions {
  readonly seed: number;
  readonly original: Shader;
  readonly contents: Readonly<Record<string, ArrayLike<number>>>;
  readonly workgroups: Triple;
  readonly viewIndex: number;
  readonly helperWrites: boolean;
}

/** Memory that was handed out, and what it held then. */
interface Tracked {
  readonly buffer: GpuBuffer;
  readonly initial: Uint8Array;
}

const PAGE_SIZE = 256;
const PUSH_CONSTANT_SIZE = 256;
const MOST_DESCRIPTORS = 16;
/** Fragments fill rows of this many quads. */
const QUADS_IN_ROW = 4;

/** Makes up each resource when it is first used. Every address is mapped, and descriptor indices wrap. */
export class SeededEnvironment implements Environment {
  readonly workgroups: Triple;
  readonly pushConstants: DataView;
  readonly helpersWrite: boolean;
  private readonly options: SeedOptions;
  private readonly memory = new Memory();
  private readonly resources = new Map<string, Resource>();
  private readonly tracked = new Map<string, Tracked>();

  constructor(options: SeedOptions) {
    this.options = options;
    this.workgroups = options.workgroups;
    this.helpersWrite = options.helperWrites;
    const block = options.original.variables.find(({ mode }) => mode === Mode.push_constant);
    const buffer = this.memory.allocate(Math.max(PUSH_CONSTANT_SIZE, block ? seededSize(block.type) : 0));
    if (block) this.values("push constants").fill(buffer.view, block.type);
    else this.values("push constants").fillWords(buffer.view);
    this.pushConstants = this.track("push constants", buffer).buffer.view;
  }

  descriptor<Part extends keyof Resource>(
    part: Part,
    variable: Variable,
    element: number,
  ): NonNullable<Resource[Part]> {
    const binding = bindingName(variable);
    const count = variable.mode === Mode.counter ? 1 : descriptorCount(variable.type);
    const name =
      count === 1 ? binding : `${binding}[${element % (count === Infinity ? MOST_DESCRIPTORS : count)}]`;
    // An image and a sampler may be declared apart at one binding.
    const key = `${name} ${part}`;
    let resource = this.resources.get(key);
    if (!resource) {
      const aliases = this.options.original.variables.filter((other) => bindingName(other) === binding);
      const model = part === "buffer" ? (aliases[0] ?? variable) : variable;
      resource = seededResource(model, this.values(name), this.memory);
      this.resources.set(key, resource);
      const storage = storageOf(resource);
      if (storage && part !== "sampler") this.track(name, storage);
    }
    const found = resource[part];
    if (!found) throw new EmulatorError("bad-binding", `${variable.name} is no ${part}`);
    return found;
  }

  global(address: number, size: number): Cell {
    const at = address % PAGE_SIZE;
    if (at < 0 || at + size > PAGE_SIZE) {
      throw new EmulatorError(
        "unmapped-memory",
        `the address ${address} is negative, or not aligned to ${size} bytes`,
      );
    }
    const name = `global 0x${(address - at).toString(16)}`;
    let page = this.tracked.get(name);
    if (!page) {
      const buffer = new GpuBuffer(name, address - at, PAGE_SIZE);
      this.values(name).fillWords(buffer.view);
      page = this.track(name, buffer);
    }
    return { view: page.buffer.view, at };
  }

  systemValue({ op, info }: Instr, invocation: number, component: number): number {
    const values = this.values(info.name);
    const index = 4 * (info.divergence === "never" ? 0 : invocation) + component;
    const quad = invocation >> 2;
    switch (op) {
      case Op.load_view_index:
        return this.options.viewIndex;
      case Op.load_vertex_index:
        return invocation;
      case Op.load_frag_coord: {
        const x = 2 * (quad % QUADS_IN_ROW) + (invocation & 1);
        const y = 2 * Math.floor(quad / QUADS_IN_ROW) + ((invocation >> 1) & 1);
        return f32ToBits([x + 0.5, y + 0.5, values.below(16, index) / 16, 1][component]);
      }
      case Op.load_barycentric_coord:
      case Op.load_linear_barycentric_coord:
      case Op.load_point_coord:
      case Op.load_sample_position:
        return f32ToBits(values.below(16, index) / 16);
      default:
        return values.below(4, index);
    }
  }

  input({ location, type }: LocatedScalar, invocation: number): number {
    return this.values(location).number(type, invocation);
  }

  /** One lane of each quad is always live; each other is a helper one time in three. */
  beginsAsHelper(invocation: number): boolean {
    const live = this.values("live lane").below(4, invocation >> 2);
    return (invocation & 3) !== live && this.values("helper").below(3, invocation) === 0;
  }

  /** The words of all memory that the run has changed. */
  changedMemory(): Record<string, Uint32Array> {
    const changed = [...this.tracked].filter(([, { buffer, initial }]) =>
      initial.some((byte, at) => byte !== buffer.bytes[at]),
    );
    return Object.fromEntries(
      changed.map(([name, { buffer }]) => [name, new Uint32Array(buffer.bytes.buffer, 0, buffer.size >> 2)]),
    );
  }

  private values(name: string): SeededValues {
    return new SeededValues(this.options.seed, name);
  }

  private track(name: string, buffer: GpuBuffer): Tracked {
    const given = Object.hasOwn(this.options.contents, name) ? this.options.contents[name] : [];
    for (let index = 0; index < Math.min(given.length, buffer.size >> 2); index++) {
      buffer.view.setUint32(4 * index, given[index], true);
    }
    const tracked = { buffer, initial: buffer.bytes.slice() };
    this.tracked.set(name, tracked);
    return tracked;
  }
}

function bindingName(variable: Variable): string {
  const binding = variable.get(Attribute.binding);
  if (variable.mode === Mode.counter) return `counters ${binding}`;
  return variable.has(Attribute.binding) ? `${variable.get(Attribute.set)}:${binding}` : `@${variable.name}`;
}
