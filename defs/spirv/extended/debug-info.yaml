# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# Source positions. The rest of this set, like every other non-semantic one, is skipped.

set: NonSemantic.Shader.DebugInfo.100
section: any

instructions:
  DebugLine: { code: 103, operands: 5, read: debugLine }
  DebugNoLine: { code: 104, read: noLine }
