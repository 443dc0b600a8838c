# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# The built-in functions of GLSL, each within the error that Vulkan allows.

set: GLSL.std.450
helpers: [exponent, atan, atan2, acos, inverseRoot, fractionalPart]

instructions:
  Round: { code: 1, operands: 1, each: fround_even(a) }
  RoundEven: { code: 2, operands: 1, each: fround_even(a) }
  Trunc: { code: 3, operands: 1, each: ftrunc(a) }
  Floor: { code: 8, operands: 1, each: ffloor(a) }
  Ceil: { code: 9, operands: 1, each: fceil(a) }
  Fract: { code: 10, operands: 1, each: ffract(a) }
  FAbs: { code: 4, operands: 1, each: fabs(a) }
  SAbs: { code: 5, operands: 1, each: iabs(a) }
  FSign: { code: 6, operands: 1, each: fsign(a) }
  SSign: { code: 7, operands: 1, each: isign(a) }
  FMin: { code: 37, operands: 2, each: "fmin(a, b)" }
  UMin: { code: 38, operands: 2, each: "umin(a, b)" }
  SMin: { code: 39, operands: 2, each: "imin(a, b)" }
  NMin: { code: 79, operands: 2, each: "fmin(a, b)", exact: true }
  FMax: { code: 40, operands: 2, each: "fmax(a, b)" }
  UMax: { code: 41, operands: 2, each: "umax(a, b)" }
  SMax: { code: 42, operands: 2, each: "imax(a, b)" }
  NMax: { code: 80, operands: 2, each: "fmax(a, b)", exact: true }
  FClamp: { code: 43, operands: 3, each: "fmin(fmax(a, b), c)" }
  UClamp: { code: 44, operands: 3, each: "umin(umax(a, b), c)" }
  SClamp: { code: 45, operands: 3, each: "imin(imax(a, b), c)" }
  NClamp: { code: 81, operands: 3, each: "fmin(fmax(a, b), c)", exact: true }
  FMix: { code: 46, operands: 3, each: "flrp(a, b, c)" }
  Step: { code: 48, operands: 2, each: "b2f(inot(flt(b, a)))" }
  SmoothStep:
    code: 49
    operands: 3
    where: { t: "fsat(fdiv(fsub(c, a), fsub(b, a)))" }
    each: fmul(fmul(t, t), fadd(fmul(t, -2.0), 3.0))
  Fma: { code: 50, operands: 3, each: "ffma(a, b, c)" }
  Ldexp: { code: 53, operands: 2, each: "ldexp(a, exponent(b))" }
  Modf: { code: 35, operands: 2, each: fractionalPart(a), second: ftrunc(a), writes: 1 }
  ModfStruct: { code: 36, operands: 1, each: fractionalPart(a), second: ftrunc(a) }
  Frexp: { code: 51, operands: 2, each: frexp_sig(a), second: i2i(frexp_exp(a)), writes: 1 }
  FrexpStruct: { code: 52, operands: 1, each: frexp_sig(a), second: i2i(frexp_exp(a)) }
  FindILsb: { code: 73, operands: 1, each: i2i(find_lsb(a)) }
  FindSMsb: { code: 74, operands: 1, each: i2i(ifind_msb(a)) }
  FindUMsb: { code: 75, operands: 1, each: i2i(ufind_msb(a)) }

  Sqrt: { code: 31, operands: 1, each: fsqrt(a) }
  InverseSqrt: { code: 32, operands: 1, each: inverseRoot(a) }
  Pow: { code: 26, operands: 2, each: "fpow(a, b)" }
  Exp2: { code: 29, operands: 1, each: fexp2(a) }
  Log2: { code: 30, operands: 1, each: flog2(a) }
  Exp: { code: 27, operands: 1, each: "fexp2(fmul(a, 1.4426950408889634))", widened: true }
  Log: { code: 28, operands: 1, each: "fmul(flog2(a), 0.6931471805599453)", widened: true }
  Radians: { code: 11, operands: 1, each: "fmul(a, 0.017453292519943295)" }
  Degrees: { code: 12, operands: 1, each: "fmul(a, 57.29577951308232)" }
  Sin: { code: 13, operands: 1, each: fsin(a) }
  Cos: { code: 14, operands: 1, each: fcos(a) }
  Tan: { code: 15, operands: 1, each: "fdiv(fsin(a), fcos(a))" }
  Asin: { code: 16, operands: 1, each: "atan2(a, fsqrt(fmul(fsub(1.0, a), fadd(1.0, a))))", widened: true }
  Acos: { code: 17, operands: 1, each: acos(a), widened: true }
  Atan: { code: 18, operands: 1, each: atan(a), widened: true }
  Atan2: { code: 25, operands: 2, each: "atan2(a, b)", widened: true }
  Sinh:
    code: 19
    operands: 1
    where: { x: "fmul(a, 1.4426950408889634)" }
    each: fmul(fsub(fexp2(x), fexp2(fneg(x))), 0.5)
    widened: true
  Cosh:
    code: 20
    operands: 1
    where: { x: "fmul(a, 1.4426950408889634)" }
    each: fmul(fadd(fexp2(x), fexp2(fneg(x))), 0.5)
    widened: true
  # Past 10 the result is 1 to the last bit, and the power would overflow. A minimum would drop a NaN.
  Tanh:
    code: 21
    operands: 1
    where: { power: "fexp2(fmul(bcsel(flt(10.0, a), 10.0, a), 2.8853900817779268))" }
    each: fdiv(fadd(power, -1.0), fadd(power, 1.0))
    exact: true
    widened: true
  Asinh:
    code: 22
    operands: 1
    where: { sum: "fadd(fabs(a), fsqrt(fadd(fmul(a, a), 1.0)))" }
    each: fmul(fmul(flog2(sum), 0.6931471805599453), fsign(a))
    widened: true
  Acosh:
    code: 23
    operands: 1
    each: fmul(flog2(fadd(a, fsqrt(fadd(fmul(a, a), -1.0)))), 0.6931471805599453)
    widened: true
  Atanh:
    code: 24
    operands: 1
    each: fmul(flog2(fdiv(fadd(1.0, a), fsub(1.0, a))), 0.34657359027997264)
    widened: true

  Length: { code: 66, operands: 1, read: length, cost: 2 }
  Distance: { code: 67, operands: 2, read: distance, cost: 4 }
  Cross: { code: 68, operands: 2, read: cross, cost: 3 }
  Normalize: { code: 69, operands: 1, read: normalize, cost: 2 }
  FaceForward: { code: 70, operands: 3, read: faceForward, cost: 3 }
  Reflect: { code: 71, operands: 2, read: reflect, cost: 3 }
  Refract: { code: 72, operands: 3, read: refract, cost: 7 }
  Determinant: { code: 33, operands: 1, read: determinant, cost: 30 }
  MatrixInverse: { code: 34, operands: 1, read: inverse, cost: 7 }

  # To pack, `each` gives a component's field. To unpack, it reads the field of word a at offset b.
  PackSnorm4x8:
    code: 54
    operands: 1
    read: pack
    each: iand(f2i32(fround_even(fmul(fmin(fmax(a, -1.0), 1.0), 127.0))), 0xff)
  PackUnorm4x8: { code: 55, operands: 1, read: pack, each: "f2u32(fround_even(fmul(fsat(a), 255.0)))" }
  PackSnorm2x16:
    code: 56
    operands: 1
    read: pack
    each: iand(f2i32(fround_even(fmul(fmin(fmax(a, -1.0), 1.0), 32767.0))), 0xffff)
  PackUnorm2x16: { code: 57, operands: 1, read: pack, each: "f2u32(fround_even(fmul(fsat(a), 65535.0)))" }
  UnpackSnorm4x8:
    code: 63
    operands: 1
    read: unpack
    each: fmax(fdiv(i2f32(ibfe(a, b, 8)), 127.0), -1.0)
  UnpackUnorm4x8: { code: 64, operands: 1, read: unpack, each: "fdiv(u2f32(ubfe(a, b, 8)), 255.0)" }
  UnpackSnorm2x16:
    code: 60
    operands: 1
    read: unpack
    each: fmax(fdiv(i2f32(ibfe(a, b, 16)), 32767.0), -1.0)
  UnpackUnorm2x16: { code: 61, operands: 1, read: unpack, each: "fdiv(u2f32(ubfe(a, b, 16)), 65535.0)" }
  PackHalf2x16: { code: 58, operands: 1, read: packHalves }
  UnpackHalf2x16: { code: 62, operands: 1, read: unpackHalves }
  PackDouble2x32: { code: 59, operands: 1, read: bitcast }
  UnpackDouble2x32: { code: 65, operands: 1, read: bitcast }

  InterpolateAtCentroid:
    code: 76
    operands: 1
    read: interpolate
    op: interpolate_at_centroid
    stage: fragment
  InterpolateAtSample:
    code: 77
    operands: 2
    read: interpolate
    op: interpolate_at_sample
    stage: fragment
  InterpolateAtOffset:
    code: 78
    operands: 2
    read: interpolate
    op: interpolate_at_offset
    stage: fragment
