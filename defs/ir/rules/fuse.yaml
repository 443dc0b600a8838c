# yaml-language-server: $schema=../../schemas/ir-rules.schema.json
# Last rewrites, which hide what they fuse from every other rule.
# A product with a single use goes first, as fusing it is sure to save an instruction.

group: fuse
rules:
  "mad-{name}":
    each:
      - { name: sum, product: "fmul:once(x, y)", factor: x }
      - { name: difference, product: "fneg:once(fmul:once(x, y))", factor: "fneg(x)" }
      - { name: shared-sum, product: "fmul:addend(x, y)", factor: x }
      - { name: shared-difference, product: "fneg(fmul:addend(x, y))", factor: "fneg(x)" }
    match: "fadd({product}, z)"
    when: [fastMad]
    assumes: [no-denormals]
    becomes: "fmad({factor}, y, z)"
  "fma-{name}":
    each:
      - { name: sum, product: "fmul:once(x, y)", factor: x }
      - { name: difference, product: "fneg:once(fmul:once(x, y))", factor: "fneg(x)" }
      - { name: shared-sum, product: "fmul:addend(x, y)", factor: x }
      - { name: shared-difference, product: "fneg(fmul:addend(x, y))", factor: "fneg(x)" }
    match: "fadd({product}, z)"
    when: [fastFma]
    assumes: [contraction]
    becomes: "ffma({factor}, y, z)"
  "{op}-chain-takes-{name}":
    doc: The addend goes to the bare product at the far end of the chain, which then fuses too.
    each:
      - { op: ffma, name: sum, chain: "ffma:once(x, y, rest)", factor: x, tail: rest }
      - { op: fmad, name: sum, chain: "fmad:once(x, y, rest)", factor: x, tail: rest }
      - { op: ffma, name: difference, chain: "fneg:once(ffma:once(x, y, rest))", factor: "fneg(x)", tail: "fneg(rest)" }
      - { op: fmad, name: difference, chain: "fneg:once(fmad:once(x, y, rest))", factor: "fneg(x)", tail: "fneg(rest)" }
    match: "fadd({chain}, z)"
    where: ["ends_in_product(rest)"]
    assumes: [reassociation]
    becomes: "{op}({factor}, y, fadd({tail}, z))"
  "{op}-negated-factor":
    each: [{ op: ffma }, { op: fmad }]
    match: "{op}(fneg(x), #a, z)"
    becomes: "{op}(x, fneg(#a), z)"
  negation-into-product: { match: "fneg(fmul:once(x, y))", becomes: "fmul(fneg(x), y)" }
  negation-into-sum:
    match: "fneg(fadd:once(x, y))"
    assumes: [no-signed-zero]
    becomes: "fadd(fneg(x), fneg(y))"
  "negation-into-{op}":
    each: [{ op: ffma }, { op: fmad }]
    match: "fneg({op}:once(x, y, z))"
    assumes: [no-signed-zero]
    becomes: "{op}(fneg(x), y, fneg(z))"

  "field-of-{op}":
    each: [{ op: ushr }, { op: ishr }]
    match: "iand({op}:once(x@32, #a), #m)"
    where: ["ieq(iand(#m, iadd(#m, 1)), 0)", "ult(iadd(iand(#a, 31), bit_count(#m)), 32)"]
    becomes: "ubfe(x, #a, bit_count(#m))"
  "field-of-shifts-{op}":
    each: [{ op: ushr, field: ubfe }, { op: ishr, field: ibfe }]
    match: "{op}(ishl:once(x@32, #a), #b)"
    where: ["ult(#b, 32)", "ult(0, #b)", "uge(#b, #a)"]
    becomes: "{field}(x, isub(#b, #a), isub(32, #b))"
  signed-field-of-shift:
    match: "ibfe(ushr:once(x, #a), 0, #b)"
    where: ["ult(#a, 32)", "ult(#b, 32)", "uge(32, iadd(#a, #b))"]
    becomes: "ibfe(x, #a, #b)"
  "{op}-of-one-bit":
    each: [{ op: ieq }, { op: ine }]
    match: "{op}(iand:once(x@32, ishl:once(1, n)), 0)"
    where: ["inot(is_constant(x))"]
    becomes: "{op}(ubfe(x, n, 1), 0)"
  high-half-as-float:
    match: "f2f32(u2u16:once(ushr:once(x@32, 16)))"
    assumes: [no-flush]
    becomes: unpack_half_2x16_split_y(x)
  small-product:
    match: "imul(x@32, y)"
    where: ["ult(upper_bound(y), 0x1000000)", "ult(upper_bound(x), 0x1000000)"]
    becomes: "umul24(x, y)"
