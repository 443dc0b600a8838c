# yaml-language-server: $schema=../../schemas/amd-registers.schema.json
# What s_getreg reads, up to GFX11.5. The registers' numbers are in immediates.yaml.

registers:
  HW_REG_MODE:
    doc: How the wave computes. It starts as the program's first resource register says.
    fields:
      round32:         { bits: { gfx6-11: 1:0 }, values: RoundMode, doc: Rounding of 32-bit floats. }
      round16And64:    { bits: { gfx6-11: 3:2 }, values: RoundMode, doc: Rounding of 16-bit and 64-bit floats. }
      denormal32:      { bits: { gfx6-11: 5:4 }, values: DenormalMode, doc: Denormal 32-bit floats. }
      denormal16And64: { bits: { gfx6-11: 7:6 }, values: DenormalMode, doc: Denormal 16-bit and 64-bit floats. }
      dx10Clamp:       { bits: { gfx6-11: 8 }, doc: The clamp modifier turns NaN into zero. }
      ieeeMode:        { bits: { gfx6-11: 9 }, doc: "Signalling NaNs are quieted, and output modifiers ignored." }
      lodClamped:      { bits: { gfx6-11: 10 }, doc: A sample has had its level of detail clamped. }
      trapOn:          { bits: { gfx6: 18:12, gfx7-11: 20:12 }, doc: The exceptions that trap. }
      fp16Overflow:    { bits: { gfx9-11: 23 }, doc: Half floats overflow to the largest finite value. }
      packer:          { bits: { gfx9: 25:24 }, doc: One bit for each packer whose ordered waves this one may watch. }
      indexing:        { bits: { gfx8-9: 27 }, doc: M0 offsets the VGPRs that vector instructions name. }
      skipVector:      { bits: { gfx6-10.1: 28 }, doc: Vector instructions are not issued. }

  HW_REG_STATUS:
    doc: The wave's state. It cannot be written.
    fields:
      scc:            { bits: { gfx6-11: 0 }, doc: The scalar condition code. }
      launchPriority: { bits: { gfx6-11: 2:1 }, doc: The priority that the wave was launched with. }
      userPriority:   { bits: { gfx6-11: 4:3 }, doc: The priority that s_setprio gave it. }
      privileged:     { bits: { gfx6-11: 5 }, doc: The trap handler is running. }
      trapPresent:    { bits: { gfx6-11: 6 }, doc: A trap handler is installed. }
      exportReady:    { bits: { gfx6-11: 8 }, doc: There is room for the wave's exports. }
      execz:          { bits: { gfx6-11: 9 }, doc: No lane is active. }
      vccz:           { bits: { gfx6-11: 10 }, doc: VCC is zero. }
      inWorkgroup:    { bits: { gfx6-11: 11 }, doc: The workgroup has more than this wave. }
      inBarrier:      { bits: { gfx6-11: 12 }, doc: The wave is waiting at a barrier. }
      halted:         { bits: { gfx6-11: 13 }, doc: The wave is halted. }
      valid:          { bits: { gfx6-11: 16 }, doc: The slot holds a wave. }
      skipExport:     { bits: { gfx6-11: 18 }, doc: Exports do nothing. }
      mustExport:     { bits: { gfx6-11: 27 }, doc: The wave has yet to make its final export. }
      scratchEnable:  { bits: { gfx11: 29 }, doc: The wave has scratch memory. }

  HW_REG_TRAPSTS:
    doc: Why the wave trapped.
    fields:
      exceptions:         { bits: { gfx6: 6:0, gfx7-11: 8:0 }, doc: The exceptions that have occurred. }
      saveContext:        { bits: { gfx8-11: 10 }, doc: The host wants the wave saved. }
      illegalInstruction: { bits: { gfx9-11: 11 }, doc: A word was no instruction. }
      outOfBounds:        { bits: { gfx10-11: 15 }, doc: A buffer access was out of bounds. }

  HW_REG_HW_ID:
    doc: Where the wave runs, before GFX10.
    fields:
      wave:        { bits: { gfx6-9: 3:0 }, doc: Its slot in the SIMD. }
      simd:        { bits: { gfx6-9: 5:4 }, doc: The SIMD in the compute unit. }
      pipe:        { bits: { gfx6-9: 7:6 }, doc: The pipe that dispatched it. }
      computeUnit: { bits: { gfx6-9: 11:8 }, doc: The compute unit in the shader array. }
      array:       { bits: { gfx6-9: 12 }, doc: The shader array in the engine. }
      engine:      { bits: { gfx6: 13, gfx7-9: 14:13 }, doc: The shader engine. }
      workgroup:   { bits: { gfx6-9: 19:16 }, doc: The workgroup's slot. }
      vm:          { bits: { gfx6-9: 23:20 }, doc: The address space. }
      queue:       { bits: { gfx6-9: 26:24 }, doc: The queue that dispatched it. }

  HW_REG_HW_ID1:
    doc: Where the wave runs, from GFX10.
    fields:
      wave:      { bits: { gfx10-11: 4:0 }, doc: Its slot in the SIMD. }
      simd:      { bits: { gfx10-11: 9:8 }, doc: The SIMD in the workgroup processor. }
      processor: { bits: { gfx10-11: 13:10 }, doc: The workgroup processor in the shader array. }
      array:     { bits: { gfx10-11: 16 }, doc: The shader array in the engine. }
      engine:    { bits: { gfx10: 19:18, gfx11: 20:18 }, doc: The shader engine. }

  HW_REG_HW_ID2:
    doc: Where the wave came from, from GFX10.
    fields:
      queue:     { bits: { gfx10-11: 3:0 }, doc: The queue that dispatched it. }
      pipe:      { bits: { gfx10-11: 5:4 }, doc: That queue's pipe. }
      workgroup: { bits: { gfx10-11: 20:16 }, doc: The workgroup's slot. }
      vm:        { bits: { gfx10-11: 27:24 }, doc: The address space. }

  HW_REG_GPR_ALLOC:
    doc: The wave's part of the register files.
    fields:
      vgprBase: { bits: { gfx6-9: 5:0, gfx10: 7:0, gfx11: 8:0 }, doc: Where its VGPRs start. }
      vgprSize: { bits: { gfx6-9: 13:8, gfx10: 15:8, gfx11: 19:12 }, doc: How many granules of them it has. }
      sgprBase: { bits: { gfx6-9: 21:16, gfx10: 23:16 }, doc: Where its SGPRs start. }
      sgprSize: { bits: { gfx6-10: 27:24 }, doc: How many granules of them it has. }

  HW_REG_LDS_ALLOC:
    doc: The workgroup's part of LDS.
    fields:
      base:        { bits: { gfx6-9: 7:0, gfx10-11: 8:0 }, doc: Where it starts. }
      size:        { bits: { gfx6-11: 20:12 }, doc: How many granules it has. }
      sharedVgprs: { bits: { gfx10-11: 27:24 }, doc: The size of the VGPRs that a wave64's halves share. }
