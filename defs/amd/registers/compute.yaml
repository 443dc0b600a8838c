# yaml-language-server: $schema=../../schemas/amd-registers.schema.json
# What a driver programs before it dispatches a compute shader.

enums:
  DenormalMode: { FlushBoth: 0, FlushResults: 1, FlushSources: 2, Keep: 3 }
  RoundMode: { NearestEven: 0, Up: 1, Down: 2, TowardZero: 3 }

registers:
  COMPUTE_PGM_RSRC1:
    doc: Register counts and float modes.
    fields:
      vgprs:           { bits: 5:0, doc: "VGPRs in units of the encoding granule, less one." }
      sgprs:           { bits: { gfx6-9: 9:6 }, doc: "SGPRs in eights, less one, counting VCC and flat scratch." }
      priority:        { bits: 11:10, doc: The wave's starting priority. }
      round32:         { bits: 13:12, values: RoundMode, doc: Rounding of 32-bit floats. }
      round16And64:    { bits: 15:14, values: RoundMode, doc: Rounding of 16-bit and 64-bit floats. }
      denormal32:      { bits: 17:16, values: DenormalMode, doc: Denormal 32-bit floats. }
      denormal16And64: { bits: 19:18, values: DenormalMode, doc: Denormal 16-bit and 64-bit floats. }
      dx10Clamp:       { bits: { gfx6-11: 21 }, doc: The clamp modifier turns NaN into zero. }
      ieeeMode:        { bits: { gfx6-11: 23 }, doc: "Signalling NaNs are quieted, and output modifiers ignored." }
      fp16Overflow:    { bits: { gfx9+: 26 }, doc: Half floats overflow to the largest finite value. }
      wgpMode:         { bits: { gfx10+: 29 }, doc: A workgroup may spread over both compute units of its processor. }
      memOrdered:      { bits: { gfx10+: 30 }, doc: Loads and samples return in the order they were issued. }
      forwardProgress: { bits: { gfx10+: 31 }, doc: Waves are scheduled oldest first. }

  COMPUTE_PGM_RSRC2:
    doc: The registers that a wave starts with, and its LDS.
    fields:
      scratchEnable:    { bits: 0, doc: "The wave has scratch memory; before GFX11, the last system SGPR holds its offset." }
      userSgprs:        { bits: 5:1, doc: How many SGPRs the driver fills. System SGPRs follow them. }
      trapPresent:      { bits: 6, doc: A trap handler is installed. }
      workgroupIdX:     { bits: 7, doc: A system SGPR holds the workgroup's x. }
      workgroupIdY:     { bits: 8, doc: A system SGPR holds the workgroup's y. }
      workgroupIdZ:     { bits: 9, doc: A system SGPR holds the workgroup's z. }
      workgroupInfo:    { bits: 10, doc: A system SGPR holds `WORKGROUP_INFO` (tg_size). }
      lastLocalId:      { bits: 12:11, doc: "The last local id that VGPRs hold: 0 for x, 1 for y, 2 for z." }
      ldsSize:          { bits: 23:15, doc: LDS in units of the encoding granule. }

  COMPUTE_PGM_RSRC3:
    doc: More resources, from GFX10.
    fields:
      sharedVgprs:      { bits: { gfx10-11: 3:0 }, doc: "VGPRs that the halves of a wave64 share, in eights." }
      prefetchSize:     { bits: { gfx11+: 9:4 }, doc: "Code to prefetch, in units of 128 bytes." }

  COMPUTE_NUM_THREAD:
    doc: One side of the workgroup. It is programmed three times, with the endings _X, _Y and _Z.
    fields:
      full:    { bits: 15:0, doc: Invocations along this side. }
      partial: { bits: 31:16, doc: "Invocations in the last workgroup, if the dispatch allows partial ones." }

  COMPUTE_TMPRING_SIZE:
    doc: The size of scratch memory.
    fields:
      waves:    { bits: 11:0, doc: Waves that may hold scratch at once. }
      waveSize: { bits: { gfx6-10: 24:12, gfx11+: 26:12 }, doc: "Each wave's scratch, in units of `scratchGranule`." }

  WORKGROUP_INFO:
    doc: The system SGPR that AMD calls tg_size.
    fields:
      waves:         { bits: 5:0, doc: Waves in the workgroup. }
      orderedAppend: { bits: 17:6, doc: "With ordered append off, the low six bits are the wave's index in its workgroup." }
      waveIndex:     { bits: { gfx10.3+: 24:20 }, doc: The wave's index in its workgroup. }
      firstWave:     { bits: 31, doc: This is the workgroup's first wave. }

  PACKED_LOCAL_ID:
    doc: What v0 starts with from GFX11.
    fields:
      x: { bits: { gfx11+: 9:0 }, doc: The local id's x. }
      y: { bits: { gfx11+: 19:10 }, doc: The local id's y. }
      z: { bits: { gfx11+: 29:20 }, doc: The local id's z. }
