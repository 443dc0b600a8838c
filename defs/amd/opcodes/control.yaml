# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Branches, waits, messages and hardware registers.

defaults: { unit: control }

opcodes:
  s_endpgm:
    doc: Ends the wave.
    format: sopp
    number: { gfx6-10: 1, gfx11+: 48 }
    signature: optional_number
    unit: branch
    branch: end
  s_endpgm_saved:
    doc: Ends a wave whose state has been saved.
    format: sopp
    number: { gfx8-10: 27, gfx11+: 49 }
    signature: none
    unit: branch
    branch: end
  s_endpgm_ordered_ps_done:
    doc: Leaves the ordered section, and ends the wave.
    format: sopp
    number: { gfx9-10: 30, gfx11: 50 }
    signature: none
    unit: branch
    branch: end
  s_code_end:
    doc: Pads the end of a program; never run.
    format: sopp
    number: { gfx10+: 31 }
    signature: none
    behaviour: illegal
  s_branch:
    doc: Jumps.
    format: sopp
    number: { gfx6-10: 2, gfx11+: 32 }
    signature: branch
    unit: branch
    branch: always
  s_cbranch_scc0:
    doc: Jumps if scc is clear.
    format: sopp
    number: { gfx6-10: 4, gfx11+: 33 }
    signature: branch
    meaning: "!scc"
    unit: branch
    branch: conditional
    inverse: s_cbranch_scc1
  s_cbranch_scc1:
    doc: Jumps if scc is set.
    format: sopp
    number: { gfx6-10: 5, gfx11+: 34 }
    signature: branch
    meaning: scc
    unit: branch
    branch: conditional
    inverse: s_cbranch_scc0
  s_cbranch_vccz:
    doc: Jumps if vcc is zero.
    format: sopp
    number: { gfx6-10: 6, gfx11+: 35 }
    signature: branch
    meaning: vccz
    unit: branch
    branch: conditional
    reads: [vcc]
    inverse: s_cbranch_vccnz
  s_cbranch_vccnz:
    doc: Jumps if vcc is not zero.
    format: sopp
    number: { gfx6-10: 7, gfx11+: 36 }
    signature: branch
    meaning: "!vccz"
    unit: branch
    branch: conditional
    reads: [vcc]
    inverse: s_cbranch_vccz
  s_cbranch_execz:
    doc: Jumps if no lane is active.
    format: sopp
    number: { gfx6-10: 8, gfx11+: 37 }
    signature: branch
    meaning: execz
    unit: branch
    branch: conditional
    reads: [exec]
    inverse: s_cbranch_execnz
  s_cbranch_execnz:
    doc: Jumps if any lane is active.
    format: sopp
    number: { gfx6-10: 9, gfx11+: 38 }
    signature: branch
    meaning: "!execz"
    unit: branch
    branch: conditional
    reads: [exec]
    inverse: s_cbranch_execz
  s_cbranch_cdbgsys:
    doc: Jumps if the system debug flag is set.
    format: sopp
    number: { gfx6-10: 23, gfx11: 39 }
    signature: branch
    meaning: "false"
    unit: branch
    branch: conditional
  s_cbranch_cdbguser:
    doc: Jumps if the user debug flag is set.
    format: sopp
    number: { gfx6-10: 24, gfx11: 40 }
    signature: branch
    meaning: "false"
    unit: branch
    branch: conditional
  s_cbranch_cdbgsys_or_user:
    doc: Jumps if either debug flag is set.
    format: sopp
    number: { gfx6-10: 25, gfx11: 41 }
    signature: branch
    meaning: "false"
    unit: branch
    branch: conditional
  s_cbranch_cdbgsys_and_user:
    doc: Jumps if both debug flags are set.
    format: sopp
    number: { gfx6-10: 26, gfx11: 42 }
    signature: branch
    meaning: "false"
    unit: branch
    branch: conditional
  s_call_b64:
    doc: Jumps, saving the return address.
    format: sopk
    number: { gfx9: 21, gfx10: 22, gfx11+: 20 }
    signature: branch_with_result
    type: b64
    unit: branch
    branch: call
  s_getpc_b64:
    doc: The address of the next instruction.
    format: sop1
    number: { gfx6-7: 31, gfx8-9: 28, gfx10: 31, gfx11+: 71 }
    signature: scalar_result
    type: b64
    unit: salu
    behaviour: get_pc
  s_setpc_b64:
    doc: Jumps to an address.
    format: sop1
    number: { gfx6-7: 32, gfx8-9: 29, gfx10: 32, gfx11+: 72 }
    signature: scalar_source
    type: b64
    unit: branch
    branch: indirect
    behaviour: set_pc
  s_swappc_b64:
    doc: Jumps to an address, saving the return address.
    format: sop1
    number: { gfx6-7: 33, gfx8-9: 30, gfx10: 33, gfx11+: 73 }
    signature: scalar_unary
    type: b64
    unit: branch
    branch: indirect
    behaviour: swap_pc
  s_rfe_b64:
    doc: Returns from a trap handler.
    format: sop1
    number: { gfx6-7: 34, gfx8-9: 31, gfx10: 34, gfx11+: 74 }
    signature: scalar_source
    type: b64
    unit: branch
    branch: indirect
  s_rfe_restore_b64:
    doc: Returns from a trap handler, restoring the translation mode.
    format: sop2
    number: { gfx8-9: 43 }
    signature: scalar_compare
    type: b64
    types: { b: b32 }
    unit: branch
    branch: indirect
  s_cbranch_i_fork:
    doc: Splits the lanes by a mask, using the branch stack.
    format: sopk
    number: { gfx6-7: 17, gfx8-9: 16 }
    signature: branch_with_source
    type: b64
    unit: branch
    reads: [exec]
    writes: [exec]
  s_cbranch_g_fork:
    doc: Splits the lanes by a mask, with the target in registers.
    format: sop2
    number: { gfx6-7: 43, gfx8-9: 41 }
    signature: scalar_compare
    type: b64
    unit: branch
    reads: [exec]
    writes: [exec]
  s_cbranch_join:
    doc: Resumes the other side of a fork.
    format: sop1
    number: { gfx6-7: 50, gfx8-9: 46 }
    signature: scalar_source
    type: b32
    unit: branch
    writes: [exec]
  s_subvector_loop_begin:
    doc: Starts running a wave64 as two halves in turn.
    format: sopk
    number: { gfx10: 27, gfx11: 22 }
    signature: branch_with_result
    type: b32
    unit: branch
    reads: [exec]
    writes: [exec]
  s_subvector_loop_end:
    doc: Runs the other half, or ends the loop.
    format: sopk
    number: { gfx10: 28, gfx11: 23 }
    signature: branch_with_result
    type: b32
    unit: branch
    reads: [exec]
    writes: [exec]
  s_nop:
    doc: Idles for one cycle more than the immediate.
    format: sopp
    number: 0
    signature: number
    behaviour: nop
  s_waitcnt:
    doc: Waits until few enough memory operations and exports are outstanding.
    format: sopp
    number: { gfx6-10: 12, gfx11+: 9 }
    signature: wait_counts
    behaviour: wait
  s_waitcnt_vscnt:
    doc: Waits for vector memory stores.
    format: sopk
    number: { gfx10: 23, gfx11: 24 }
    signature: wait_counter
    behaviour: wait_counter
    counter: vs
  s_waitcnt_vmcnt:
    doc: Waits for vector memory loads.
    format: sopk
    number: { gfx10: 24, gfx11: 25 }
    signature: wait_counter
    behaviour: wait_counter
    counter: vm
  s_waitcnt_expcnt:
    doc: Waits for exports.
    format: sopk
    number: { gfx10: 25, gfx11: 26 }
    signature: wait_counter
    behaviour: wait_counter
    counter: exp
  s_waitcnt_lgkmcnt:
    doc: Waits for LDS, scalar memory and messages.
    format: sopk
    number: { gfx10: 26, gfx11: 27 }
    signature: wait_counter
    behaviour: wait_counter
    counter: lgkm
  s_waitcnt_depctr:
    doc: Waits for register dependencies that the hardware does not track.
    format: sopp
    number: { gfx10: 35, gfx11+: 8 }
    spelling: { gfx12: s_wait_alu }
    signature: wait_dependencies
    behaviour: wait_dependencies
  s_wait_idle:
    doc: Waits for everything.
    format: sopp
    number: { gfx10: 34, gfx11+: 10 }
    signature: none
    behaviour: wait_idle
  s_wait_event:
    doc: Waits for an event, such as the turn to export.
    format: sopp
    number: { gfx11+: 11 }
    signature: number
    behaviour: wait_event
  s_wait_loadcnt:
    doc: Waits for vector memory loads.
    format: sopp
    number: { gfx12: 64 }
    signature: number
  s_wait_storecnt:
    doc: Waits for vector memory stores.
    format: sopp
    number: { gfx12: 65 }
    signature: number
  s_wait_samplecnt:
    doc: Waits for image samples.
    format: sopp
    number: { gfx12: 66 }
    signature: number
  s_wait_bvhcnt:
    doc: Waits for ray intersections.
    format: sopp
    number: { gfx12: 67 }
    signature: number
  s_wait_expcnt:
    doc: Waits for exports.
    format: sopp
    number: { gfx12: 68 }
    signature: number
  s_wait_dscnt:
    doc: Waits for LDS.
    format: sopp
    number: { gfx12: 70 }
    signature: number
  s_wait_kmcnt:
    doc: Waits for scalar memory and messages.
    format: sopp
    number: { gfx12: 71 }
    signature: number
  s_wait_loadcnt_dscnt:
    doc: Waits for vector memory loads and LDS.
    format: sopp
    number: { gfx12: 72 }
    signature: number
  s_wait_storecnt_dscnt:
    doc: Waits for vector memory stores and LDS.
    format: sopp
    number: { gfx12: 73 }
    signature: number
  s_delay_alu:
    doc: Tells the scheduler which recent results the next instructions need.
    format: sopp
    number: { gfx11+: 7 }
    signature: delay
    behaviour: nop
  s_clause:
    doc: Keeps the next instructions, one more than the immediate, together.
    format: sopp
    number: { gfx10: 33, gfx11+: 5 }
    signature: number
    behaviour: nop
  s_barrier:
    doc: Waits for every wave of the workgroup.
    format: sopp
    number: { gfx6-10: 10, gfx11: 61 }
    signature: none
    behaviour: barrier
  s_barrier_signal:
    doc: Arrives at a barrier.
    format: sop1
    number: { gfx12: 78 }
    signature: scalar_source
    type: b32
  s_barrier_signal_isfirst:
    doc: Arrives at a barrier; scc says whether this wave is the first.
    format: sop1
    number: { gfx12: 79 }
    signature: scalar_source
    type: b32
    writes: [scc]
  s_barrier_wait:
    doc: Waits until every member has arrived at a barrier.
    format: sopp
    number: { gfx12: 20 }
    signature: number
  s_barrier_init:
    doc: Sets a named barrier's member count.
    format: sop1
    number: { gfx12: 81 }
    signature: scalar_source
    type: b32
    reads: [m0]
  s_barrier_join:
    doc: Joins a named barrier.
    format: sop1
    number: { gfx12: 82 }
    signature: scalar_source
    type: b32
  s_barrier_leave:
    doc: Leaves the named barrier.
    format: sopp
    number: { gfx12: 21 }
    signature: none
    writes: [scc]
  s_get_barrier_state:
    doc: Reads a barrier's state.
    format: sop1
    number: { gfx12: 80 }
    signature: scalar_unary
    type: b32
  s_sendmsg:
    doc: Sends a message to fixed-function hardware or the host.
    format: sopp
    number: { gfx6-10: 16, gfx11+: 54 }
    signature: message
    behaviour: send_message
    reads: [m0]
  s_sendmsghalt:
    doc: Sends a message, and halts.
    format: sopp
    number: { gfx6-10: 17, gfx11+: 55 }
    signature: message
    reads: [m0]
  s_sendmsg_rtn_{width}:
    doc: Sends a message, and reads the answer.
    format: sop1
    number: { gfx11+: 76 }
    signature: message_with_result
    type: "{width}"
    behaviour: send_message
  s_getreg_b32:
    doc: Reads bits of a hardware register.
    format: sopk
    number: { gfx6-7: 18, gfx8-9: 17, gfx10: 18, gfx11+: 17 }
    signature: get_register
    unit: salu
    behaviour: get_register
    reads: [mode]
  s_setreg_b32:
    doc: Writes bits of a hardware register.
    format: sopk
    number: { gfx6-7: 19, gfx8-9: 18, gfx10: 19, gfx11+: 18 }
    signature: set_register
    unit: salu
    behaviour: set_register
    writes: [mode]
  s_setreg_imm32_b32:
    doc: Writes a literal to bits of a hardware register.
    format: sopk
    number: { gfx6-7: 21, gfx8-9: 20, gfx10: 21, gfx11+: 19 }
    signature: set_register_literal
    unit: salu
    behaviour: set_register
    writes: [mode]
  s_round_mode:
    doc: Sets the rounding modes.
    format: sopp
    number: { gfx10: 36, gfx11+: 17 }
    signature: number
    behaviour: set_round_mode
    writes: [mode]
  s_denorm_mode:
    doc: Sets the denormal modes.
    format: sopp
    number: { gfx10: 37, gfx11+: 18 }
    signature: number
    behaviour: set_denorm_mode
    writes: [mode]
  s_setvskip:
    doc: Skips vector instructions while bit b of a is set.
    format: sopc
    number: { gfx6-9: 16 }
    signature: scalar_compare
    type: b32
    unit: salu
    writes: [mode]
  s_set_gpr_idx_on:
    doc: Starts indexing VGPRs by a.
    format: sopc
    number: { gfx8-9: 17 }
    signature: index_mode_with_source
    unit: salu
    behaviour: index_registers
    reads: [m0]
    writes: [m0, mode]
  s_set_gpr_idx_idx:
    doc: Changes the VGPR index.
    format: sop1
    number: { gfx8-9: 50 }
    signature: scalar_source
    type: u32
    unit: salu
    behaviour: index_registers
    reads: [m0]
    writes: [m0]
  s_set_gpr_idx_mode:
    doc: Changes which operands are indexed.
    format: sopp
    number: { gfx8-9: 29 }
    signature: index_mode
    behaviour: index_registers
    reads: [m0]
    writes: [m0]
  s_set_gpr_idx_off:
    doc: Stops indexing VGPRs.
    format: sopp
    number: { gfx8-9: 28 }
    signature: none
    behaviour: index_registers
    writes: [mode]
  s_alloc_vgpr:
    doc: Changes the wave's VGPR allocation; scc says whether it worked.
    format: sop1
    number: { gfx12: 83 }
    signature: scalar_source
    type: u32
    writes: [scc]
  s_setprio:
    doc: Sets the wave's priority.
    format: sopp
    number: { gfx6-10: 15, gfx11+: 53 }
    signature: number
    behaviour: nop
  s_sleep:
    doc: Sleeps for about 64 cycles times the immediate.
    format: sopp
    number: { gfx6-10: 14, gfx11+: 3 }
    signature: number
    behaviour: sleep
  s_sleep_var:
    doc: Sleeps for about 64 cycles times the operand.
    format: sop1
    number: { gfx12: 88 }
    signature: scalar_source
    type: u32
    behaviour: nop
  s_wakeup:
    doc: Wakes the workgroup's sleeping waves.
    format: sopp
    number: { gfx8-10: 3, gfx11+: 52 }
    signature: none
    behaviour: nop
  s_sethalt:
    doc: Halts or resumes the wave.
    format: sopp
    number: { gfx6-10: 13, gfx11+: 2 }
    signature: number
  s_setkill:
    doc: Kills the wave, for a debugger.
    format: sopp
    number: { gfx6-10: 11, gfx11+: 1 }
    signature: number
  s_trap:
    doc: Enters the trap handler.
    format: sopp
    number: { gfx6-10: 18, gfx11+: 16 }
    signature: number
    behaviour: illegal
  s_icache_inv:
    doc: Invalidates the instruction cache.
    format: sopp
    number: { gfx6-10: 19, gfx11+: 60 }
    signature: none
    behaviour: nop
  s_inst_prefetch:
    doc: Sets how far ahead instructions are fetched.
    format: sopp
    number: { gfx10: 32, gfx11: 4 }
    spelling: { gfx11: s_set_inst_prefetch_distance }
    signature: number
    behaviour: nop
  s_incperflevel:
    doc: Raises a performance counter.
    format: sopp
    number: { gfx6-10: 20, gfx11+: 56 }
    signature: number
    behaviour: nop
  s_decperflevel:
    doc: Lowers a performance counter.
    format: sopp
    number: { gfx6-10: 21, gfx11+: 57 }
    signature: number
    behaviour: nop
  s_ttracedata:
    doc: Sends M0 to the thread trace.
    format: sopp
    number: { gfx6-10: 22, gfx11+: 58 }
    signature: none
    behaviour: nop
    reads: [m0]
  s_ttracedata_imm:
    doc: Sends the immediate to the thread trace.
    format: sopp
    number: { gfx10: 40, gfx11+: 59 }
    signature: number
    behaviour: nop
  s_version:
    doc: Marks the code's instruction set, for tools.
    format: sopk
    number: { gfx10+: 1 }
    signature: version
    behaviour: nop
