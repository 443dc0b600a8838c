# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# Building and taking apart vectors, matrices, arrays and structs, and their products.

instructions:
  CompositeConstruct: { code: 80, read: construct }
  CompositeConstructReplicateEXT: { code: 4463, operands: 1, read: replicate }
  CompositeExtract: { code: 81, operands: 1, read: extract }
  CompositeInsert: { code: 82, operands: 2, read: insert }
  VectorShuffle: { code: 79, operands: 2, read: shuffleComponents }
  VectorExtractDynamic: { code: 77, operands: 2, read: extractDynamic, cost: 4 }
  VectorInsertDynamic: { code: 78, operands: 3, read: insertDynamic, cost: 2 }
  CopyObject: { code: 83, operands: 1, read: copy }
  CopyLogical: { code: 400, operands: 1, read: copy }

  Dot: { code: 148, operands: 2, read: dotProduct, cost: 1 }
  Transpose: { code: 84, operands: 1, read: transpose }
  OuterProduct: { code: 147, operands: 2, read: outerProduct, cost: 1 }
  VectorTimesMatrix: { code: 144, operands: 2, read: vectorTimesMatrix, cost: 1 }
  MatrixTimesVector: { code: 145, operands: 2, read: matrixTimesVector, cost: 1 }
  MatrixTimesMatrix: { code: 146, operands: 2, read: matrixTimesMatrix, cost: 1 }

  SDot: { code: 4450, operands: 2, read: integerDot, with: [signedFirst, signedSecond] }
  UDot: { code: 4451, operands: 2, read: integerDot }
  SUDot: { code: 4452, operands: 2, read: integerDot, with: [signedFirst] }
  SDotAccSat: { code: 4453, operands: 3, read: integerDot, with: [signedFirst, signedSecond, accumulator] }
  UDotAccSat: { code: 4454, operands: 3, read: integerDot, with: [accumulator] }
  SUDotAccSat: { code: 4455, operands: 3, read: integerDot, with: [signedFirst, accumulator] }
