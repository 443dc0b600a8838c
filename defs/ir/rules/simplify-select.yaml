# yaml-language-server: $schema=../../schemas/ir-rules.schema.json
# Comparisons and selects.

group: simplify
rules:
  "{op}-self":
    each:
      - { op: ieq, result: "true" }
      - { op: ine, result: "false" }
      - { op: ilt, result: "false" }
      - { op: ige, result: "true" }
      - { op: ult, result: "false" }
      - { op: uge, result: "true" }
      - { op: flt, result: "false" }
    match: "{op}(x, x)"
    becomes: "{result}"
  "not-{op}":
    each:
      - { op: ieq, opposite: ine }
      - { op: ine, opposite: ieq }
      - { op: ilt, opposite: ige }
      - { op: ige, opposite: ilt }
      - { op: ult, opposite: uge }
      - { op: uge, opposite: ult }
      - { op: feq, opposite: fneu }
      - { op: fneu, opposite: feq }
    match: "inot({op}(x, y))"
    becomes: "{opposite}(x, y)"
  booleans-differ: { match: "ine(x@1, y)", becomes: "ixor(x, y)" }
  booleans-agree: { match: "ieq(x@1, y)", becomes: "inot(ixor(x, y))" }
  below-zero: { match: "ult(x, 0)", becomes: false }
  at-least-zero: { match: "uge(x, 0)", becomes: true }
  above-zero: { match: "ult(0, x)", becomes: "ine(x, 0)" }
  at-most-zero: { match: "uge(0, x)", becomes: "ieq(x, 0)" }
  below-one: { match: "ult(x, 1)", becomes: "ieq(x, 0)" }
  "{op}-past-bound":
    each:
      - { op: ult, result: "true" }
      - { op: uge, result: "false" }
      - { op: ieq, result: "false" }
      - { op: ine, result: "true" }
    match: "{op}(x, #a)"
    where: ["ult(upper_bound(x), #a)"]
    becomes: "{result}"
  "signed-{op}-past-bound":
    each: [{ op: ilt, result: "true" }, { op: ige, result: "false" }]
    match: "{op}(x, #a)"
    where: ["ilt(0, #a)", "ult(upper_bound(x), #a)"]
    becomes: "{result}"
  "{op}-natural":
    each: [{ op: ilt, result: "false" }, { op: ige, result: "true" }]
    match: "{op}(x, #a)"
    where: ["ige(0, #a)", "ige(upper_bound(x), 0)"]
    becomes: "{result}"
  "{op}-of-sum":
    each: [{ op: ieq }, { op: ine }]
    match: "{op}(iadd(x, #a), #b)"
    becomes: "{op}(x, isub(#b, #a))"
  "{op}-of-difference":
    each: [{ op: ieq }, { op: ine }]
    match: "{op}(isub(x, y), 0)"
    becomes: "{op}(x, y)"

  "{op}-of-constant-choice":
    each: [{ op: ieq }, { op: ine }, { op: ilt }, { op: ige }, { op: ult }, { op: uge }, { op: feq }, { op: fneu }, { op: flt }, { op: fge }]
    match: "{op}(bcsel(c, #a, #b), #k)"
    becomes: "bcsel(c, {op}(#a, #k), {op}(#b, #k))"
  "{op}-against-constant-choice":
    each: [{ op: ilt }, { op: ige }, { op: ult }, { op: uge }, { op: flt }, { op: fge }]
    match: "{op}(#k, bcsel(c, #a, #b))"
    becomes: "bcsel(c, {op}(#k, #a), {op}(#k, #b))"
  "{op}-of-boolean":
    each:
      - { op: ieq, from: b2i32 }
      - { op: ine, from: b2i32 }
      - { op: feq, from: b2f32 }
      - { op: fneu, from: b2f32 }
      - { op: flt, from: b2f32 }
      - { op: fge, from: b2f32 }
    match: "{op}({from}(c), #k)"
    becomes: "bcsel(c, {op}({from}(true), #k), {op}({from}(false), #k))"
  "{op}-against-boolean":
    each: [{ op: flt }, { op: fge }]
    match: "{op}(#k, b2f32(c))"
    becomes: "bcsel(c, {op}(#k, 1), {op}(#k, 0))"
  "{op}-of-negations":
    each: [{ op: feq }, { op: fneu }, { op: flt }, { op: fge }]
    match: "{op}(fneg(x), fneg(y))"
    becomes: "{op}(y, x)"

  select-first: { match: "bcsel(true, x, y)", becomes: x }
  select-second: { match: "bcsel(false, x, y)", becomes: y }
  select-either: { match: "bcsel(c, x, x)", becomes: x }
  select-on-negation: { match: "bcsel(inot(c), x, y)", becomes: "bcsel(c, y, x)" }
  select-again-first: { match: "bcsel(c, bcsel(c, x, y), z)", becomes: "bcsel(c, x, z)" }
  select-again-second: { match: "bcsel(c, x, bcsel(c, y, z))", becomes: "bcsel(c, x, z)" }
  select-true-first: { match: "bcsel(c, true, x)", becomes: "ior(c, x)" }
  select-false-first: { match: "bcsel(c, false, x)", becomes: "iand(inot(c), x)" }
  select-true-second: { match: "bcsel(c, x, true)", becomes: "ior(inot(c), x)" }
  select-false-second: { match: "bcsel(c, x, false)", becomes: "iand(c, x)" }
  select-condition-first: { match: "bcsel(c, c, x)", becomes: "ior(c, x)" }
  select-condition-second: { match: "bcsel(c, x, c)", becomes: "iand(c, x)" }
  select-one-or-zero: { match: "bcsel@32(c, 1, 0)", becomes: "b2i32(c)" }
  select-float-one-or-zero: { match: "bcsel@32(c, 1.0, 0)", becomes: "b2f32(c)" }
  select-between-equals: { match: "bcsel(ieq(x, y), x, y)", becomes: y }
  "select-by-{test}-else-{opposite}":
    each: [{ test: ieq, opposite: ine }, { test: ine, opposite: ieq }]
    match: "bcsel({test}(x, y), z, {opposite}(x, y))"
    becomes: "ior({opposite}(x, y), z)"
