# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# Instructions that no refused capability stands in front of, so that they too are refused by name.

instructions:
  PtrEqual: { code: 401, operands: 2, read: refuse }
  PtrNotEqual: { code: 402, operands: 2, read: refuse }
  PtrDiff: { code: 403, operands: 2, read: refuse }
  EmitVertex: { code: 218, result: none, read: refuse }
  EndPrimitive: { code: 219, result: none, read: refuse }
  SetMeshOutputsEXT: { code: 5295, result: none, operands: 2, read: refuse }
  ImageSparseSampleProjImplicitLod: { code: 309, operands: 2, read: refuse }
  ImageSparseSampleProjExplicitLod: { code: 310, operands: 3, read: refuse }
  ImageSparseSampleProjDrefImplicitLod: { code: 311, operands: 3, read: refuse }
  ImageSparseSampleProjDrefExplicitLod: { code: 312, operands: 4, read: refuse }
