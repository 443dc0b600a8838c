/** What only a fragment shader does: varyings, textures, derivatives, and ways to drop a lane. */
import {
  Attribute,
  DataType,
  Dim,
  Interpolation,
  Mode,
  numericType,
  Op,
  type ImageType,
  type Instr,
} from "@wavesmith/ir";
import type { Statement } from "./control-flow.ts";
import { FLAT_SLOT, SMOOTH_SLOT, TEXTURE } from "./frame.ts";
import { FREE, LOOSE, type Writer } from "./writer.ts";

const TEXTURE_TYPE: ImageType = { kind: "combined", dim: Dim["2d"], arrayed: false, multisampled: false };

export function fragmentStatements(writer: Writer): Statement[] {
  const effects = new FragmentEffects(writer);
  const statements: [isOn: boolean, ...Statement][] = [
    [writer.has("varyings"), 6, () => effects.varying()],
    [writer.has("textures"), 6, () => effects.sample()],
    [writer.has("derivatives"), 12, () => effects.derivative()],
    [writer.has("demote"), 3, () => effects.demote()],
    [writer.has("discard"), 3, () => effects.discard()],
  ];
  return statements.filter(([isOn]) => isOn).map(([, weight, write]) => [weight, write]);
}

class FragmentEffects {
  private readonly writer: Writer;
  private mayHaveDiscarded = false;

  constructor(writer: Writer) {
    this.writer = writer;
  }

  varying(): void {
    const { writer } = this;
    const { builder, random } = writer;
    const isFlat = random.chance(0.3);
    const type = numericType(isFlat ? "uint" : "float", 32, 4);
    const input = writer.variable(isFlat ? "flat" : "smooth", Mode.input, type);
    input.set(Attribute.slot, isFlat ? FLAT_SLOT : SMOOTH_SLOT);
    input.set(Attribute.interpolation, isFlat ? Interpolation.flat : Interpolation.smooth);
    const value = builder.extract(builder.loadDeref(32, 4, builder.derefVar(input)), random.below(4));
    writer.define(value, isFlat, FREE, !isFlat);
  }

  sample(): void {
    const { writer } = this;
    const { builder, random } = writer;
    const variable = writer.variable("texture", Mode.uniform, TEXTURE_TYPE);
    variable.set(Attribute.binding, TEXTURE.binding);
    const texture = builder.derefVar(variable);
    const center = (): Instr =>
      builder.fadd(this.smallFloat(random.pick([4, TEXTURE.side])), builder.float(0.5));
    const coord = builder.vec([0, 1].map(() => builder.fmul(center(), builder.float(1 / TEXTURE.side))));
    const operands = { texture, sampler: texture, coord, dim: Dim["2d"], dataType: DataType.float };
    const texel =
      this.quadIsWhole && random.chance(0.8)
        ? builder.texSample(32, 4, operands)
        : builder.texSampleLod(32, 4, { ...operands, lod: this.smallFloat(TEXTURE.levels) });
    for (const part of builder.split(texel)) if (random.chance(0.5)) writer.define(part, false, FREE, true);
  }

  derivative(): void {
    const { writer } = this;
    const { builder, random } = writer;
    if (!this.quadIsWhole) return;
    const ops = [Op.ddx_fine, Op.ddy_fine, Op.ddx_coarse, Op.ddy_coarse].filter(
      (op) => !writer.dialect.lackedOps?.includes(op),
    );
    const value = writer.has("floats") && random.chance(0.5) ? writer.float(32).instr : this.smallFloat(256);
    writer.define(builder.intrinsic(random.pick(ops), 32, 1, [value], []), false, LOOSE);
  }

  demote(): void {
    const { writer } = this;
    const { builder } = writer;
    if (writer.random.chance(0.3)) writer.define(builder.isHelperInvocation(), false);
    else this.inSomeLanes(() => builder.demote());
  }

  /** Derivatives are not specified after a discard, and in a loop the ones before it come after it too. */
  discard(): void {
    const { writer } = this;
    const { builder, shader } = writer;
    if (writer.has("derivatives") && builder.block !== shader.body) return;
    this.mayHaveDiscarded = true;
    this.inSomeLanes(() => builder.terminate());
  }

  private get quadIsWhole(): boolean {
    return this.writer.has("derivatives") && this.writer.converged && !this.mayHaveDiscarded;
  }

  /** A whole number below `bound`. */
  private smallFloat(bound: number): Instr {
    return this.writer.builder.u2f32(this.writer.index(bound).instr);
  }

  /** Few enough that most lanes live to report. */
  private inSomeLanes(effect: () => Instr): void {
    const { writer } = this;
    const { builder, random } = writer;
    const mixed = builder.iadd(writer.integer(32).instr, writer.stage.lane);
    const branch = builder.beginIf(
      builder.ieq(builder.iand(mixed, builder.int(random.pick([7, 0x13, 0x66]))), builder.int(2)),
    );
    writer.optional(effect());
    builder.end(branch);
  }
}
