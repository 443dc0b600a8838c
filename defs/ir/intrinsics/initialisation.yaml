# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json

attributes:
  zero_initialised: { type: boolean, doc: Whether a shared variable holds zeros when the workgroup starts. }
