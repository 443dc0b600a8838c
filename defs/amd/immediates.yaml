# yaml-language-server: $schema=../schemas/amd-immediates.schema.json
# What is packed into immediates and modifiers, and the names that assembly text gives the values.

fields:
  waitCounts:
    vmcnt: { gfx6-8: 3:0, gfx9-10: [3:0, 15:14], gfx11+: 15:10 }
    expcnt: { gfx6-10: 6:4, gfx11+: 2:0 }
    lgkmcnt: { gfx6-9: 11:8, gfx10: 13:8, gfx11+: 9:4 }
  storeCount:
    vscnt: { gfx10+: 5:0 }
  dependencies:
    depctr_hold_cnt: { gfx10.3+: 7 }
    depctr_sa_sdst: 0
    depctr_va_vdst: 15:12
    depctr_va_sdst: 11:9
    depctr_va_ssrc: 8
    depctr_va_vcc: 1
    depctr_vm_vsrc: 4:2
  delay: { instid0: 3:0, instskip: 6:4, instid1: 10:7 }
  hardwareRegister: { id: 5:0, offset: 10:6, lastBit: 15:11 }
  message:
    id: { gfx6-10: 3:0, gfx11+: 7:0 }
    operation: { gfx6-10: 6:4 }
    stream: { gfx6-10: 9:8 }

