# yaml-language-server: $schema=../../schemas/amd-signatures.schema.json
# Scalar ALU and control signatures. An operand with no type takes it from the opcode.

none: {}

scalar_unary:
  definitions: { result: { field: sdst, kind: sgpr } }
  operands: { a: { field: src0, kind: scalar } }
scalar_binary:
  definitions: { result: { field: sdst, kind: sgpr } }
  operands: { a: { field: src0, kind: scalar }, b: { field: src1, kind: scalar } }
scalar_compare:
  operands: { a: { field: src0, kind: scalar }, b: { field: src1, kind: scalar } }
scalar_update:
  definitions: { result: { field: sdst, kind: sgpr } }
  operands: { a: { field: src0, kind: scalar }, old: { kind: sgpr, tied: true } }
scalar_accumulate:
  definitions: { result: { field: sdst, kind: sgpr } }
  operands: { a: { field: src0, kind: scalar }, b: { field: src1, kind: scalar }, old: { kind: sgpr, tied: true } }
scalar_literal_addend:
  definitions: { result: { field: sdst, kind: sgpr } }
  operands: { a: { field: src0, kind: scalar }, b: { field: src1, kind: scalar }, c: { kind: literal } }
scalar_literal_factor:
  definitions: { result: { field: sdst, kind: sgpr } }
  operands: { a: { field: src0, kind: scalar }, b: { kind: literal }, c: { field: src1, kind: scalar } }
scalar_result:
  definitions: { result: { field: sdst, kind: sgpr } }
scalar_source:
  operands: { a: { field: src0, kind: scalar } }

constant_move:
  variant: signed_constant
  definitions: { result: { field: sdst, kind: sgpr } }
  operands: { a: { kind: literal } }
constant_update:
  variant: signed_constant
  definitions: { result: { field: sdst, kind: sgpr } }
  operands: { a: { kind: literal }, old: { kind: sgpr, tied: true } }
constant_compare_i32:
  variant: signed_constant
  operands: { a: { field: sdst, kind: sgpr }, b: { kind: literal } }
constant_compare_u32:
  variant: unsigned_constant
  operands: { a: { field: sdst, kind: sgpr }, b: { kind: literal } }

get_register:
  definitions: { result: { field: sdst, kind: sgpr, type: b32 } }
  syntax: [result, hardware_register]
set_register:
  operands: { a: { field: sdst, kind: sgpr, type: b32 } }
  syntax: [hardware_register, a]
set_register_literal:
  operands: { a: { kind: literal, type: b32 } }
  syntax: [hardware_register, a]

branch: { variant: branch, syntax: [label] }
branch_with_result:
  variant: branch
  definitions: { result: { field: sdst, kind: sgpr } }
  syntax: [result, label]
branch_with_source:
  variant: branch
  operands: { a: { field: sdst, kind: sgpr } }
  syntax: [a, label]

number: { syntax: [number] }
optional_number: { syntax: [optional_number] }
wait_counts: { syntax: [wait_counts] }
wait_dependencies: { syntax: [dependencies] }
wait_counter:
  operands: { a: { field: sdst, kind: sgpr, type: u32 } }
  syntax: [a, number]
delay: { syntax: [delay] }
version: { syntax: [version] }
message: { syntax: [message] }
message_with_result:
  definitions: { result: { field: sdst, kind: sgpr } }
  immediateField: src0
  syntax: [result, message]
index_mode: { syntax: [index_mode] }
index_mode_with_source:
  operands: { a: { field: src0, kind: scalar, type: u32 } }
  immediateField: src1
  syntax: [a, index_mode]
