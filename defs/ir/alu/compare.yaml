# yaml-language-server: $schema=../../schemas/ir-alu.schema.json
# Comparisons. The others are these with the sources swapped or the result negated.

"i{name}":
  each: [{ name: eq, operator: "===", doc: Equal }, { name: ne, operator: "!==", doc: Not equal }]
  doc: "{doc}."
  sources: [uint, uint]
  result: bool
  widths: [1, 8, 16, 32, 64]
  laws: [commutative]
  meaning: a {operator} b
"f{name}":
  each:
    - { name: eq, operator: "===", doc: Equal; false for NaN }
    - { name: neu, operator: "!==", doc: Not equal; true for NaN }
  doc: "{doc}."
  sources: [float, float]
  result: bool
  laws: [commutative]
  meaning: a {operator} b
"{prefix}lt":
  each: [{ prefix: i, type: int }, { prefix: u, type: uint }, { prefix: f, type: float }]
  doc: Less than, as {type}s.
  sources: ["{type}", "{type}"]
  result: bool
  meaning: a < b
"{prefix}ge":
  each: [{ prefix: i, type: int }, { prefix: u, type: uint }, { prefix: f, type: float }]
  doc: Greater than or equal, as {type}s.
  sources: ["{type}", "{type}"]
  result: bool
  meaning: a >= b
