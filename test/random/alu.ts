/** ALU ops, picked from the table. */
import { ALL_OPS, Op, opInfo, type Builder, type Instr, type ValueInfo } from "@wavesmith/ir";
import { FREE, LOOSE, type Writer } from "./writer.ts";

export interface AluForm {
  readonly op: Op;
  /** The shared width, or 32 if the op has none. */
  readonly bits: number;
}

/** Every ALU op whose result is specified to the last bit, at each of its widths. */
export const EXACT_FORMS: readonly AluForm[] = ALL_OPS.flatMap((op) => {
  const { kind, approximate, widths } = opInfo(op);
  return kind === "alu" && !approximate
    ? (widths.length > 0 ? widths : [32]).map((bits) => ({ op, bits }))
    : [];
});

/** Moves an op's sources into the range where its result is specified. */
type Guard = (sources: Instr[], builder: Builder, writer: Writer) => Instr[];

const nonZeroDivisor: Guard = ([dividend, divisor], builder) => {
  if (divisor.isConstant && divisor.signedValue !== 0) return [dividend, divisor];
  const isZero = builder.ieq(divisor, builder.int(0, divisor.bits));
  return [dividend, builder.bcsel(isZero, builder.int(3, divisor.bits), divisor)];
};

function floatWithin(lowest: number, above: number): Guard {
  return ([value], builder) => {
    const bound = (limit: number): Instr =>
      builder.float(value.bits === 16 ? Math.max(limit, -65504) : limit, value.bits);
    const fits = builder.iand(builder.fge(value, bound(lowest)), builder.flt(value, bound(above)));
    return [builder.bcsel(fits, value, bound(1))];
  };
}

function masked(mask: number): Guard {
  return (sources, builder) => sources.map((source) => builder.iand(source, builder.int(mask, source.bits)));
}

const GUARDS: Partial<Record<Op, Guard>> = {
  [Op.idiv]: nonZeroDivisor,
  [Op.udiv]: nonZeroDivisor,
  [Op.irem]: nonZeroDivisor,
  [Op.umod]: nonZeroDivisor,
  [Op.imod]: nonZeroDivisor,
  [Op.f2i64]: floatWithin(-(2 ** 63), 2 ** 63),
  [Op.f2u64]: floatWithin(0, 2 ** 64),
  [Op.amul]: masked(0x7ff),
  // These two may or may not drop the bits that do not fit.
  [Op.i2imp]: masked(0x7fff),
  [Op.f2fmp]: ([value], builder) => [builder.f2f32(builder.f2f16(value))],
  [Op.pack_half_2x16_split]: (sources, _, writer) => sources.map((source) => writer.withoutNaN(source)),
};

/** The forms that a program's features allow. */
export function availableForms(writer: Writer): AluForm[] {
  const { integerWidths, floatWidths } = writer;
  return EXACT_FORMS.filter(({ op, bits: shared }) => {
    const { sources, result } = opInfo(op);
    const isAvailable = ({ base, bits = shared }: ValueInfo): boolean =>
      bits === 1 || (base === "float" ? floatWidths : integerWidths).some((width) => width === bits);
    const { lackedOps = [], lackedHalfOps = [] } = writer.dialect;
    const isLacked = lackedOps.includes(op) || (shared === 16 && lackedHalfOps.includes(op));
    return [...sources, result!].every(isAvailable) && !isLacked;
  });
}

export function writeAlu(writer: Writer, { op, bits: shared }: AluForm): void {
  const { builder, random } = writer;
  const { sources, result } = opInfo(op);
  const uniform = random.chance(0.3);
  const operands = sources.map(({ base, bits = shared }) =>
    base === "float" ? writer.float(bits, uniform) : writer.integer(bits, uniform),
  );
  const instrs = operands.map(({ instr }) => instr);
  const isExact = [...sources, result!].some(({ base }) => base === "float");
  builder.exact = isExact;
  const guard = writer.dialect.finiteOnlyOps?.includes(op) ? floatWithin(-(2 ** 127), Infinity) : GUARDS[op];
  const guarded = guard?.(instrs, builder, writer) ?? instrs;
  builder.exact = isExact;
  const instr = builder.alu(op, guarded);
  builder.exact = false;
  writer.define(
    instr,
    operands.every((operand) => operand.uniform),
    result!.base === "float" ? LOOSE : FREE,
  );
}
