# yaml-language-server: $schema=../../schemas/ir-rules.schema.json
# Integer arithmetic. A constant moves outwards and to the right, where it can meet another.

group: simplify
rules:
  add-zero: { match: "iadd(x, 0)", becomes: x }
  add-negation: { match: "iadd(x, ineg(y))", becomes: "isub(x, y)" }
  add-what-was-subtracted: { match: "iadd(isub(x, y), y)", becomes: x }
  add-constant-to-difference: { match: "iadd(isub(#a, x), #b)", becomes: "isub(iadd(#a, #b), x)" }
  subtract-constant: { match: "isub(x, #a)", becomes: "iadd(x, ineg(#a))" }
  subtract-from-zero: { match: "isub(0, x)", becomes: "ineg(x)" }
  subtract-self: { match: "isub(x, x)", becomes: 0 }
  subtract-negation: { match: "isub(x, ineg(y))", becomes: "iadd(x, y)" }
  subtract-what-was-added: { match: "isub(iadd(x, y), y)", becomes: x }
  subtract-own-sum: { match: "isub(x, iadd(x, y))", becomes: "ineg(y)" }
  subtract-own-difference: { match: "isub(x, isub(x, y))", becomes: y }
  subtract-sum-from-constant: { match: "isub(#a, iadd(x, #b))", becomes: "isub(isub(#a, #b), x)" }
  negate-twice: { match: "ineg(ineg(x))", becomes: x }
  negate-difference: { match: "ineg(isub(x, y))", becomes: "isub(y, x)" }
  magnitude-twice: { match: "iabs(iabs(x))", becomes: "iabs(x)" }
  magnitude-of-negation: { match: "iabs(ineg(x))", becomes: "iabs(x)" }

  "{op}-by-zero":
    each: [{ op: imul }, { op: amul }, { op: imul24 }, { op: umul24 }, { op: imul_high }, { op: umul_high }]
    match: "{op}(x, 0)"
    becomes: 0
  "{op}-by-power-of-two":
    each: [{ op: imul }, { op: amul }]
    match: "{op}(x, #a)"
    where: ["ieq(bit_count(#a), 1)"]
    becomes: "ishl(x, find_lsb(#a))"
  multiply-by-minus-one: { match: "imul(x, -1)", becomes: "ineg(x)" }
  "{op}-of-shift":
    each: [{ op: imul }, { op: amul }]
    match: "{op}(ishl(x, #a), #b)"
    becomes: "{op}(x, ishl(#b, #a))"
  shift-product: { match: "ishl(imul(x, #a), #b)", becomes: "imul(x, ishl(#a, #b))" }
  multiply-by-boolean: { match: "imul(x, b2i32(c))", becomes: "bcsel(c, x, 0)" }

  "{op}-two-constants":
    each:
      - { op: iadd }
      - { op: imul }
      - { op: iand }
      - { op: ior }
      - { op: ixor }
      - { op: imin }
      - { op: imax }
      - { op: umin }
      - { op: umax }
    match: "{op}({op}(x, #a), #b)"
    becomes: "{op}(x, {op}(#a, #b))"
  "{op}-with-self":
    each: [{ op: iand }, { op: ior }, { op: imin }, { op: imax }, { op: umin }, { op: umax }]
    match: "{op}(x, x)"
    becomes: x
  "{op}-again":
    each: [{ op: iand }, { op: ior }, { op: imin }, { op: imax }, { op: umin }, { op: umax }]
    match: "{op}({op}(x, y), y)"
    becomes: "{op}(x, y)"
  unsigned-minimum-with-zero: { match: "umin(x, 0)", becomes: 0 }
  unsigned-maximum-with-zero: { match: "umax(x, 0)", becomes: x }
  minimum-above-bound: { match: "umin(x, #a)", where: ["uge(#a, upper_bound(x))"], becomes: x }
  maximum-of-natural: { match: "imax(x, 0)", where: ["ige(upper_bound(x), 0)"], becomes: x }

  divide-by-power-of-two:
    match: "udiv(x, #a)"
    where: ["ieq(bit_count(#a), 1)"]
    becomes: "ushr(x, find_lsb(#a))"
  remainder-by-power-of-two:
    match: "umod(x, #a)"
    where: ["ieq(bit_count(#a), 1)"]
    becomes: "iand(x, iadd(#a, -1))"
  modulo-power-of-two:
    match: "imod(x, #a)"
    where: ["ieq(bit_count(#a), 1)", "ilt(0, #a)"]
    becomes: "iand(x, iadd(#a, -1))"
  divide-by-one: { match: "idiv(x, 1)", becomes: x }
  "{signed}-of-naturals":
    each: [{ signed: idiv, unsigned: udiv }, { signed: irem, unsigned: umod }, { signed: imod, unsigned: umod }]
    match: "{signed}(x, y)"
    where: ["ige(upper_bound(y), 0)", "ige(upper_bound(x), 0)"]
    becomes: "{unsigned}(x, y)"
