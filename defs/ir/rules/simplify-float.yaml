# yaml-language-server: $schema=../../schemas/ir-rules.schema.json
# Float arithmetic. A negation or a magnitude costs nothing as a source, so a difference is a sum.

group: simplify
rules:
  difference-as-sum: { match: "fsub(x, y)", becomes: "fadd(x, fneg(y))" }
  float-add-negative-zero: { match: "fadd(x, -0.0)", assumes: [no-flush], becomes: x }
  float-add-zero: { match: "fadd(x, 0)", assumes: [no-signed-zero, no-flush], becomes: x }
  cancel-self: { match: "fadd(x, fneg(x))", assumes: [finite], becomes: 0 }
  cancel-in-sum:
    match: "fadd(fadd(x, y), fneg(y))"
    assumes: [finite, no-signed-zero, reassociation, no-flush]
    becomes: x
  cancel-in-difference:
    match: "fadd(fadd(x, fneg(y)), y)"
    assumes: [finite, no-signed-zero, reassociation, no-flush]
    becomes: x
  float-times-one: { match: "fmul(x, 1)", assumes: [no-flush], becomes: x }
  float-times-minus-one: { match: "fmul(x, -1)", assumes: [no-flush], becomes: "fneg(x)" }
  float-times-zero: { match: "fmul(x, 0)", assumes: [finite, no-signed-zero], becomes: 0 }
  float-times-negative-zero: { match: "fmul(x, -0.0)", assumes: [finite, no-signed-zero], becomes: 0 }
  fadd-two-constants:
    doc: Large constants are left apart, as code adds and then subtracts one in order to round.
    match: "fadd(fadd(x, #a), #b)"
    where: ["flt(fmax(fabs(#a), fabs(#b)), 1024)"]
    assumes: [reassociation]
    becomes: "fadd(x, fadd(#a, #b))"
  negated-sum-and-constant:
    match: "fadd(fneg(fadd(x, #a)), #b)"
    where: ["flt(fmax(fabs(#a), fabs(#b)), 1024)"]
    assumes: [reassociation, no-signed-zero]
    becomes: "fadd(fneg(x), fadd(#b, fneg(#a)))"
  fmul-two-constants:
    doc: The two must not overflow or vanish together where they would not one by one.
    match: "fmul(fmul(x, #a), #b)"
    let: { product: "fmul(#a, #b)" }
    where: ["flt(fabs(product), inf)", "flt(frcp(fabs(fmul(product, 0.25))), inf)"]
    assumes: [reassociation]
    becomes: "fmul(x, product)"
  negation-times-constant: { match: "fmul(fneg(x), #a)", becomes: "fmul(x, fneg(#a))" }
  product-of-negations: { match: "fmul(fneg(x), fneg(y))", becomes: "fmul(x, y)" }
  square-of-magnitude: { match: "fmul(fabs(x), fabs(x))", becomes: "fmul(x, x)" }
  product-of-booleans: { match: "fmul(b2f32(x), b2f32(y))", becomes: "b2f32(iand(x, y))" }
  fused-times-zero: { match: "ffma(x, 0, z)", assumes: [finite, no-signed-zero, no-flush], becomes: z }
  fused-times-one: { match: "ffma(x, 1, z)", becomes: "fadd(x, z)" }
  fused-plus-zero: { match: "ffma(x, y, 0)", assumes: [no-signed-zero], becomes: "fmul(x, y)" }
  fused-constant-product: { match: "ffma(#a, #b, z)", assumes: [contraction], becomes: "fadd(z, fmul(#a, #b))" }

  float-negate-twice: { match: "fneg(fneg(x))", becomes: x }
  float-magnitude-of-negation: { match: "fabs(fneg(x))", becomes: "fabs(x)" }
  float-magnitude-twice: { match: "fabs(fabs(x))", becomes: "fabs(x)" }
  magnitude-of-positive: { match: "fabs(x)", where: ["not_negative(x)"], assumes: [no-signed-zero], becomes: x }
  saturate-fraction: { match: "fsat(x)", where: ["at_most_one(x)"], assumes: [no-signed-zero], becomes: x }
  saturate-after-maximum: { match: "fsat(fmax(x, #a))", where: ["fge(0, #a)"], assumes: [no-signed-zero], becomes: "fsat(x)" }
  "{op}-with-itself": { each: [{ op: fmin }, { op: fmax }], match: "{op}(x, x)", assumes: [no-flush], becomes: x }
  "{op}-once-more": { each: [{ op: fmin }, { op: fmax }], match: "{op}({op}(x, y), y)", becomes: "{op}(x, y)" }
  "{op}-of-constants":
    each: [{ op: fmin }, { op: fmax }]
    match: "{op}({op}(x, #a), #b)"
    becomes: "{op}(x, {op}(#a, #b))"
  maximum-with-negation: { match: "fmax(x, fneg(x))", assumes: [no-flush], becomes: "fabs(x)" }
  maximum-of-fraction: { match: "fmax(x, 0)", where: ["at_most_one(x)"], assumes: [no-signed-zero], becomes: x }
  minimum-of-fraction: { match: "fmin(x, 1)", where: ["at_most_one(x)"], assumes: [no-flush], becomes: x }
  "{op}-of-integer":
    each: [{ op: ffloor }, { op: fceil }, { op: ftrunc }, { op: fround_even }]
    match: "{op}(x)"
    where: ["integral(x)"]
    becomes: x

  divide-by-constant:
    match: "fdiv(x, #a)"
    where: ["flt(fabs(frcp(#a)), inf)", "flt(fabs(fmul(#a, 4)), inf)"]
    becomes: "fmul(x, frcp(#a))"
  divide-one: { match: "fdiv(1, x)", widths: [16, 32], becomes: "frcp(x)" }
  reciprocal-twice: { match: "frcp(frcp(x))", assumes: [reassociation, no-flush], becomes: x }
  reciprocal-of-root: { match: "frcp(fsqrt(x))", assumes: [contraction], becomes: "frsq(x)" }
  reciprocal-of-inverse-root: { match: "frcp(frsq(x))", assumes: [contraction], becomes: "fsqrt(x)" }
  exponent-of-logarithm: { match: "fexp2(flog2(x))", assumes: [finite, reassociation, no-flush], becomes: x }
  logarithm-of-exponent: { match: "flog2(fexp2(x))", assumes: [finite, reassociation, no-flush], becomes: x }
  power-zero: { match: "fpow(x, 0)", assumes: [finite], becomes: 1 }
  power-one: { match: "fpow(x, 1)", assumes: [no-flush], becomes: x }
  power-two: { match: "fpow(x, 2)", assumes: [contraction], becomes: "fmul(x, x)" }
  power-three: { match: "fpow(x, 3)", assumes: [contraction], becomes: "fmul(fmul(x, x), x)" }
  power-four: { match: "fpow(x, 4)", let: { square: "fmul(x, x)" }, assumes: [contraction], becomes: "fmul(square, square)" }
  power-five:
    match: "fpow(x, 5)"
    let: { square: "fmul(x, x)" }
    assumes: [contraction]
    becomes: "fmul(fmul(square, square), x)"
  power-six:
    match: "fpow(x, 6)"
    let: { cube: "fmul(fmul(x, x), x)" }
    assumes: [contraction]
    becomes: "fmul(cube, cube)"
  power-eight:
    match: "fpow(x, 8)"
    let: { square: "fmul(x, x)", fourth: "fmul(square, square)" }
    assumes: [contraction]
    becomes: "fmul(fourth, fourth)"
  power-half: { match: "fpow(x, 0.5)", assumes: [finite, no-signed-zero], becomes: "fsqrt(x)" }
  power-of-two: { match: "fpow(2, x)", assumes: [contraction], becomes: "fexp2(x)" }
  blend-at-start: { match: "flrp(x, y, 0)", assumes: [finite, no-signed-zero, no-flush], becomes: x }
  blend-at-end: { match: "flrp(x, y, 1)", assumes: [finite, no-signed-zero, no-flush], becomes: y }
  blend-equals: { match: "flrp(x, x, t)", assumes: [finite, reassociation, no-flush], becomes: x }
  blend-from-zero: { match: "flrp(0, y, t)", assumes: [finite, no-signed-zero], becomes: "fmul(y, t)" }
  blend-by-boolean:
    match: "flrp(x, y, b2f32(c))"
    assumes: [finite, no-signed-zero, no-flush]
    becomes: "bcsel(c, y, x)"

  dot-with-point: { match: "fdot4(a, b, c, d, x, y, z, 1)", assumes: [no-flush], becomes: "fadd(fdot3(a, b, c, x, y, z), d)" }
  dot-of-point: { match: "fdot4(a, b, c, 1, x, y, z, w)", assumes: [no-flush], becomes: "fadd(fdot3(a, b, c, x, y, z), w)" }
  dot-with-direction:
    match: fdot4(a, b, c, d, x, y, z, 0)
    assumes: [finite, no-signed-zero]
    becomes: fdot3(a, b, c, x, y, z)
  dot-of-direction:
    match: fdot4(a, b, c, 0, x, y, z, w)
    assumes: [finite, no-signed-zero]
    becomes: fdot3(a, b, c, x, y, z)
