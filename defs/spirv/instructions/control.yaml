# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# Functions, blocks and the ways in which a block ends.

instructions:
  Function: { code: 54, operands: 2 }
  FunctionParameter: { code: 55 }
  FunctionEnd: { code: 56, result: none }
  FunctionCall: { code: 57, operands: 1 }
  Label: { code: 248, result: id }
  Phi: { code: 245, read: phi }
  SelectionMerge: { code: 247, result: none, operands: 2 }
  LoopMerge: { code: 246, result: none, operands: 3 }
  Branch: { code: 249, result: none, operands: 1, ends: branch }
  BranchConditional: { code: 250, result: none, operands: 3, ends: branch }
  Switch: { code: 251, result: none, operands: 2, ends: branch }
  Return: { code: 253, result: none, ends: return }
  ReturnValue: { code: 254, result: none, operands: 1, ends: return, read: returnValue }
  Unreachable: { code: 255, result: none, ends: stop }
  Kill: { code: 252, result: none, ends: stop, read: plainIntrinsic, op: terminate, stage: fragment }
  TerminateInvocation:
    code: 4416
    result: none
    ends: stop
    read: plainIntrinsic
    op: terminate
    stage: fragment
  EmitMeshTasksEXT: { code: 5294, result: none, operands: 3, ends: stop, read: emitMeshTasks, stage: task }
  DemoteToHelperInvocation: { code: 5380, result: none, read: plainIntrinsic, op: demote, stage: fragment }
  IsHelperInvocationEXT: { code: 5381, read: plainIntrinsic, op: is_helper_invocation, stage: fragment }
  BeginInvocationInterlockEXT:
    code: 5364
    result: none
    read: plainIntrinsic
    op: begin_interlock
    stage: fragment
  EndInvocationInterlockEXT:
    code: 5365
    result: none
    read: plainIntrinsic
    op: end_interlock
    stage: fragment
  AssumeTrueKHR: { code: 5630, result: none, operands: 1 }
  ExpectKHR: { code: 5631, operands: 2, read: copy }