names:
  hardwareRegister:
    HW_REG_MODE: { gfx6-11: 1 }
    HW_REG_STATUS: { gfx6-11: 2 }
    HW_REG_TRAPSTS: { gfx6-11: 3 }
    HW_REG_HW_ID: { gfx6-9: 4 }
    HW_REG_GPR_ALLOC: { gfx6-11: 5 }
    HW_REG_LDS_ALLOC: { gfx6-11: 6 }
    HW_REG_IB_STS: 7
    HW_REG_SH_MEM_BASES: { gfx9-11: 15 }
    HW_REG_TBA_LO: { gfx9-10: 16 }
    HW_REG_TBA_HI: { gfx9-10: 17 }
    HW_REG_TMA_LO: { gfx9-10: 18 }
    HW_REG_TMA_HI: { gfx9-10: 19 }
    HW_REG_FLAT_SCR_LO: { gfx10-11: 20 }
    HW_REG_FLAT_SCR_HI: { gfx10-11: 21 }
    HW_REG_XNACK_MASK: { gfx10.1: 22 }
    HW_REG_HW_ID1: { gfx10-11: 23 }
    HW_REG_HW_ID2: { gfx10-11: 24 }
    HW_REG_POPS_PACKER: { gfx10: 25 }
    HW_REG_SHADER_CYCLES: { gfx10.3-11: 29 }
    HW_REG_PERF_SNAPSHOT_DATA: { gfx11: 27, gfx12: 10 }
    HW_REG_PERF_SNAPSHOT_PC_LO: { gfx11: 18, gfx12: 11 }
    HW_REG_PERF_SNAPSHOT_PC_HI: { gfx11: 19, gfx12: 12 }
    HW_REG_PERF_SNAPSHOT_DATA1: { gfx12: 15 }
    HW_REG_PERF_SNAPSHOT_DATA2: { gfx12: 16 }
    HW_REG_WAVE_MODE: { gfx12: 1 }
    HW_REG_WAVE_STATUS: { gfx12: 2 }
    HW_REG_WAVE_STATE_PRIV: { gfx12: 4 }
    HW_REG_WAVE_GPR_ALLOC: { gfx12: 5 }
    HW_REG_WAVE_LDS_ALLOC: { gfx12: 6 }
    HW_REG_WAVE_EXCP_FLAG_PRIV: { gfx12: 17 }
    HW_REG_WAVE_EXCP_FLAG_USER: { gfx12: 18 }
    HW_REG_WAVE_TRAP_CTRL: { gfx12: 19 }
    HW_REG_WAVE_SCRATCH_BASE_LO: { gfx12: 20 }
    HW_REG_WAVE_SCRATCH_BASE_HI: { gfx12: 21 }
    HW_REG_WAVE_HW_ID1: { gfx12: 23 }
    HW_REG_WAVE_HW_ID2: { gfx12: 24 }
    HW_REG_WAVE_SCHED_MODE: { gfx12: 26 }
    HW_REG_SHADER_CYCLES_LO: { gfx12: 29 }
    HW_REG_SHADER_CYCLES_HI: { gfx12: 30 }
    HW_REG_WAVE_DVGPR_ALLOC_LO: { gfx12: 31 }
    HW_REG_WAVE_DVGPR_ALLOC_HI: { gfx12: 32 }

  # Messages that take no operation.
  message:
    MSG_INTERRUPT: 1
    MSG_HS_TESSFACTOR: { gfx11+: 2 }
    MSG_DEALLOC_VGPRS: { gfx11+: 3 }
    MSG_SAVEWAVE: { gfx8-10: 4 }
    MSG_STALL_WAVE_GEN: { gfx9-11: 5 }
    MSG_HALT_WAVES: { gfx9-11: 6 }
    MSG_ORDERED_PS_DONE: { gfx9-10: 7 }
    MSG_EARLY_PRIM_DEALLOC: { gfx9-10: 8 }
    MSG_GS_ALLOC_REQ: { gfx9+: 9 }
    MSG_GET_DOORBELL: { gfx9-10: 10 }
    MSG_GET_DDID: { gfx10: 11 }
    MSG_RTN_GET_DOORBELL: { gfx11+: 128 }
    MSG_RTN_GET_DDID: { gfx11+: 129 }
    MSG_RTN_GET_TMA: { gfx11+: 130 }
    MSG_RTN_GET_REALTIME: { gfx11+: 131 }
    MSG_RTN_SAVE_WAVE: { gfx11+: 132 }
    MSG_RTN_GET_TBA: { gfx11+: 133 }
    MSG_RTN_GET_TBA_TO_PC: { gfx11+: 134 }
    MSG_RTN_GET_SE_AID_ID: { gfx12: 135 }
  geometryMessage: { MSG_GS: { gfx6-10: 2 }, MSG_GS_DONE: { gfx6-10: 3 } }
  geometryOperation: { GS_OP_NOP: 0, GS_OP_CUT: 1, GS_OP_EMIT: 2, GS_OP_EMIT_CUT: 3 }
  systemMessage: { MSG_SYSMSG: { gfx6-10: 15 } }
  systemOperation:
    SYSMSG_OP_ECC_ERR_INTERRUPT: 1
    SYSMSG_OP_REG_RD: 2
    SYSMSG_OP_HOST_TRAP_ACK: { gfx6-8: 3 }
    SYSMSG_OP_TTRACE_PC: 4

  delayDependency:
    NO_DEP: 0
    VALU_DEP_1: 1
    VALU_DEP_2: 2
    VALU_DEP_3: 3
    VALU_DEP_4: 4
    TRANS32_DEP_1: 5
    TRANS32_DEP_2: 6
    TRANS32_DEP_3: 7
    FMA_ACCUM_CYCLE_1: 8
    SALU_CYCLE_1: 9
    SALU_CYCLE_2: 10
    SALU_CYCLE_3: 11
  delaySkip: { SAME: 0, NEXT: 1, SKIP_1: 2, SKIP_2: 3, SKIP_3: 4, SKIP_4: 5 }
  version:
    UC_VERSION_GFX7: 0
    UC_VERSION_GFX8: 1
    UC_VERSION_GFX9: 2
    UC_VERSION_GFX10: 4
    UC_VERSION_GFX11: 6
    UC_VERSION_GFX12: 9
    UC_VERSION_W64_BIT: 0x2000
    UC_VERSION_W32_BIT: 0x4000
    UC_VERSION_MDP_BIT: 0x8000
  indexMode: { SRC0: 1, SRC1: 2, SRC2: 4, DST: 8 }
  parameter: { p10: 0, p20: 1, p0: 2 }

  sdwaSelect: { BYTE_0: 0, BYTE_1: 1, BYTE_2: 2, BYTE_3: 3, WORD_0: 4, WORD_1: 5, DWORD: 6 }
  sdwaUnused: { UNUSED_PAD: 0, UNUSED_SEXT: 1, UNUSED_PRESERVE: 2 }
  dimension:
    SQ_RSRC_IMG_1D: 0
    SQ_RSRC_IMG_2D: 1
    SQ_RSRC_IMG_3D: 2
    SQ_RSRC_IMG_CUBE: 3
    SQ_RSRC_IMG_1D_ARRAY: 4
    SQ_RSRC_IMG_2D_ARRAY: 5
    SQ_RSRC_IMG_2D_MSAA: 6
    SQ_RSRC_IMG_2D_MSAA_ARRAY: 7

  scope: { SCOPE_CU: 0, SCOPE_SE: 1, SCOPE_DEV: 2, SCOPE_SYS: 3 }
  loadHint: { TH_LOAD_RT: 0, TH_LOAD_NT: 1, TH_LOAD_HT: 2, TH_LOAD_LU: 3, TH_LOAD_NT_RT: 4, TH_LOAD_RT_NT: 5, TH_LOAD_NT_HT: 6 }
  storeHint:
    TH_STORE_RT: 0
    TH_STORE_NT: 1
    TH_STORE_HT: 2
    TH_STORE_WB: 3
    TH_STORE_NT_RT: 4
    TH_STORE_RT_NT: 5
    TH_STORE_NT_HT: 6
    TH_STORE_NT_WB: 7
  # At system scope, hint 3 has another name.
  systemLoadHint: { TH_LOAD_BYPASS: 3 }
  systemStoreHint: { TH_STORE_BYPASS: 3 }
  atomicHint:
    TH_ATOMIC_RT: 0
    TH_ATOMIC_RETURN: 1
    TH_ATOMIC_NT: 2
    TH_ATOMIC_NT_RETURN: 3
    TH_ATOMIC_CASCADE_RT: 4
    TH_ATOMIC_CASCADE_NT: 6

