# yaml-language-server: $schema=../../schemas/ir-rules.schema.json
# Rewrites that pay only when a value has no other use, or that make ops which the builder must not.

group: optimise
rules:
  clamp-from-below-first: { match: "fmin(fmax(x, 0), 1)", assumes: [no-signed-zero], becomes: "fsat(x)" }
  clamp-from-above-first: { match: "fmax(fmin(x, 1), 0)", assumes: [finite, no-signed-zero], becomes: "fsat(x)" }
  clamp-positive:
    match: "fmin(x, 1)"
    where: ["not_negative(x)"]
    assumes: [finite, no-signed-zero]
    becomes: "fsat(x)"

  constant-out-of-sum:
    match: "iadd(iadd:once(x, #a), y)"
    where: ["inot(is_constant(y))"]
    becomes: "iadd(iadd(x, y), #a)"
  constant-out-of-minuend: { match: "isub(iadd:once(x, #a), y)", becomes: "iadd(isub(x, y), #a)" }
  constant-out-of-subtrahend: { match: "isub(x, iadd:once(y, #a))", becomes: "isub(isub(x, y), #a)" }
  "constant-out-of-{op}":
    each: [{ op: ishl }, { op: imul }]
    match: "{op}(iadd:once(x, #a), #b)"
    becomes: "iadd({op}(x, #b), {op}(#a, #b))"
  common-integer-factor: { match: "iadd(imul:once(x, y), imul:once(x, z))", becomes: "imul(x, iadd(y, z))" }
  common-mask: { match: "ior(iand:once(x, y), iand:once(x, z))", becomes: "iand(x, ior(y, z))" }
  "{op}-of-complements":
    each: [{ op: iand, dual: ior }, { op: ior, dual: iand }]
    match: "{op}(inot:once(x), inot:once(y))"
    becomes: "inot({dual}(x, y))"
  both-zero: { match: "iand(ieq:once(x@32, 0), ieq:once(y@32, 0))", becomes: "ieq(ior(x, y), 0)" }
  either-not-zero: { match: "ior(ine:once(x@32, 0), ine:once(y@32, 0))", becomes: "ine(ior(x, y), 0)" }
  "{join}-of-{compare}-with-one-limit":
    each:
      - { join: iand, compare: ilt, pick: imax }
      - { join: ior, compare: ilt, pick: imin }
      - { join: iand, compare: ige, pick: imin }
      - { join: ior, compare: ige, pick: imax }
      - { join: iand, compare: ult, pick: umax }
      - { join: ior, compare: ult, pick: umin }
      - { join: iand, compare: uge, pick: umin }
      - { join: ior, compare: uge, pick: umax }
      - { join: ior, compare: flt, pick: fmin }
      - { join: ior, compare: fge, pick: fmax }
    match: "{join}({compare}:once(x@32, z), {compare}:once(y, z))"
    becomes: "{compare}({pick}(x, y), z)"
  "{join}-of-{compare}-with-one-value":
    each:
      - { join: iand, compare: ilt, pick: imin }
      - { join: ior, compare: ilt, pick: imax }
      - { join: iand, compare: ige, pick: imax }
      - { join: ior, compare: ige, pick: imin }
      - { join: iand, compare: ult, pick: umin }
      - { join: ior, compare: ult, pick: umax }
      - { join: iand, compare: uge, pick: umax }
      - { join: ior, compare: uge, pick: umin }
      - { join: ior, compare: flt, pick: fmax }
      - { join: ior, compare: fge, pick: fmin }
    match: "{join}({compare}:once(z@32, x), {compare}:once(z, y))"
    becomes: "{compare}(z, {pick}(x, y))"

  outside-both-ends:
    match: "ior(flt:once(x, #a), flt:once(#b, x))"
    where: ["feq(#a, fneg(#b))"]
    becomes: "flt(#b, fabs(x))"
  "{compare}-inside-both-ends":
    each: [{ compare: flt, low: "#a, x", high: "x, #b", test: "fabs(x), #b" }, { compare: fge, low: "x, #a", high: "#b, x", test: "#b, fabs(x)" }]
    match: "iand({compare}:once({low}), {compare}:once({high}))"
    where: ["feq(#a, fneg(#b))"]
    becomes: "{compare}({test})"
  outside-both-ends-or-more:
    match: "ior(ior:once(c, flt:once(x, #a)), flt:once(#b, x))"
    where: ["feq(#a, fneg(#b))"]
    becomes: "ior(c, flt(#b, fabs(x)))"
  natural-below-limit:
    match: "iand(ige:once(x, 0), ilt:once(x, y))"
    where: ["ige(upper_bound(y), 0)"]
    becomes: "ult(x, y)"
  negative-or-past-limit:
    match: "ior(ilt:once(x, 0), ige:once(x, y))"
    where: ["ige(upper_bound(y), 0)"]
    becomes: "uge(x, y)"

  "select-{order}-by-{compare}":
    each:
      - { compare: ilt, order: same, arms: "x, y", op: imin }
      - { compare: ilt, order: crossed, arms: "y, x", op: imax }
      - { compare: ige, order: same, arms: "x, y", op: imax }
      - { compare: ige, order: crossed, arms: "y, x", op: imin }
      - { compare: ult, order: same, arms: "x, y", op: umin }
      - { compare: ult, order: crossed, arms: "y, x", op: umax }
      - { compare: uge, order: same, arms: "x, y", op: umax }
      - { compare: uge, order: crossed, arms: "y, x", op: umin }
    match: "bcsel({compare}:once(x, y), {arms})"
    widths: [16, 32]
    becomes: "{op}(x, y)"
  "select-{order}-by-float-{compare}":
    each:
      - { compare: flt, order: same, arms: "x, y", op: fmin }
      - { compare: flt, order: crossed, arms: "y, x", op: fmax }
      - { compare: fge, order: same, arms: "x, y", op: fmax }
      - { compare: fge, order: crossed, arms: "y, x", op: fmin }
    match: "bcsel({compare}:once(x, y), {arms})"
    assumes: [finite, no-signed-zero, no-denormals]
    becomes: "{op}(x, y)"
  select-shares-second: { match: "bcsel(c, bcsel:once(d, x, y), y)", becomes: "bcsel(iand(c, d), x, y)" }
  select-shares-first: { match: "bcsel(c, x, bcsel:once(d, x, y))", becomes: "bcsel(ior(c, d), x, y)" }
  "{op}-into-constant-choice":
    each: [{ op: fadd }, { op: fmul }, { op: iadd }, { op: imul }, { op: iand }, { op: ior }, { op: ishl }]
    match: "{op}(bcsel:once(c, #a, #b), #k)"
    becomes: "bcsel(c, {op}(#a, #k), {op}(#b, #k))"
  "{op}-of-choice":
    each: [{ op: i2f32 }, { op: u2f32 }, { op: f2i32 }, { op: f2u32 }, { op: frcp }, { op: fneg }]
    match: "{op}(bcsel:once(c, #a, #b))"
    becomes: "bcsel(c, {op}(#a), {op}(#b))"
  product-with-boolean:
    match: "fmul(x, b2f32:once(c))"
    assumes: [finite, no-signed-zero, no-flush]
    becomes: "bcsel(c, x, 0)"

  common-float-factor:
    match: "fadd(fmul:once(x, #a), fmul:once(x, #b))"
    assumes: [finite, no-signed-zero, reassociation]
    becomes: "fmul(x, fadd(#a, #b))"
  scale-of-offset:
    doc: The result is one multiply-add. The constants' product must be exact, or cancellation would show its rounding.
    match: "fmul(fadd:once(x, #a), #b)"
    let: { product: "fmul(#a, #b)" }
    where: ["feq(ffma(#a, #b, fneg(product)), 0)", "flt(fabs(#a), 1024)"]
    assumes: [reassociation, no-signed-zero]
    becomes: "fadd(fmul(x, #b), product)"
  value-and-its-multiple:
    match: "fadd(x, fmul:once(x, #a))"
    assumes: [finite, no-signed-zero, reassociation]
    becomes: "fmul(x, fadd(#a, 1))"
  negation-out-of-product:
    doc: Values that differ only in sign can then merge. The group fuse moves the sign back in.
    match: "fmul(fneg(x), y)"
    becomes: "fneg(fmul(x, y))"
  negation-out-of-sum:
    match: "fadd(fneg(x), fneg(y))"
    assumes: [no-signed-zero]
    becomes: "fneg(fadd(x, y))"
  "{op}-of-sum-with-zero":
    each: [{ op: feq }, { op: fneu }, { op: flt }, { op: fge }]
    match: "{op}(fadd:once(x, y), 0)"
    assumes: [finite, no-flush]
    becomes: "{op}(x, fneg(y))"
  "{op}-of-zero-with-sum":
    each: [{ op: flt }, { op: fge }]
    match: "{op}(0, fadd:once(x, y))"
    assumes: [finite, no-flush]
    becomes: "{op}(fneg(y), x)"
  negated-product-times-constant:
    match: "fneg(fmul:once(x, #a))"
    becomes: "fmul(x, fneg(#a))"
  product-of-exponentials:
    match: "fmul(fexp2:once(x), fexp2:once(y))"
    assumes: [finite, reassociation]
    becomes: "fexp2(fadd(x, y))"
  zero-safe-product-with-constant:
    match: "fmulz(x, #a)"
    where: ["flt(fabs(#a), inf)", "flt(fabs(frcp(#a)), inf)"]
    assumes: [no-signed-zero]
    becomes: "fmul(x, #a)"
  multiply-and-divide:
    match: "fmul(fmul:once(y, frcp(x)), x)"
    assumes: [finite, reassociation, no-flush]
    becomes: y
  square-of-root: { match: "fmul(fsqrt(x), fsqrt(x))", assumes: [finite, reassociation, no-flush], becomes: x }
  reciprocal-of-scaled-root:
    match: "frcp(fmul:once(fsqrt:once(x), #a))"
    widths: [16, 32]
    where: ["flt(fabs(frcp(#a)), 1024)", "flt(fabs(#a), 1024)"]
    assumes: [reassociation]
    becomes: "fmul(frsq(x), frcp(#a))"
  "{op}-out-of-choice":
    doc: The components of a vector then share one select.
    each: [{ op: fmul }, { op: fadd }]
    match: "bcsel(c, {op}:once(x, y), {op}:once(x, z))"
    assumes: [contraction]
    becomes: "{op}(x, bcsel(c, y, z))"
  "{op}-that-may-add-{side}":
    each:
      - { op: fadd, side: first, arms: "fmul:once(y, z), 0", chosen: "fadd(fmul(y, z), x), x" }
      - { op: fadd, side: second, arms: "0, fmul:once(y, z)", chosen: "x, fadd(fmul(y, z), x)" }
    match: "{op}(bcsel:once(c, {arms}), x)"
    where: ["inot(is_constant(x))", "inot(may_regroup(x))"]
    assumes: [no-signed-zero, no-flush]
    becomes: "bcsel(c, {chosen})"
  "root-{name}-constant":
    doc: A length is compared by its square.
    each:
      - { name: above, op: flt, sources: "#a, fsqrt:once(x)", squares: "square, x" }
      - { name: below, op: flt, sources: "fsqrt:once(x), #a", squares: "x, square" }
      - { name: at-most, op: fge, sources: "#a, fsqrt:once(x)", squares: "square, x" }
      - { name: at-least, op: fge, sources: "fsqrt:once(x), #a", squares: "x, square" }
    match: "{op}({sources})"
    widths: [32]
    let: { square: "fmul(#a, #a)" }
    where: ["flt(0, #a)", "feq(ffma(#a, #a, fneg(square)), 0)", "flt(1.0e-30, square)"]
    assumes: [finite, contraction]
    becomes: "{op}({squares})"
