# yaml-language-server: $schema=../../schemas/ir-alu.schema.json
# The R600 class takes its reduced angles in radians. With ops of their own, they fold as what they are.

"f{function}_r600":
  each: [{ function: sin, doc: Sine }, { function: cos, doc: Cosine }]
  doc: "{doc} of an angle in radians that is already within half a turn of zero."
  sources: [float32]
  result: float32
  approximate: true
  meaning: Math.{function}(a)
