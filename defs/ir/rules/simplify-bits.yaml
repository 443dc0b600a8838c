# yaml-language-server: $schema=../../schemas/ir-rules.schema.json
# Logic and shifts, on booleans and on words.

group: simplify
rules:
  and-zero: { match: "iand(x, 0)", becomes: 0 }
  and-ones: { match: "iand(x, -1)", becomes: x }
  or-zero: { match: "ior(x, 0)", becomes: x }
  or-ones: { match: "ior(x, -1)", becomes: -1 }
  xor-zero: { match: "ixor(x, 0)", becomes: x }
  xor-ones: { match: "ixor(x, -1)", becomes: "inot(x)" }
  xor-self: { match: "ixor(x, x)", becomes: 0 }
  xor-again: { match: "ixor(ixor(x, y), y)", becomes: x }
  not-twice: { match: "inot(inot(x))", becomes: x }
  and-complement: { match: "iand(x, inot(x))", becomes: 0 }
  or-complement: { match: "ior(x, inot(x))", becomes: -1 }
  "{outer}-absorbs":
    each: [{ outer: iand, inner: ior }, { outer: ior, inner: iand }]
    match: "{outer}(x, {inner}(x, y))"
    becomes: x
  "{outer}-absorbs-complement":
    each: [{ outer: iand, inner: ior }, { outer: ior, inner: iand }]
    match: "{outer}(x, {inner}(inot(x), y))"
    becomes: "{outer}(x, y)"
  "{outer}-complement-absorbs":
    each: [{ outer: iand, inner: ior }, { outer: ior, inner: iand }]
    match: "{outer}(inot(x), {inner}(x, y))"
    becomes: "{outer}(inot(x), y)"
  mask-keeps-everything: { match: "iand(x, #a)", where: ["ieq(iand(possible_bits(x), inot(#a)), 0)"], becomes: x }
  mask-keeps-nothing: { match: "iand(x, #a)", where: ["ieq(iand(possible_bits(x), #a), 0)"], becomes: 0 }
  mask-drops-one-side:
    match: "iand(ior(x, y), #a)"
    where: ["ieq(iand(possible_bits(y), #a), 0)"]
    becomes: "iand(x, #a)"
  "{op}-of-booleans":
    each: [{ op: iand }, { op: ior }, { op: ixor }]
    match: "{op}(b2i32(x), b2i32(y))"
    becomes: "b2i32({op}(x, y))"

  "{op}-by-nothing":
    each: [{ op: ishl }, { op: ishr }, { op: ushr }]
    match: "{op}(x, #a)"
    where: ["ieq(umod(#a, width(x)), 0)"]
    becomes: x
  "{op}-of-zero": { each: [{ op: ishl }, { op: ishr }, { op: ushr }], match: "{op}(0, x)", becomes: 0 }
  "{op}-masks-its-count":
    each: [{ op: ishl }, { op: ishr }, { op: ushr }]
    match: "{op}(x@32, iand(y, 31))"
    becomes: "{op}(x, y)"
  "{op}-twice":
    each: [{ op: ishl }, { op: ishr }, { op: ushr }]
    match: "{op}({op}(x, #a), #b)"
    let: { total: "iadd(umod(#a, width(x)), umod(#b, width(x)))" }
    where: ["ult(total, width(x))"]
    becomes: "{op}(x, total)"
  shift-left-and-back: { match: "ushr(ishl(x, #a), #a)", becomes: "iand(x, ushr(-1, #a))" }
  shift-right-and-back: { match: "ishl(ushr(x, #a), #a)", becomes: "iand(x, ishl(-1, #a))" }
  shift-everything-out: { match: "ushr(x, #a)", where: ["ieq(ushr(upper_bound(x), #a), 0)"], becomes: 0 }
  shift-natural: { match: "ishr(x, y)", where: ["ige(upper_bound(x), 0)"], becomes: "ushr(x, y)" }
  shift-drops-one-side:
    match: "ushr(ior(x, y), #a)"
    where: ["ieq(ushr(upper_bound(y), #a), 0)"]
    becomes: "ushr(x, #a)"
  low-field: { match: "ubfe(x, 0, #a)", becomes: "iand(x, iadd(ishl(1, #a), -1))" }
  "top-{op}":
    each: [{ op: ubfe, shift: ushr }, { op: ibfe, shift: ishr }]
    match: "{op}(x, #a, #b)"
    where: ["ieq(iadd(iand(#a, 31), iand(#b, 31)), 32)"]
    becomes: "{shift}(x, #a)"
