# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# The cross-lane operations of GCN.

set: SPV_AMD_shader_ballot
helpers: [word]

instructions:
  SwizzleInvocationsAMD: { code: 1, operands: 2, read: swizzle, op: quad_swizzle }
  SwizzleInvocationsMaskedAMD: { code: 2, operands: 2, read: swizzle, op: masked_swizzle }
  WriteInvocationAMD: { code: 3, operands: 3, each: "write_invocation(a, b, word(c))" }
  MbcntAMD: { code: 4, operands: 1, each: "mbcnt(u2u64(a), 0)" }
