# yaml-language-server: $schema=../schemas/amd-costs.schema.json
# What instructions cost, in clock cycles. The scheduler and the `latency` and `inverseThroughput` statistics use it.
# ALU figures follow LLVM's scheduling models, as `llvm-mca --instruction-tables` prints them. Memory latencies and
# the guesses about control flow are fitted to RADV's estimates. None was measured on hardware.

# A GCN SIMD has 16 lanes, so a wave issues at most every fourth cycle, and waits for each instruction to leave its
# pipe. An RDNA SIMD has 32, and a wave goes on to independent work at once; a wave64 takes two passes.
overlapsInstructions: gfx10+

# Nothing in machine code says how often it runs, so these are guesses.
frequencies:
  # The trips round a loop, by its depth. Deeper loops take the last.
  loopTrips: [8, 4, 2]
  # How often the code runs that a branch would skip.
  uniformBranch: 0.5
  divergentBranch: 0.75

# Each serves one instruction at a time, and the waves of a SIMD share it.
pipes: [none, scalar, vector, transcendental, branch, memory, lds, export]

# An opcode is in the first class that holds it, which it does if it passes every test of any one entry.
#   busy: the cycles for which it holds its pipe, in each pass
#   latency: the cycles from its issue until its result can be used, or until its wait counter drops
classes:
  double_transcendental:
    holds: [{ units: [transcendental], types: [f64] }]
    pipe: vector
    busy: { gfx6-9: 64, gfx10: 16, gfx11+: 32 }
    latency: { gfx6-9: 64, gfx10: 24, gfx11+: 40 }
    twoPasses: gfx10+
  double:
    holds: [{ units: [valu], types: [f64] }]
    pipe: vector
    busy: { gfx6-9: 32, gfx10: 16, gfx11+: 32 }
    latency: { gfx6-9: 32, gfx10: 22, gfx11+: 38 }
    twoPasses: gfx10+
  transcendental:
    holds: [{ units: [transcendental] }]
    pipe: { gfx6-9: vector, gfx10+: transcendental }
    busy: { gfx6-9: 16, gfx10+: 4 }
    latency: { gfx6-9: 16, gfx10+: 10 }
    twoPasses: gfx10+
  wide_multiply:
    holds:
      - opcodes: [v_mul_lo_u32, v_mul_lo_i32, v_mul_hi_u32, v_mul_hi_i32, v_mad_u64_u32, v_mad_i64_i32]
      - opcodes: [v_mqsad_u32_u8, v_qsad_pk_u16_u8]
    pipe: vector
    busy: { gfx6-9: 16, gfx10+: 4 }
    latency: { gfx6-9: 16, gfx10+: 8 }
    twoPasses: gfx10+
  wide_integer:
    holds: [{ units: [valu], types: [b64, u64, i64] }, { behaviours: [swap] }]
    pipe: vector
    busy: { gfx6-9: 8, gfx10+: 2 }
    latency: { gfx6-9: 8, gfx10+: 6 }
    twoPasses: gfx10+
  conversion:
    holds:
      - opcodes: [v_cvt_f32_i32, v_cvt_f32_u32, v_cvt_i32_f32, v_cvt_u32_f32, v_cvt_f16_f32, v_cvt_f32_f16]
      - opcodes: [v_cvt_flr_i32_f32, v_cvt_rpi_i32_f32, v_cvt_off_f32_i4]
    pipe: vector
    busy: { gfx6-9: 16, gfx10+: 1 }
    latency: { gfx6-9: 16, gfx10+: 5 }
    twoPasses: gfx10+
  # GFX11's second ALU takes the upper half of a wave64 in the same cycle.
  dual_alu:
    holds: [{ hasDualForm: true }, { opcodes: [v_fma_f32] }]
    pipe: vector
    busy: { gfx6-9: 4, gfx10+: 1 }
    latency: { gfx6-9: 4, gfx10+: 5 }
    twoPasses: gfx10
  parameter_load:
    holds: [{ formats: [ldsdir] }]
    pipe: lds
    busy: 1
    latency: 13
  vector:
    holds: [{ units: [valu, interpolation] }]
    pipe: vector
    busy: { gfx6-9: 4, gfx10+: 1 }
    latency: { gfx6-9: 4, gfx10+: 5 }
    twoPasses: gfx10+
  scalar:
    holds: [{ units: [salu] }]
    pipe: scalar
    busy: { gfx6-9: 4, gfx10+: 1 }
    latency: { gfx6-9: 4, gfx10+: 2 }
  # Descriptors and constants at fixed places are nearly always in the scalar cache. Computed offsets may miss it.
  scalar_memory:
    holds: [{ units: [smem] }]
    pipe: scalar
    busy: { gfx6-9: 4, gfx10+: 1 }
    latency: 30
    indexedLatency: 200
  vector_memory:
    holds: [{ units: [vmem, flat] }]
    pipe: memory
    busy: { gfx6-9: 4, gfx10+: 1 }
    latency: 320
  lds:
    holds: [{ units: [lds] }]
    pipe: lds
    busy: { gfx6-9: 4, gfx10+: 1 }
    latency: 20
  export:
    holds: [{ units: [export] }]
    pipe: export
    busy: { gfx6-9: 16, gfx10+: 1 }
    latency: 16
  branch:
    holds: [{ units: [branch] }]
    pipe: branch
    busy: { gfx6-9: 8, gfx10+: 1 }
    latency: 0
  control:
    holds: [{ units: [control] }]
    pipe: none
    busy: { gfx6-9: 4, gfx10+: 1 }
    latency: 0
