# yaml-language-server: $schema=../schemas/amd-hazards.schema.json
# Sequences of instructions that the hardware does not interlock. The compiler breaks them up, and the emulator
# stops on them. The facts are those that Mesa's ACO and LLVM act on; none was tested on hardware.

# An instruction is in a class if it passes every test of any one entry.
classes:
  valu: [{ units: [valu, transcendental] }]
  transcendental: [{ units: [transcendental] }]
  salu: [{ units: [salu] }]
  alu: [{ units: [salu, valu, transcendental] }]
  smem: [{ units: [smem] }]
  scalar: [{ units: [salu, smem] }]
  lds: [{ units: [lds] }]
  lds_or_flat: [{ units: [lds, flat] }]
  segmented_vmem: [{ units: [vmem] }]
  vmem: [{ units: [vmem, flat] }]
  vmem_with_result: [{ units: [vmem, flat], writes: vgpr }]
  vmem_store: [{ units: [vmem, flat], effects: [store, atomic], except: vmem_with_result }]
  vector_memory: [{ units: [vmem, flat, lds] }]
  vector: [{ units: [valu, transcendental, vmem, flat, lds, interpolation, export] }]
  interpolation: [{ units: [interpolation] }]
  export: [{ units: [export] }]
  branch: [{ units: [branch] }]
  not_nop: [{ except: nop }]
  nop: [{ opcodes: [s_nop] }]
  vector_nop: [{ opcodes: [v_nop] }]
  working_valu: [{ units: [valu, transcendental], except: vector_nop }]
  valu_writing_sgpr: [{ units: [valu, transcendental], writes: scalar }]
  valu_reading_sgpr: [{ units: [valu, transcendental], reads: sgpr }]
  salu_with_result: [{ units: [salu], writes: any }, { opcodes: [s_mov_b32] }] # The move may write null.
  scalar_or_branch: [{ units: [salu, smem, branch] }]
  smem_through_descriptor: [{ spaces: [constant_buffer] }]
  smem_write: [{ units: [smem], effects: [store, atomic] }]
  lane_access: [{ behaviours: [read_lane, write_lane] }]
  lane_read: [{ behaviours: [read_lane, read_first_lane] }]
  write_lane: [{ behaviours: [write_lane] }]
  permlane: [{ behaviours: [permute_row, permute_cross_row, permute_halves] }]
  save_exec: [{ behaviours: [save_exec, write_exec] }]
  compare_to_exec: [{ formats: [vopc], writes: exec }]
  set_register: [{ behaviours: [set_register] }]
  register_access: [{ behaviours: [set_register, get_register] }]
  set_vskip: [{ opcodes: [s_setvskip] }]
  set_denorm_mode: [{ behaviours: [set_denorm_mode] }]
  div_fmas: [{ opcodes: [v_div_fmas_f32, v_div_fmas_f64] }]
  message: [{ opcodes: [s_sendmsg, s_sendmsghalt, s_ttracedata] }, { units: [lds], trait: gds }]
  scalar_relative_move: [{ units: [salu], behaviours: [move_relative_source, move_relative_destination] }]
  lds_by_m0: [{ units: [interpolation] }, { units: [vmem, flat, lds], trait: lds_by_m0 }]
  dpp: [{ trait: dpp }]
  wide_store: [{ effects: [store, atomic], trait: wide_store }]
  float_atomic: [{ units: [vmem, flat], trait: float_atomic }]
  nsa: [{ formats: [mimg], trait: nsa }]
  long_nsa: [{ formats: [mimg], trait: long_nsa }]
  buffer_with_odd_offset: [{ spaces: [buffer], trait: offset_bit_1_or_2 }]
  release_vgprs: [{ behaviours: [send_message], trait: releases_vgprs }]
  matrix: [{ formats: [vop3p], trait: matrix }]
  parameter_load: [{ behaviours: [load_parameter] }]
  early_parameter_load: [{ behaviours: [load_parameter], except: wait_va_vdst }]
  any_wait: [{ behaviours: [wait, wait_counter, wait_idle] }]
  wait_vmcnt: [{ drains: vm }]
  wait_vscnt: [{ drains: vs }]
  wait_lgkmcnt: [{ drains: lgkm }]
  wait_vm_vsrc: [{ drains: vm_vsrc }]
  wait_va_vdst: [{ drains: va_vdst }]
  wait_va_sdst: [{ drains: va_sdst }]
  wait_va_vcc: [{ drains: va_vcc }]
  wait_sa_sdst: [{ drains: sa_sdst }]

