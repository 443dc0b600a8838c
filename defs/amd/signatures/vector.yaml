# yaml-language-server: $schema=../../schemas/amd-signatures.schema.json
# Vector ALU, interpolation and export signatures. An operand with no type takes it from the opcode.

vector_unary:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: any } }
vector_binary:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: any }, b: { field: src1, kind: any } }
vector_ternary:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: any }, b: { field: src1, kind: any }, c: { field: src2, kind: any } }
vector_accumulate:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: any }, b: { field: src1, kind: any }, old: { kind: vgpr, tied: true } }
vector_literal_addend:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: any }, b: { field: src1, kind: any }, c: { kind: literal } }
vector_literal_factor:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: any }, b: { kind: literal }, c: { field: src1, kind: any } }
vector_mixed:
  variant: mixed
  definitions: { result: { field: vdst, kind: vgpr } }
  operands:
    a: { field: src0, kind: any, type: mixed }
    b: { field: src1, kind: any, type: mixed }
    c: { field: src2, kind: any, type: mixed }
vector_to_scalar:
  variant: scalar_result
  definitions: { result: { field: sdst, kind: sgpr } }
  operands: { a: { field: src0, kind: scalar } }
from_byte:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: any } }
  syntax: [result, a, source_byte]
into_byte:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: any }, b: { field: src1, kind: any } }
  syntax: [result, a, b, result_byte]
quad_difference:
  definitions: { result: { field: vdst, kind: vgpr, type: data, dwords: 4 } }
  operands:
    a: { field: src0, kind: any, type: b64 }
    b: { field: src1, kind: any, type: b32 }
    c: { field: src2, kind: vgpr, type: data, dwords: 4 }

compare:
  variant: scalar_result
  definitions: { result: { field: sdst, kind: sgpr, type: mask } }
  operands: { a: { field: src0, kind: any }, b: { field: src1, kind: any } }
compare_to_exec:
  variant: scalar_result
  definitions: { result: { field: sdst, kind: sgpr, type: mask, fixed: exec_lo } }
  operands: { a: { field: src0, kind: any }, b: { field: src1, kind: any } }
select:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands:
    a: { field: src0, kind: any }
    b: { field: src1, kind: any }
    condition: { field: src2, kind: sgpr, type: mask }
dual_select:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands:
    a: { field: src0, kind: any }
    b: { field: src1, kind: any }
    condition: { kind: sgpr, type: mask, fixed: vcc_lo }
carry_out:
  variant: carry
  definitions: { result: { field: vdst, kind: vgpr }, carry: { field: sdst, kind: sgpr, type: mask } }
  operands: { a: { field: src0, kind: any }, b: { field: src1, kind: any } }
carry_in_out:
  variant: carry
  definitions: { result: { field: vdst, kind: vgpr }, carry: { field: sdst, kind: sgpr, type: mask } }
  operands:
    a: { field: src0, kind: any }
    b: { field: src1, kind: any }
    carry_in: { field: src2, kind: sgpr, type: mask }
ternary_carry_out:
  variant: carry
  definitions: { result: { field: vdst, kind: vgpr }, carry: { field: sdst, kind: sgpr, type: mask } }
  operands: { a: { field: src0, kind: any }, b: { field: src1, kind: any }, c: { field: src2, kind: any } }
ternary_with_vcc:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands:
    a: { field: src0, kind: any }
    b: { field: src1, kind: any }
    c: { field: src2, kind: any }
    scaled: { kind: sgpr, type: mask, fixed: vcc_lo }

register_move:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: vgpr } }
read_first_lane:
  variant: scalar_result
  definitions: { result: { field: sdst, kind: sgpr } }
  operands: { a: { field: src0, kind: vgpr } }
read_lane:
  variant: scalar_result
  definitions: { result: { field: sdst, kind: sgpr } }
  operands: { a: { field: src0, kind: vgpr }, lane: { field: src1, kind: scalar } }
write_lane:
  variant: write_lane
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: scalar }, lane: { field: src1, kind: scalar }, old: { kind: vgpr, tied: true } }
permute:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands:
    a: { field: src0, kind: vgpr }
    low_lanes: { field: src1, kind: scalar }
    high_lanes: { field: src2, kind: scalar }
  syntax: [result, a, low_lanes, high_lanes, lane_flags]
permute_variable:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: vgpr }, lane: { field: src1, kind: vgpr } }
  syntax: [result, a, lane, lane_flags]

# Matrix operands are as wide as the opcode's `dwords` say.
matrix:
  definitions: { result: { field: vdst, kind: vgpr, type: data, size: matrix } }
  operands:
    a: { field: src0, kind: vgpr, type: data, size: matrix_input }
    b: { field: src1, kind: vgpr, type: data, size: matrix_input }
    c: { field: src2, kind: any, type: data, size: matrix }
sparse_matrix:
  definitions: { result: { field: vdst, kind: vgpr, type: data, size: matrix } }
  operands:
    a: { field: src0, kind: vgpr, type: data, size: matrix_input }
    b: { field: src1, kind: vgpr, type: data, size: matrix_input }
    indices: { field: src2, kind: vgpr, type: b32 }
  syntax: [result, a, b, indices, index_key]

interpolate:
  variant: interpolate
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: any } }
  syntax: [result, a, attribute]
interpolate_update:
  variant: interpolate
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: any }, old: { kind: vgpr, tied: true } }
  syntax: [result, a, attribute]
interpolate_binary:
  variant: interpolate
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: any }, b: { field: src1, kind: any } }
  syntax: [result, a, attribute, b]
interpolate_move:
  variant: parameter
  definitions: { result: { field: vdst, kind: vgpr } }
  syntax: [result, parameter, attribute]
interpolate_registers:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands: { a: { field: src0, kind: vgpr }, b: { field: src1, kind: vgpr }, c: { field: src2, kind: vgpr } }
load_parameter:
  definitions: { result: { field: vdst, kind: vgpr } }
  syntax: [result, attribute]
vector_result:
  definitions: { result: { field: vdst, kind: vgpr } }

export:
  operands:
    x: { field: src0, kind: vgpr, type: b32, optional: true }
    y: { field: src1, kind: vgpr, type: b32, optional: true }
    z: { field: src2, kind: vgpr, type: b32, optional: true }
    w: { field: src3, kind: vgpr, type: b32, optional: true }
  syntax: [export]
