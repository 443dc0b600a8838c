# yaml-language-server: $schema=../../schemas/ir-rules.schema.json
# Ops that no instruction computes, as ops that one does. Products and sums are left apart, to be fused later.

group: lower-alu
rules:
  address-product: { match: "amul(x, y)", becomes: "imul(x, y)" }
  integer-sign: { match: "isign(x)", becomes: "imin(imax(x, -1), 1)" }
  medium-integer: { match: "i2imp(x)", becomes: "u2u16(x)" }
  medium-float: { match: "f2fmp(x)", becomes: "f2f16(x)" }

  float-difference: { match: "fsub(x, y)", becomes: "fadd(x, fneg(y))" }
  float-sign: { match: "fsign(x)", becomes: "bcsel(flt(0.0, x), 1.0, bcsel(flt(x, 0.0), -1.0, 0.0))" }
  unfused-multiply-add:
    doc: Hardware's own fmad flushes denormals. Fusing makes it again later, where the shader allows that.
    match: fmad(x, y, z)
    becomes: fadd(fmul(x, y), z)

  quotient: { match: "fdiv(x, y)", widths: [16, 32], becomes: "fmul(x, frcp(y))" }
  double-quotient:
    doc: >-
      Hardware gives a double's reciprocal with a float's precision, so it is refined, and then the quotient.
      Refining spoils zeros and infinities, where the rough quotient is already right.
    match: fdiv(x, y)
    widths: [64]
    let:
      estimate: frcp(y)
      inverse: ffma(estimate, ffma(fneg(y), estimate, 1.0), estimate)
      close: fmul(x, inverse)
      refined: ffma(ffma(fneg(y), close, x), inverse, close)
    becomes: bcsel(flt(0.0, fabs(refined)), refined, fmul(x, estimate))
  double-root:
    doc: >-
      Hardware's root of a double has a float's precision too. Each correction doubles the number of right bits.
      A tiny source is scaled up first, or the corrections would underflow.
    match: fsqrt(x)
    widths: [64]
    let:
      tiny: flt(x, 1.0e-200)
      scaled: ldexp(x, bcsel(tiny, 512, 0))
      estimate: frsq(scaled)
      slope: fmul(estimate, 0.5)
      rough: fmul(scaled, estimate)
      close: ffma(ffma(fneg(rough), rough, scaled), slope, rough)
      refined: ffma(ffma(fneg(close), close, scaled), slope, close)
    becomes: bcsel(ior(feq(x, 0.0), feq(x, inf)), x, ldexp(refined, bcsel(tiny, -256, 0)))
  "{op}-by-quotient":
    each: [{ op: fmod, round: ffloor }, { op: frem, round: ftrunc }]
    match: "{op}(x, y)"
    becomes: "fadd(x, fneg(fmul(y, {round}(fdiv(x, y)))))"

  blend-of-constants:
    doc: The far end must survive in the difference, which it does not if the near end is much larger.
    match: "flrp(#a, #b, t)"
    let: { lost: "fsub(fadd(fsub(#b, #a), #a), #b)" }
    where: ["fge(fmul(fabs(#b), 0.000001), fabs(lost))"]
    assumes: [reassociation]
    becomes: "fadd(fmul(t, fsub(#b, #a)), #a)"
  "blend-in-two-{name}":
    doc: Two multiply-adds, and still exact at both ends.
    each: [{ name: steps, option: fastFma }, { name: unfused-steps, option: fastMad }]
    match: flrp(x, y, t)
    when: ["{option}"]
    assumes: [reassociation, finite]
    becomes: fadd(fmul(y, t), fadd(x, fneg(fmul(x, t))))
  blend: { match: "flrp(x, y, t)", becomes: "fadd(fmul(x, fadd(1.0, fneg(t))), fmul(y, t))" }

  power:
    doc: With fmulz, a zero power of anything and any power of one are both one.
    match: fpow(x, y)
    widths: [32]
    unspecified: flt(x, 0.0)
    becomes: fexp2(fmulz(flog2(x), y))
  half-power:
    doc: The logarithm's error is scaled by the power, which is too much at 16 bits.
    match: fpow(x, y)
    widths: [16]
    becomes: f2f16(fpow(f2f32(x), f2f32(y)))
  "{op}-in-turns":
    each: [{ op: fsin }, { op: fcos }]
    match: "{op}(x)"
    becomes: "{op}_amd(fmul(x, 0.15915494309189535))"

  fused-dot-3:
    doc: Fusing at once makes half as many instructions on the way, where no other rule would have a use for the parts.
    match: fdot3(a, b, c, x, y, z)
    when: [fastFma]
    where: ["inot(may_regroup(a))", "inot(may_regroup(c))", "inot(may_regroup(x))", "inot(may_regroup(z))"]
    assumes: [contraction]
    becomes: ffma(c, z, ffma(b, y, fmul(a, x)))
  fused-dot-4:
    match: fdot4(a, b, c, d, x, y, z, w)
    when: [fastFma]
    where: ["inot(may_regroup(a))", "inot(may_regroup(d))", "inot(may_regroup(x))", "inot(may_regroup(w))"]
    assumes: [contraction]
    becomes: ffma(d, w, ffma(c, z, ffma(b, y, fmul(a, x))))
  dot-2: { match: "fdot2(a, b, x, y)", becomes: "fadd(fmul(a, x), fmul(b, y))" }
  dot-3: { match: "fdot3(a, b, c, x, y, z)", becomes: "fadd(fadd(fmul(a, x), fmul(b, y)), fmul(c, z))" }
  dot-4:
    match: fdot4(a, b, c, d, x, y, z, w)
    becomes: fadd(fadd(fadd(fmul(a, x), fmul(b, y)), fmul(c, z)), fmul(d, w))

  "zero-extend-truncated-{bits}":
    each: [{ bits: 8, mask: 255 }, { bits: 16, mask: 65535 }]
    match: "u2u32(u2u{bits}(x@32))"
    becomes: "iand(x, {mask})"
  "sign-extend-truncated-{bits}":
    each: [{ bits: 8 }, { bits: 16 }]
    match: "i2i32(u2u{bits}(x@32))"
    becomes: "ibfe(x, 0, {bits})"
