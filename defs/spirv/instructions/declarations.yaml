# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# Types, constants and variables.

section: declarations

instructions:
  TypeVoid: { code: 19, result: id, read: opaqueType }
  TypeFunction: { code: 33, result: id, operands: 1, read: opaqueType }
  TypeBool: { code: 20, result: id, read: boolType }
  TypeInt: { code: 21, result: id, operands: 2, read: intType }
  TypeFloat: { code: 22, result: id, operands: 1, read: floatType }
  TypeVector: { code: 23, result: id, operands: 2, read: vectorType }
  TypeMatrix: { code: 24, result: id, operands: 2, read: matrixType }
  TypeArray: { code: 28, result: id, operands: 2, read: arrayType }
  TypeRuntimeArray: { code: 29, result: id, operands: 1, read: runtimeArrayType }
  TypeStruct: { code: 30, result: id, read: structType }
  TypePointer: { code: 32, result: id, operands: 2, read: pointerType }
  TypeForwardPointer: { code: 39, result: none, operands: 2, read: forwardPointerType }
  TypeImage: { code: 25, result: id, operands: 7, read: imageType }
  TypeSampler: { code: 26, result: id, read: samplerType }
  TypeSampledImage: { code: 27, result: id, operands: 1, read: sampledImageType }

  ConstantTrue: { code: 41, read: trueConstant }
  ConstantFalse: { code: 42, read: falseConstant }
  Constant: { code: 43, operands: 1, read: numberConstant }
  ConstantComposite: { code: 44, read: construct }
  ConstantCompositeReplicateEXT: { code: 4461, operands: 1, read: replicate }
  ConstantNull: { code: 46, read: filler }
  SpecConstantTrue: { code: 48, read: trueConstant }
  SpecConstantFalse: { code: 49, read: falseConstant }
  SpecConstant: { code: 50, operands: 1, read: numberConstant }
  SpecConstantComposite: { code: 51, read: construct }
  SpecConstantCompositeReplicateEXT: { code: 4462, operands: 1, read: replicate }
  SpecConstantOp: { code: 52, operands: 1, read: specConstantOp }

  Undef: { code: 1, section: any, read: filler }
  Variable: { code: 59, operands: 1, section: any, read: variable }
  Nop: { code: 0, result: none, section: any }
  Line: { code: 8, result: none, operands: 3, section: any, read: line }
  NoLine: { code: 317, result: none, section: any, read: noLine }
  ExtInst: { code: 12, operands: 2, section: any, read: extended }
  ExtInstWithForwardRefsKHR: { code: 4433, operands: 2, section: any, read: extended }
