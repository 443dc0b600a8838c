# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# Constant data, which is kept beside the shader's code and read with load_global.

intrinsics:
  constant_data:
    doc: Declares the words of constant data from the byte `base` on. It holds wherever it stands, and does not run.
    sources: [words]
    attributes: [base]
    effect: side-effects
  constant_address:
    doc: The address of the constant data.
    result: b64
    divergence: never

sources:
  words: { shape: vector }