hazards:
  # GFX6 to GFX9 count wait states: one for each instruction, and n + 1 for `s_nop n`.
  valu-sgpr-then-smem:
    doc: SMEM needs 4 wait states after a VALU writes an SGPR that it reads.
    on: gfx6
    steps:
      - { is: valu, holds: writes, only: scalar }
      - { is: smem, uses: operands, within: { waitStates: 4 } }
    fix: wait_states
  salu-descriptor-then-smem:
    doc: SMEM needs 4 wait states after a SALU writes its buffer descriptor.
    on: gfx6
    steps:
      - { is: salu, holds: writes, only: sgpr }
      - { is: smem_through_descriptor, uses: first_operand, within: { waitStates: 4 } }
    fix: wait_states
  interpolation-then-lane-read:
    doc: Reading a lane of an interpolation's result needs a wait state.
    on: gfx6
    steps:
      - { is: interpolation, holds: writes }
      - { is: lane_read, uses: first_operand, within: { waitStates: 1 } }
    fix: wait_states
  setreg-then-register-access:
    doc: s_getreg and s_setreg need 2 wait states after s_setreg.
    on: gfx6-9
    steps:
      - { is: set_register }
      - { is: register_access, within: { waitStates: 2 } }
    fix: wait_states
  vskip-then-vector:
    doc: A vector instruction needs 2 wait states after vskip is set.
    on: gfx6-9
    steps:
      - { is: set_vskip }
      - { is: vector, within: { waitStates: 2 } }
    fix: wait_states
  valu-vcc-then-div-fmas:
    doc: v_div_fmas needs 4 wait states after a VALU writes VCC.
    on: gfx6-9
    steps:
      - { is: valu, holds: writes, only: vcc }
      - { is: div_fmas, within: { waitStates: 4 } }
    fix: wait_states
  valu-sgpr-then-lane-select:
    doc: v_readlane and v_writelane need 4 wait states after a VALU writes their lane number.
    on: gfx6-9
    steps:
      - { is: valu, holds: writes, only: scalar }
      - { is: lane_access, uses: second_operand, within: { waitStates: 4 } }
    fix: wait_states
  valu-sgpr-then-vmem:
    doc: Vector memory needs 5 wait states after a VALU writes an SGPR that it reads.
    on: gfx6-9
    steps:
      - { is: valu, holds: writes, only: scalar }
      - { is: vmem, uses: operands, within: { waitStates: 5 } }
    fix: wait_states
  salu-m0-then-message:
    doc: GDS and messages need a wait state after a SALU writes M0.
    on: gfx6-9
    steps:
      - { is: salu, holds: writes, only: m0 }
      - { is: message, within: { waitStates: 1 } }
    fix: wait_states
  wide-store-then-overwrite:
    doc: A VALU needs a wait state before it overwrites the data of a store of more than 64 bits.
    on: gfx7-9
    steps:
      - { is: wide_store, holds: data }
      - { is: valu, uses: writes, within: { waitStates: 1 } }
    fix: wait_states
  smem-write-then-smem:
    doc: A scalar store or atomic cannot start a run of SMEM instructions.
    on: gfx8-9
    steps:
      - { is: smem_write }
      - { is: smem, within: { waitStates: 1 } }
    fix: wait_states
  smem-then-smem-write:
    doc: A scalar store or atomic cannot continue a run of SMEM instructions.
    on: gfx8-9
    steps:
      - { is: smem }
      - { is: smem_write, within: { waitStates: 1 } }
    fix: wait_states
  valu-exec-then-dpp:
    doc: DPP needs 5 wait states after a VALU writes EXEC.
    on: gfx8-9
    steps:
      - { is: valu, holds: writes, only: exec }
      - { is: dpp, within: { waitStates: 5 } }
    fix: wait_states
  valu-vgpr-then-dpp:
    doc: DPP needs 2 wait states after a VALU writes its source.
    on: gfx8-9
    steps:
      - { is: valu, holds: writes, only: vgpr }
      - { is: dpp, uses: first_operand, within: { waitStates: 2 } }
    fix: wait_states
  salu-m0-then-relative-move:
    doc: s_movrel needs a wait state after a SALU writes M0.
    on: gfx9
    steps:
      - { is: salu, holds: writes, only: m0 }
      - { is: scalar_relative_move, within: { waitStates: 1 } }
    fix: wait_states
  salu-m0-then-lds-access:
    doc: An LDS access that M0 addresses needs a wait state after a SALU writes M0.
    on: gfx9
    steps:
      - { is: salu, holds: writes, only: m0 }
      - { is: lds_by_m0, within: { waitStates: 1 } }
    fix: wait_states

  # GFX10 and GFX10.3.
  float-atomic-then-denorm-mode:
    doc: s_denorm_mode needs 3 wait states, a VALU or a wait after a float atomic.
    alias: FPAtomicToDenormModeHazard
    on: gfx10
    steps:
      - { is: float_atomic }
      - { is: set_denorm_mode, within: { waitStates: 3 }, unless: [valu, any_wait] }
    fix: wait_states
  salu-exec-then-long-nsa:
    doc: An NSA instruction of four or more dwords cannot directly follow a SALU that writes EXEC.
    on: gfx10
    steps:
      - { is: salu, holds: writes, only: exec }
      - { is: long_nsa, within: { waitStates: 1 } }
    fix: wait_states
  vmem-load-then-scalar-write:
    doc: A scalar instruction overwrites a register that a vector load may not have read yet.
    alias: VMEMtoScalarWriteHazard
    disputed: save_exec # LLVM overlooks an implicit write of EXEC.
    on: gfx10.1
    steps:
      - { is: vmem_with_result, holds: reads, only: scalar }
      - { is: scalar, uses: writes, unless: [valu, wait_vm_vsrc, wait_vmcnt] }
    fix: vm_vsrc
  vmem-store-then-scalar-write:
    doc: A scalar instruction overwrites a register that a vector store may not have read yet.
    alias: VMEMtoScalarWriteHazard
    disputed: save_exec # LLVM overlooks an implicit write of EXEC.
    on: gfx10.1
    steps:
      - { is: vmem_store, holds: reads, only: scalar }
      - { is: scalar, uses: writes, unless: [valu, wait_vm_vsrc, wait_vscnt] }
    fix: vm_vsrc
  lds-then-scalar-write:
    doc: A scalar instruction overwrites a register that an LDS access may not have read yet.
    alias: VMEMtoScalarWriteHazard
    disputed: save_exec # LLVM overlooks an implicit write of EXEC.
    on: gfx10.1
    steps:
      - { is: lds_or_flat, holds: reads, only: scalar }
      - { is: scalar, uses: writes, unless: [valu, wait_vm_vsrc, wait_lgkmcnt] }
    fix: vm_vsrc
  smem-then-valu-write:
    doc: A VALU overwrites an SGPR that SMEM may not have read yet.
    alias: SMEMtoVectorWriteHazard
    on: gfx10.1
    steps:
      - { is: smem, holds: operands }
      - { is: valu, uses: writes, unless: [salu_with_result, wait_lgkmcnt] }
    fix: scalar_move
  cmpx-then-permlane:
    doc: A permlane needs a VALU other than v_nop after a compare that writes EXEC.
    alias: VcmpxPermlaneHazard
    on: gfx10.1
    steps:
      - { is: compare_to_exec }
      - { is: permlane, unless: [working_valu] }
    fix: move_source
  exec-read-then-valu-write:
    doc: A VALU overwrites EXEC, which a scalar instruction may not have read yet.
    alias: VcmpxExecWARHazard
    on: gfx10.1
    steps:
      - { is: scalar_or_branch, holds: reads, only: exec }
      - { is: valu, uses: writes, unless: [valu_writing_sgpr, wait_sa_sdst] }
    fix: sa_sdst
  lds-branch-vmem:
    doc: Vector memory after LDS and a branch needs s_waitcnt_vscnt null, 0.
    alias: LdsBranchVmemWARHazard
    on: gfx10.1
    steps:
      - { is: lds }
      - { is: branch, unless: [segmented_vmem, wait_vscnt] }
      - { is: segmented_vmem, unless: [lds, wait_vscnt] }
    fix: store_wait
  vmem-branch-lds:
    doc: LDS after vector memory and a branch needs s_waitcnt_vscnt null, 0.
    alias: LdsBranchVmemWARHazard
    on: gfx10.1
    steps:
      - { is: segmented_vmem }
      - { is: branch, unless: [lds, wait_vscnt] }
      - { is: lds, unless: [segmented_vmem, wait_vscnt] }
    fix: store_wait
  long-nsa-then-buffer:
    doc: A buffer access whose offset has bit 1 or 2 set cannot directly follow a long NSA instruction.
    alias: NSAToVMEMBug
    on: gfx10.1
    steps:
      - { is: long_nsa }
      - { is: buffer_with_odd_offset, within: { waitStates: 1 } }
    fix: wait_states
  writelane-then-nsa:
    doc: An NSA instruction cannot directly follow v_writelane.
    alias: waNsaCannotFollowWritelane
    on: gfx10.1
    steps:
      - { is: write_lane }
      - { is: nsa, within: { waitStates: 1 } }
    fix: wait_states

  # GFX11 and GFX11.5.
  release-without-nop:
    doc: The message that releases VGPRs needs an s_nop directly before it.
    on: gfx11+
    steps:
      - { is: not_nop }
      - { is: release_vgprs, within: { waitStates: 1 } }
    fix: wait_states
  cmpx-directly-then-permlane:
    doc: A permlane needs a VALU after a compare that writes EXEC.
    alias: VcmpxPermlaneHazard
    on: gfx11+
    steps:
      - { is: compare_to_exec }
      - { is: permlane, unless: [valu] }
    fix: move_source
  valu-then-parameter-load:
    doc: A parameter load overwrites a VGPR that one of the last 15 VALUs uses, without waiting for them.
    alias: LdsDirectVALUHazard
    on: gfx11+
    steps:
      - { is: valu, holds: reads_and_writes, only: vgpr }
      - { is: early_parameter_load, uses: writes, within: { valu: 15 }, unless: [wait_va_vdst] }
    fix: va_vdst
  memory-then-parameter-load:
    doc: A parameter load overwrites a VGPR that a memory instruction may still be using.
    alias: LdsDirectVMEMHazard
    on: gfx11+
    steps:
      - { is: vector_memory, holds: reads_and_writes, only: vgpr }
      - { is: parameter_load, uses: writes, unless: [valu, export, wait_vm_vsrc] }
    fix: vm_vsrc
  transcendental-then-use:
    doc: A VALU reads a transcendental's result within 5 VALUs and 1 transcendental, with no wait on va_vdst.
    alias: VALUTransUseHazard
    on: gfx11.0
    steps:
      - { is: transcendental, holds: writes, only: vgpr }
      - { is: valu, uses: operands, within: { valu: 6, transcendental: 2 }, unless: [wait_va_vdst, vector_memory, export] }
    fix: va_vdst
  partial-forwarding:
    doc: A VALU reads two recent results, one from before a SALU wrote EXEC and one from after, with no wait on va_vdst.
    alias: VALUPartialForwardingHazard
    on: gfx11
    waveSize: 64
    endsOnOverwrite: true
    steps:
      - { is: valu, holds: writes, only: vgpr }
      - { is: salu, needs: writes, only: exec, within: { valu: 3 }, keepsCounting: true, unless: [wait_va_vdst, vector_memory, export] }
      - { is: valu, holds: writes, only: vgpr, within: { valu: 3 }, unless: [wait_va_vdst, vector_memory, export] }
      - { is: valu, uses: operands, within: { valu: 5 }, unless: [wait_va_vdst, vector_memory, export] }
    fix: va_vdst
  mask-then-salu-write:
    doc: An SGPR that a VALU used as a lane mask is overwritten by a SALU and read, with no wait on sa_sdst.
    alias: VALUMaskWriteHazard
    on: gfx11
    waveSize: 64
    steps:
      - { is: valu, holds: lane_mask, only: sgpr }
      - { is: salu, uses: writes, unless: [valu_reading_sgpr] }
      - { is: alu, uses: operands, unless: [wait_sa_sdst] }
    fix: sa_sdst
  mask-then-valu-vcc-write:
    doc: VCC, which a VALU used as a lane mask, is overwritten by a VALU and read, with no wait on va_vcc.
    alias: VALUMaskWriteHazard
    disputed: alu # Mesa 25.0 guards only against a SALU writer.
    on: gfx11
    waveSize: 64
    steps:
      - { is: valu, holds: lane_mask, only: vcc }
      - { is: valu, uses: writes, unless: [valu_reading_sgpr] }
      - { is: alu, uses: operands, unless: [wait_va_vcc] }
    fix: va_vcc
  mask-then-valu-sgpr-write:
    doc: An SGPR that a VALU used as a lane mask is overwritten by a VALU and read, with no wait on va_sdst.
    alias: VALUMaskWriteHazard
    disputed: alu # Mesa 25.0 guards only against a SALU writer.
    on: gfx11
    waveSize: 64
    steps:
      - { is: valu, holds: lane_mask, only: numbered_sgpr }
      - { is: valu, uses: writes, unless: [valu_reading_sgpr] }
      - { is: alu, uses: operands, unless: [wait_va_sdst] }
    fix: va_sdst
  matrix-then-matrix:
    doc: A matrix multiply needs another VALU before it takes the last one's result as a factor.
    on: gfx11+
    steps:
      - { is: matrix, holds: writes }
      - { is: matrix, uses: first_two_operands, within: { valu: 1 } }
    fix: vector_nop
