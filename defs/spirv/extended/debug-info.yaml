# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# Source positions and texts. The rest of this set, like every other non-semantic one, is skipped.

set: NonSemantic.Shader.DebugInfo.100
section: any

instructions:
  DebugSource: { code: 35, operands: 1 }
  DebugSourceContinued: { code: 102, operands: 1 }
  DebugLine: { code: 103, operands: 5, read: debugLine }
  DebugNoLine: { code: 104, read: noLine }
