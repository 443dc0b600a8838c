# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Families that several files use. An opcode whose name holds {family} stands for one opcode for each member.

families:
  width:
    doc: Raw bits in one or two SGPRs.
    members:
      b32: { offset: 0, values: { bits: "32", mask: "31", n: "", wide: "", count: b, position: a } }
      b64: { offset: 1, values: { bits: "64", mask: "63", n: n, wide: "64", count: BigInt(b), position: BigInt(a) } }
  int32:
    doc: Signed and unsigned words.
    members:
      i32: { offset: 0 }
      u32: { offset: 1 }
  int16:
    doc: Signed and unsigned halves.
    members: { i16: {}, u16: {} }
  float:
    doc: Floats of every width.
    members:
      f16: { values: { bits: "16" } }
      f32: { values: { bits: "32" } }
      f64: { values: { bits: "64" } }
  extreme:
    doc: Minimum and maximum.
    members:
      min: { values: { float: minNumber, word: smaller, superlative: smallest } }
      max: { values: { float: maxNumber, word: larger, superlative: largest } }
  fp8:
    doc: The 8-bit float formats, with four and five exponent bits.
    members: { fp8: {}, bf8: {} }
  load:
    doc: What a buffer, flat, global or scratch load reads.
    members:
      ubyte: { offset: 0, spelling: { gfx11+: u8 }, columns: { memory: { bytes: 1 } } }
      sbyte: { offset: 1, spelling: { gfx11+: i8 }, columns: { memory: { bytes: 1, signed: true } } }
      ushort: { offset: 2, spelling: { gfx11+: u16 }, columns: { memory: { bytes: 2 } } }
      sshort: { offset: 3, spelling: { gfx11+: i16 }, columns: { memory: { bytes: 2, signed: true } } }
      dword: { offset: 4, spelling: { gfx11+: b32 }, columns: { memory: { bytes: 4 } } }
      dwordx2: { offset: 5, spelling: { gfx11+: b64 }, columns: { memory: { bytes: 8 } } }
      dwordx3:
        offset: { gfx6-7: 7, gfx8-9: 6, gfx10: 7, gfx11+: 6 }
        spelling: { gfx11+: b96 }
        columns: { memory: { bytes: 12 } }
      dwordx4:
        offset: { gfx6-7: 6, gfx8-9: 7, gfx10: 6, gfx11+: 7 }
        spelling: { gfx11+: b128 }
        columns: { memory: { bytes: 16 } }
      ubyte_d16:
        offset: { gfx9: 16, gfx10: 24, gfx11+: 14 }
        spelling: { gfx11+: d16_u8 }
        columns: { memory: { bytes: 1, half: low } }
      ubyte_d16_hi:
        offset: { gfx9: 17, gfx10: 25, gfx11+: 17 }
        spelling: { gfx11+: d16_hi_u8 }
        columns: { memory: { bytes: 1, half: high } }
      sbyte_d16:
        offset: { gfx9: 18, gfx10: 26, gfx11+: 15 }
        spelling: { gfx11+: d16_i8 }
        columns: { memory: { bytes: 1, signed: true, half: low } }
      sbyte_d16_hi:
        offset: { gfx9: 19, gfx10: 27, gfx11+: 18 }
        spelling: { gfx11+: d16_hi_i8 }
        columns: { memory: { bytes: 1, signed: true, half: high } }
      short_d16:
        offset: { gfx9: 20, gfx10: 28, gfx11+: 16 }
        spelling: { gfx11+: d16_b16 }
        columns: { memory: { bytes: 2, half: low } }
      short_d16_hi:
        offset: { gfx9: 21, gfx10: 29, gfx11+: 19 }
        spelling: { gfx11+: d16_hi_b16 }
        columns: { memory: { bytes: 2, half: high } }
  store:
    doc: What a buffer, flat, global or scratch store writes.
    members:
      byte: { offset: 0, spelling: { gfx11+: b8 }, columns: { memory: { bytes: 1 } } }
      short: { offset: { gfx6-10: 2, gfx11+: 1 }, spelling: { gfx11+: b16 }, columns: { memory: { bytes: 2 } } }
      dword: { offset: { gfx6-10: 4, gfx11+: 2 }, spelling: { gfx11+: b32 }, columns: { memory: { bytes: 4 } } }
      dwordx2: { offset: { gfx6-10: 5, gfx11+: 3 }, spelling: { gfx11+: b64 }, columns: { memory: { bytes: 8 } } }
      dwordx3:
        offset: { gfx6-7: 7, gfx8-9: 6, gfx10: 7, gfx11+: 4 }
        spelling: { gfx11+: b96 }
        columns: { memory: { bytes: 12 } }
      dwordx4:
        offset: { gfx6-7: 6, gfx8-9: 7, gfx10: 6, gfx11+: 5 }
        spelling: { gfx11+: b128 }
        columns: { memory: { bytes: 16 } }
      byte_d16_hi:
        offset: { gfx9-10: 1, gfx11+: 12 }
        spelling: { gfx11+: d16_hi_b8 }
        columns: { memory: { bytes: 1, half: high } }
      short_d16_hi:
        offset: { gfx9-10: 3, gfx11+: 13 }
        spelling: { gfx11+: d16_hi_b16 }
        columns: { memory: { bytes: 2, half: high } }
  atomic:
    doc: Integer atomics. From GFX11, the name ends in the type, whose width `atomic_size` adds.
    members:
      swap: { offset: 0, spelling: { gfx11+: swap_b }, columns: { memory: { atomic: xchg } } }
      cmpswap: { offset: 1, spelling: { gfx11+: cmpswap_b }, columns: { memory: { atomic: cmpxchg } } }
      add: { offset: 2, spelling: { gfx11+: add_u }, columns: { memory: { atomic: iadd } } }
      sub: { offset: 3, spelling: { gfx11+: sub_u }, columns: { memory: { atomic: isub } } }
      smin:
        offset: { gfx6-7: 5, gfx8-9: 4, gfx10+: 5 }
        spelling: { gfx11+: min_i }
        columns: { memory: { atomic: imin } }
      umin:
        offset: { gfx6-7: 6, gfx8-9: 5, gfx10+: 6 }
        spelling: { gfx11+: min_u }
        columns: { memory: { atomic: umin } }
      smax:
        offset: { gfx6-7: 7, gfx8-9: 6, gfx10+: 7 }
        spelling: { gfx11+: max_i }
        columns: { memory: { atomic: imax } }
      umax:
        offset: { gfx6-7: 8, gfx8-9: 7, gfx10+: 8 }
        spelling: { gfx11+: max_u }
        columns: { memory: { atomic: umax } }
      and:
        offset: { gfx6-7: 9, gfx8-9: 8, gfx10+: 9 }
        spelling: { gfx11+: and_b }
        columns: { memory: { atomic: iand } }
      or:
        offset: { gfx6-7: 10, gfx8-9: 9, gfx10+: 10 }
        spelling: { gfx11+: or_b }
        columns: { memory: { atomic: ior } }
      xor:
        offset: { gfx6-7: 11, gfx8-9: 10, gfx10+: 11 }
        spelling: { gfx11+: xor_b }
        columns: { memory: { atomic: ixor } }
      inc:
        offset: { gfx6-7: 12, gfx8-9: 11, gfx10+: 12 }
        spelling: { gfx11+: inc_u }
        columns: { memory: { atomic: inc_wrap } }
      dec:
        offset: { gfx6-7: 13, gfx8-9: 12, gfx10+: 13 }
        spelling: { gfx11+: dec_u }
        columns: { memory: { atomic: dec_wrap } }
  atomic_size:
    doc: The width of an atomic.
    members:
      single: { text: "", offset: 0, spelling: { gfx11+: "32" }, columns: { memory: { bytes: 4 } } }
      double:
        text: _x2
        offset: { gfx6-10: 32, gfx11+: 13 }
        spelling: { gfx11+: "64" }
        columns: { memory: { bytes: 8 } }
  other_atomic:
    doc: Float and saturating atomics, which only some generations have.
    members:
      fcmpswap:
        offset: { gfx6-7: 0, gfx10.1: 0, gfx10.3: 10, gfx11: 25 }
        spelling: { gfx11: cmpswap_f32 }
        columns: { memory: { atomic: fcmpxchg, bytes: 4 } }
      fmin:
        offset: { gfx6-7: 1, gfx10.1: 1, gfx10.3: 11, gfx11+: 26 }
        spelling: { gfx11: min_f32, gfx12: min_num_f32 }
        columns: { memory: { atomic: fmin, bytes: 4 } }
      fmax:
        offset: { gfx6-7: 2, gfx10.1: 2, gfx10.3: 12, gfx11+: 27 }
        spelling: { gfx11: max_f32, gfx12: max_num_f32 }
        columns: { memory: { atomic: fmax, bytes: 4 } }
      fcmpswap_x2:
        offset: { gfx6-7: 32, gfx10.1: 32, gfx10.3: 42 }
        columns: { memory: { atomic: fcmpxchg, bytes: 8 } }
      fmin_x2: { offset: { gfx6-7: 33, gfx10.1: 33, gfx10.3: 43 }, columns: { memory: { atomic: fmin, bytes: 8 } } }
      fmax_x2: { offset: { gfx6-7: 34, gfx10.1: 34, gfx10.3: 44 }, columns: { memory: { atomic: fmax, bytes: 8 } } }
      add_f32: { offset: { gfx11+: 31 }, columns: { memory: { atomic: fadd, bytes: 4 } } }
      pk_add_f16: { offset: { gfx12: 34 }, columns: { memory: { atomic: fadd_f16x2, bytes: 4 } } }
      pk_add_bf16: { offset: { gfx12: 35 }, columns: { memory: { atomic: fadd_bf16x2, bytes: 4 } } }
      csub:
        offset: { gfx10.3+: 0 }
        spelling: { gfx11: csub_u32, gfx12: sub_clamp_u32 }
        columns: { memory: { atomic: usub_sat, bytes: 4 } }
      cond_sub_u32: { offset: { gfx12: 25 }, columns: { memory: { atomic: usub_cond, bytes: 4 } } }
