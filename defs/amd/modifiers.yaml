# yaml-language-server: $schema=../schemas/amd-modifiers.schema.json
# Everything in an instruction but its opcode and registers. Each becomes a field of MachineInstruction.
# An encoder refuses a modifier of its format's group for which the format has no bits.

scalar:
  immediate: { type: number, doc: "The 16-bit immediate of a branch (signed, in dwords), wait, message or hardware register access; v_interp_mov's parameter." }

vector:
  neg: { type: number, doc: "Bit n negates operand n; in a packed instruction, its low half." }
  negHi: { type: number, doc: Bit n negates the high half of packed operand n. }
  abs: { type: number, doc: "Bit n takes the absolute value of operand n, before `neg`." }
  sext: { type: number, doc: "Bit n sign-extends the part of operand n that SDWA selects." }
  opsel: { type: number, doc: "Bit n picks the high half of operand n (for the low result, if packed); bit 3 that of the destination." }
  opselHi: { type: number, default: 7, doc: Bit n picks the high half of packed operand n for the high result. }
  clamp: { type: flag, doc: "Saturates: floats to [0, 1], integers to their range." }
  omod: { type: number, doc: "Scales a float result: 1 doubles, 2 quadruples, 3 halves." }
  dppControl: { type: number, doc: The DPP lane pattern; see `DppControl`. }
  rowMask: { type: number, default: 15, doc: The rows of 16 lanes that DPP writes. }
  bankMask: { type: number, default: 15, doc: The banks of 4 lanes in each row that DPP writes. }
  boundControl: { type: flag, doc: "A DPP lane with no source reads zero, instead of being skipped." }
  fetchInactive: { type: flag, doc: DPP and DPP8 may read inactive lanes. }
  laneSelect: { type: number, doc: "DPP8's source lane for each of eight lanes, in three bits each." }
  dstSelect: { type: number, default: 6, doc: The part of the destination that SDWA writes; see `SdwaSelect`. }
  dstUnused: { type: number, default: 2, doc: "What SDWA does with the rest: 0 zeroes, 1 sign-extends, 2 keeps." }
  src0Select: { type: number, default: 6, doc: The part of operand 0 that SDWA reads. }
  src1Select: { type: number, default: 6, doc: The part of operand 1 that SDWA reads. }
  attribute: { type: number, doc: The attribute to interpolate. }
  channel: { type: number, doc: The attribute's channel. }
  high: { type: flag, doc: Interpolates the high half of a 16-bit attribute. }
  waitExport: { type: number, doc: Waits until at most this many exports or parameter loads are outstanding. }
  waitVector: { type: number, doc: Waits until at most this many vector results are outstanding. }
  waitSource: { type: number, doc: 0 waits until vector memory instructions have read their sources. }

memory:
  offset: { type: number, doc: "A byte offset, on every generation. For a pair of LDS accesses, the first one's offset in elements." }
  offset1: { type: number, doc: "The offset of the second LDS access of a pair, in elements." }
  zeroOffset: { type: flag, doc: "On GFX9, spends bits on a scalar offset of 0 beside the register." }
  offen: { type: flag, doc: The buffer address holds an offset. }
  idxen: { type: flag, doc: "The buffer address holds an index, before any offset." }
  addr64: { type: flag, doc: The buffer address is 64 bits wide. }
  glc: { type: flag, doc: "Globally coherent; an atomic returns the old value." }
  slc: { type: flag, doc: "System-level coherent, or streaming." }
  dlc: { type: flag, doc: Device-level coherent. }
  temporalHint: { type: number, doc: "GFX12's cache policy; bit 0 makes an atomic return the old value." }
  scope: { type: number, doc: "GFX12's coherence scope: unit, engine, device or system." }
  lds: { type: flag, doc: Loads into LDS instead of VGPRs. }
  gds: { type: flag, doc: Uses the global data share. }
  tfe: { type: flag, doc: Returns a residency status in one more dword. }
  lwe: { type: flag, doc: Returns a level-of-detail warning. }
  bufferFormat: { type: number, default: 1, doc: "A typed buffer's format; before GFX10, the data format plus 16 times the number format." }
  dmask: { type: number, doc: The image channels to move. }
  dim: { type: number, doc: "From GFX10, the shape of the image; see `ImageDimension`." }
  da: { type: flag, doc: "Before GFX10, the image is an array or a cube." }
  unorm: { type: flag, doc: Image coordinates count texels. }
  r128: { type: flag, doc: The image descriptor has four dwords. }
  a16: { type: flag, doc: Image coordinates have 16 bits. }
  d16: { type: flag, doc: Image data has 16 bits. }

export:
  target: { type: number, doc: Where an export goes. }
  compressed: { type: flag, doc: "Operands 0 and 1 of the export each hold two 16-bit channels." }
  done: { type: flag, doc: The last export of its kind. }
  validMask: { type: flag, doc: Exec says which pixels are alive. }
  rowEnable: { type: flag, doc: M0 holds the export's row. }
