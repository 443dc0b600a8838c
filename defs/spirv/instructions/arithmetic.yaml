# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# Operations on each component of their operands a, b, c and d.

helpers: [word, insertField, extractSigned, extractUnsigned]

instructions:
  SNegate: { code: 126, operands: 1, each: ineg(a) }
  IAdd: { code: 128, operands: 2, each: "iadd(a, b)" }
  ISub: { code: 130, operands: 2, each: "isub(a, b)" }
  IMul: { code: 132, operands: 2, each: "imul(a, b)" }
  UDiv: { code: 134, operands: 2, each: "udiv(a, b)" }
  SDiv: { code: 135, operands: 2, each: "idiv(a, b)" }
  UMod: { code: 137, operands: 2, each: "umod(a, b)" }
  SRem: { code: 138, operands: 2, each: "irem(a, b)" }
  SMod: { code: 139, operands: 2, each: "imod(a, b)" }
  IAddCarry: { code: 149, operands: 2, each: "iadd(a, b)", second: "uadd_carry(a, b)" }
  ISubBorrow: { code: 150, operands: 2, each: "isub(a, b)", second: "usub_borrow(a, b)" }
  UMulExtended: { code: 151, operands: 2, each: "imul(a, b)", second: "umul_high(a, b)" }
  SMulExtended: { code: 152, operands: 2, each: "imul(a, b)", second: "imul_high(a, b)" }

  FNegate: { code: 127, operands: 1, each: fneg(a) }
  FAdd: { code: 129, operands: 2, each: "fadd(a, b)" }
  FSub: { code: 131, operands: 2, each: "fsub(a, b)" }
  FMul: { code: 133, operands: 2, each: "fmul(a, b)" }
  FDiv: { code: 136, operands: 2, each: "fdiv(a, b)" }
  FRem: { code: 140, operands: 2, each: "frem(a, b)" }
  FMod: { code: 141, operands: 2, each: "fmod(a, b)" }
  VectorTimesScalar: { code: 142, operands: 2, each: "fmul(a, b)" }
  MatrixTimesScalar: { code: 143, operands: 2, each: "fmul(a, b)" }

  ShiftRightLogical: { code: 194, operands: 2, each: "ushr(a, word(b))" }
  ShiftRightArithmetic: { code: 195, operands: 2, each: "ishr(a, word(b))" }
  ShiftLeftLogical: { code: 196, operands: 2, each: "ishl(a, word(b))" }
  BitwiseOr: { code: 197, operands: 2, each: "ior(a, b)" }
  BitwiseXor: { code: 198, operands: 2, each: "ixor(a, b)" }
  BitwiseAnd: { code: 199, operands: 2, each: "iand(a, b)" }
  Not: { code: 200, operands: 1, each: inot(a) }
  BitFieldInsert: { code: 201, operands: 4, each: "insertField(a, b, word(c), word(d))" }
  BitFieldSExtract: { code: 202, operands: 3, each: "extractSigned(a, word(b), word(c))" }
  BitFieldUExtract: { code: 203, operands: 3, each: "extractUnsigned(a, word(b), word(c))" }
  BitReverse: { code: 204, operands: 1, each: bitfield_reverse(a) }
  BitCount: { code: 205, operands: 1, each: u2u(bit_count(a)) }

  LogicalEqual: { code: 164, operands: 2, each: "ieq(a, b)" }
  LogicalNotEqual: { code: 165, operands: 2, each: "ine(a, b)" }
  LogicalOr: { code: 166, operands: 2, each: "ior(a, b)" }
  LogicalAnd: { code: 167, operands: 2, each: "iand(a, b)" }
  LogicalNot: { code: 168, operands: 1, each: inot(a) }
  Select: { code: 169, operands: 3, read: select, each: "bcsel(a, b, c)" }
  Any: { code: 154, operands: 1, read: combineComponents, op: ior }
  All: { code: 155, operands: 1, read: combineComponents, op: iand }

  IEqual: { code: 170, operands: 2, each: "ieq(a, b)" }
  INotEqual: { code: 171, operands: 2, each: "ine(a, b)" }
  UGreaterThan: { code: 172, operands: 2, each: "ult(b, a)" }
  SGreaterThan: { code: 173, operands: 2, each: "ilt(b, a)" }
  UGreaterThanEqual: { code: 174, operands: 2, each: "uge(a, b)" }
  SGreaterThanEqual: { code: 175, operands: 2, each: "ige(a, b)" }
  ULessThan: { code: 176, operands: 2, each: "ult(a, b)" }
  SLessThan: { code: 177, operands: 2, each: "ilt(a, b)" }
  ULessThanEqual: { code: 178, operands: 2, each: "uge(b, a)" }
  SLessThanEqual: { code: 179, operands: 2, each: "ige(b, a)" }
  FOrdEqual: { code: 180, operands: 2, each: "feq(a, b)" }
  FUnordNotEqual: { code: 183, operands: 2, each: "fneu(a, b)" }
  FOrdLessThan: { code: 184, operands: 2, each: "flt(a, b)" }
  FOrdGreaterThan: { code: 186, operands: 2, each: "flt(b, a)" }
  FOrdLessThanEqual: { code: 188, operands: 2, each: "fge(b, a)" }
  FOrdGreaterThanEqual: { code: 190, operands: 2, each: "fge(a, b)" }
  # These are written for the sake of NaN or infinity, so no rule may assume that there is none.
  FOrdNotEqual: { code: 182, operands: 2, each: "ior(flt(a, b), flt(b, a))", exact: true }
  FUnordEqual: { code: 181, operands: 2, each: "inot(ior(flt(a, b), flt(b, a)))", exact: true }
  FUnordLessThan: { code: 185, operands: 2, each: "inot(fge(a, b))", exact: true }
  FUnordGreaterThan: { code: 187, operands: 2, each: "inot(fge(b, a))", exact: true }
  FUnordLessThanEqual: { code: 189, operands: 2, each: "inot(flt(b, a))", exact: true }
  FUnordGreaterThanEqual: { code: 191, operands: 2, each: "inot(flt(a, b))", exact: true }
  IsNan: { code: 156, operands: 1, each: "fneu(a, a)", exact: true }
  IsInf: { code: 157, operands: 1, each: "feq(fabs(a), 1.0e999)", exact: true }

  ConvertFToU: { code: 109, operands: 1, each: f2u(a) }
  ConvertFToS: { code: 110, operands: 1, each: f2i(a) }
  ConvertSToF: { code: 111, operands: 1, each: i2f(a) }
  ConvertUToF: { code: 112, operands: 1, each: u2f(a) }
  UConvert: { code: 113, operands: 1, each: u2u(a) }
  SConvert: { code: 114, operands: 1, each: i2i(a) }
  FConvert: { code: 115, operands: 1, each: f2f(a), read: convertFloat }
  ConvertPtrToU: { code: 117, operands: 1, each: u2u(a) }
  ConvertUToPtr: { code: 120, operands: 1, each: u2u(a) }
  Bitcast: { code: 124, operands: 1, read: bitcast }
  # What is too small for a normal half float becomes a zero of its own sign.
  QuantizeToF16:
    code: 116
    operands: 1
    each: bcsel(flt(fabs(a), 0.00006103515625), iand(a, 0x80000000), f2f32(f2f16(a)))
    exact: true

  DPdx: { code: 207, operands: 1, each: ddx(a), stage: fragment }
  DPdy: { code: 208, operands: 1, each: ddy(a), stage: fragment }
  Fwidth: { code: 209, operands: 1, each: "fadd(fabs(ddx(a)), fabs(ddy(a)))", stage: fragment }
  DPdxFine: { code: 210, operands: 1, each: ddx_fine(a), stage: fragment }
  DPdyFine: { code: 211, operands: 1, each: ddy_fine(a), stage: fragment }
  FwidthFine: { code: 212, operands: 1, each: "fadd(fabs(ddx_fine(a)), fabs(ddy_fine(a)))", stage: fragment }
  DPdxCoarse: { code: 213, operands: 1, each: ddx_coarse(a), stage: fragment }
  DPdyCoarse: { code: 214, operands: 1, each: ddy_coarse(a), stage: fragment }
  FwidthCoarse:
    code: 215
    operands: 1
    each: fadd(fabs(ddx_coarse(a)), fabs(ddy_coarse(a)))
    stage: fragment