# Runs of values: NAME0, NAME1 and so on, or with `suffixes` NAME_SUFFIX.
series:
  exportTarget:
    - { name: mrt, first: 0, count: 8 }
    - { name: mrtz, first: 8 }
    - { name: "null", first: 9, on: gfx6-10 }
    - { name: pos, first: 12, count: 4, on: gfx6-9 }
    - { name: pos, first: 12, count: 5, on: gfx10+ }
    - { name: prim, first: 20, on: gfx10+ }
    - { name: dual_src_blend, first: 21, count: 2, on: gfx11+ }
    - { name: param, first: 32, count: 32, on: gfx6-10 }
  dataFormat:
    - name: BUF_DATA_FORMAT
      first: 0
      on: gfx6-9
      suffixes: [INVALID, "8", "16", "8_8", "32", "16_16", "10_11_11", "11_11_10", "10_10_10_2", "2_10_10_10", "8_8_8_8",
        "32_32", "16_16_16_16", "32_32_32", "32_32_32_32", RESERVED_15]
  numberFormat:
    - { name: BUF_NUM_FORMAT, first: 0, on: gfx6-7, suffixes: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, SNORM_OGL, FLOAT] }
    - { name: BUF_NUM_FORMAT, first: 0, on: gfx8-9, suffixes: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, RESERVED_6, FLOAT] }
  bufferFormat:
    - { name: BUF_FMT_INVALID, first: 0, on: gfx10+ }
    - { name: BUF_FMT_8, first: 1, on: gfx10+, suffixes: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT] }
    - { name: BUF_FMT_16, first: 7, on: gfx10+, suffixes: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, FLOAT] }
    - { name: BUF_FMT_8_8, first: 14, on: gfx10+, suffixes: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT] }
    - { name: BUF_FMT_32, first: 20, on: gfx10+, suffixes: [UINT, SINT, FLOAT] }
    - { name: BUF_FMT_16_16, first: 23, on: gfx10+, suffixes: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, FLOAT] }
    - { name: BUF_FMT_10_11_11, first: 30, on: gfx10, suffixes: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, FLOAT] }
    - { name: BUF_FMT_10_11_11, first: 30, on: gfx11+, suffixes: [FLOAT] }
    - { name: BUF_FMT_11_11_10, first: 37, on: gfx10, suffixes: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, FLOAT] }
    - { name: BUF_FMT_11_11_10, first: 31, on: gfx11+, suffixes: [FLOAT] }
    - { name: BUF_FMT_10_10_10_2, first: 44, on: gfx10, suffixes: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT] }
    - { name: BUF_FMT_10_10_10_2, first: 32, on: gfx11+, suffixes: [UNORM, SNORM, UINT, SINT] }
    - { name: BUF_FMT_2_10_10_10, first: { gfx10: 50, gfx11+: 36 }, on: gfx10+, suffixes: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT] }
    - { name: BUF_FMT_8_8_8_8, first: { gfx10: 56, gfx11+: 42 }, on: gfx10+, suffixes: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT] }
    - { name: BUF_FMT_32_32, first: { gfx10: 62, gfx11+: 48 }, on: gfx10+, suffixes: [UINT, SINT, FLOAT] }
    - { name: BUF_FMT_16_16_16_16, first: { gfx10: 65, gfx11+: 51 }, on: gfx10+, suffixes: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, FLOAT] }
    - { name: BUF_FMT_32_32_32, first: { gfx10: 72, gfx11+: 58 }, on: gfx10+, suffixes: [UINT, SINT, FLOAT] }
    - { name: BUF_FMT_32_32_32_32, first: { gfx10: 75, gfx11+: 61 }, on: gfx10+, suffixes: [UINT, SINT, FLOAT] }
