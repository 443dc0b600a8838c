# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# What a module says about itself. These are indexed, or skipped, and build nothing.

section: header

instructions:
  Capability: { code: 17, result: none, operands: 1 }
  Extension: { code: 10, result: none, operands: 1 }
  ExtInstImport: { code: 11, result: id, operands: 1 }
  MemoryModel: { code: 14, result: none, operands: 2 }
  EntryPoint: { code: 15, result: none, operands: 3 }
  ExecutionMode: { code: 16, result: none, operands: 2 }
  ExecutionModeId: { code: 331, result: none, operands: 2 }
  Source: { code: 3, result: none, operands: 2 }
  SourceContinued: { code: 2, result: none, operands: 1 }
  SourceExtension: { code: 4, result: none, operands: 1 }
  ModuleProcessed: { code: 330, result: none, operands: 1 }
  String: { code: 7, result: id, operands: 1 }
  Name: { code: 5, result: none, operands: 2 }
  MemberName: { code: 6, result: none, operands: 3 }
  Decorate: { code: 71, result: none, operands: 2 }
  DecorateId: { code: 332, result: none, operands: 2 }
  DecorateString: { code: 5632, result: none, operands: 2 }
  MemberDecorate: { code: 72, result: none, operands: 3 }
  MemberDecorateString: { code: 5633, result: none, operands: 3 }
  DecorationGroup: { code: 73, result: id }
  GroupDecorate: { code: 74, result: none, operands: 1 }
  GroupMemberDecorate: { code: 75, result: none, operands: 1 }
