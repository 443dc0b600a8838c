import type { Block } from "../block.ts";
import { Op } from "../generated/enums.ts";
import type { Instr } from "../instr.ts";
import { copyList } from "../list.ts";
import { Shader, type Variable } from "../shader.ts";
import { Builder } from "./builder.ts";

/** Copies instructions to a builder's cursor, simplifying them as that builder does. */
export class Cloner {
  /** What stands for each original value. One with no entry stands for itself. */
  readonly values = new Map<Instr, Instr>();
  readonly variables = new Map<Variable, Variable>();
  private readonly builder: Builder;

  constructor(builder: Builder) {
    this.builder = builder;
  }

  value(original: Instr): Instr {
    const { shader } = this.builder;
    if (original.op === Op.const) return shader.constant(original.bits, original.low, original.high);
    if (original.op === Op.undef) return shader.undef(original.bits, original.components);
    if (original.op === Op.absent) return shader.absent;
    return this.values.get(original) ?? original;
  }

  /** Says what stands for a value from now on. */
  define(original: Instr, copy: Instr): void {
    this.values.set(original, copy);
  }

  /** Copies a block's instructions, but not the phis that open it. */
  block(block: Block): void {
    for (let instr = block.first; instr; instr = instr.next) this.instr(instr);
  }

  /** Copies one instruction. An if or a loop brings its bodies and its phis; a phi alone is skipped. */
  instr(original: Instr): void {
    if (original.op === Op.phi) return;
    this.builder.position = original.position;
    this.builder.exact = original.exact;
    if (original.op === Op.if) this.branch(original);
    else if (original.op === Op.loop) this.loop(original);
    else this.define(original, this.plain(original));
  }

  private plain(original: Instr): Instr {
    const { builder } = this;
    const { op, bits, components, attributes } = original;
    const sources = copyList(original.sources);
    for (let i = 0; i < sources.length; i++) sources[i] = this.value(sources[i]);
    if (original.info.kind === "alu") return builder.alu(op, sources);
    if (op === Op.vec) return builder.vec(sources);
    if (op === Op.extract) return builder.extract(sources[0], attributes[0]);
    if (op === Op.break) return builder.break();
    if (op === Op.deref_cast) return builder.derefCast(sources[0], attributes[0], original.type!);
    const variable = original.variable && (this.variables.get(original.variable) ?? original.variable);
    return builder.intrinsic(op, bits, components, sources, attributes.slice(), variable);
  }

  private branch(original: Instr): void {
    const copy = this.builder.beginIf(this.value(original.sources[0]));
    this.block(original.bodies[0]);
    this.builder.beginElse(copy);
    this.block(original.bodies[1]);
    this.builder.end(copy);
    this.exitPhis(original, copy, [0, 1]);
  }

  private loop(original: Instr): void {
    const body = original.bodies[0];
    const copy = this.builder.beginLoop();
    const phis = body.headerPhis().reverse();
    for (const phi of phis) {
      this.builder.position = phi.position;
      this.define(phi, this.builder.headerPhi(copy, this.value(phi.sources[0])));
    }
    this.block(body);
    for (const phi of phis) this.value(phi).setSource(1, this.value(phi.sources[1]));
    this.builder.end(copy);

    const positions = new Map(body.breaks.map((jump, position) => [this.value(jump), position]));
    const sourceOrder = copy.bodies[0].breaks.map((jump) => positions.get(jump)!);
    this.exitPhis(original, copy, sourceOrder);
  }

  private exitPhis(original: Instr, copy: Instr, sourceOrder: readonly number[]): void {
    for (const phi of original.exitPhis().reverse()) {
      const sources = sourceOrder.map((position) => this.value(phi.sources[position]));
      this.builder.position = phi.position;
      this.define(phi, this.builder.exitPhi(copy, sources, phi.bits, phi.components));
    }
  }
}

export function cloneShader(original: Shader): Shader {
  const shader = new Shader(original.stage, original.name);
  shader.workgroupSize = [...original.workgroupSize];
  original.attributes.forEach((value, attribute) => shader.attributes.set(attribute, value));
  const cloner = new Cloner(new Builder(shader, { raw: true }));
  for (const variable of original.variables) {
    const copy = shader.addVariable(variable.name, variable.mode, variable.type);
    variable.attributes.forEach((value, attribute) => copy.attributes.set(attribute, value));
    cloner.variables.set(variable, copy);
  }
  cloner.block(original.body);
  return shader;
}
