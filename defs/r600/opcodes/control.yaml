# yaml-language-server: $schema=../../schemas/r600-opcodes.schema.json
# The control-flow program: flow, clauses, exports and memory writes.

enum: ControlOp
defaults: { format: flow }

opcodes:
  NOP:              { doc: Does nothing., number: 0x00 }
  LOOP_START:       { doc: Starts a loop counted by a loop constant., number: 0x04, jumps: true }
  LOOP_END:         { doc: "Goes back to the top while any lane is left, then ends the loop.", number: 0x05, jumps: true }
  LOOP_START_DX10:  { doc: Starts a loop that only breaks end. Jumps past it if no lane is active., number: 0x06, jumps: true }
  LOOP_START_NO_AL: { doc: "LOOP_START, leaving the loop index alone.", number: 0x07, jumps: true }
  LOOP_CONTINUE:    { doc: Parks the active lanes until the next iteration. Its target is the LOOP_END., number: 0x08, jumps: true }
  LOOP_BREAK:       { doc: Parks the active lanes until the loop ends. Its target is the LOOP_END., number: 0x09, jumps: true }
  JUMP:             { doc: Pops and jumps if no lane is active., number: 0x0a, jumps: true }
  PUSH:             { doc: Pushes the active mask. Jumps if no lane passes., number: 0x0b, jumps: true }
  PUSH_ELSE:        { doc: "PUSH, then ELSE.", number: { r600-r700: 0x0c }, jumps: true }
  ELSE:             { doc: Turns to the other lanes of the last push. Pops and jumps if there are none., number: 0x0d, jumps: true }
  POP:              { doc: Restores a pushed mask., number: 0x0e, jumps: true }
  POP_JUMP:         { doc: "POP, then JUMP.", number: { r600-r700: 0x0f }, jumps: true }
  POP_PUSH:         { doc: "POP, then PUSH.", number: { r600-r700: 0x10 }, jumps: true }
  POP_PUSH_ELSE:    { doc: "POP, then PUSH_ELSE.", number: { r600-r700: 0x11 }, jumps: true }
  CALL:             { doc: Calls a subroutine., number: 0x12, jumps: true }
  CALL_FS:          { doc: "Calls the fetch shader, which loads a vertex's attributes.", number: 0x13 }
  RETURN:           { doc: Returns from a subroutine or a fetch shader., number: 0x14 }
  EMIT_VERTEX:      { doc: Emits a geometry shader's vertex., number: 0x15 }
  EMIT_CUT_VERTEX:  { doc: Emits a vertex and ends the strip., number: 0x16 }
  CUT_VERTEX:       { doc: Ends the strip., number: 0x17 }
  KILL:             { doc: Discards the pixels that pass., number: 0x18 }
  WAIT_ACK:         { doc: Waits until no more than `target` marked writes are unacknowledged., number: { r700+: 0x1a } }
  JUMPTABLE:        { doc: Jumps by a constant or an index., number: { evergreen+: 0x1d }, jumps: true }
  HALT:             { doc: Stops the wave for a debugger., number: { evergreen+: 0x1f } }
  CF_END:           { doc: Ends the program., number: { cayman: 0x20 } }
  LDS_DEALLOC:      { doc: Gives up the wave's LDS., number: { cayman: 0x21 } }
  PUSH_WQM:         { doc: "PUSH, for whole quads.", number: { cayman: 0x22 }, jumps: true }
  POP_WQM:          { doc: "POP, for whole quads.", number: { cayman: 0x23 }, jumps: true }
  ELSE_WQM:         { doc: "ELSE, for whole quads.", number: { cayman: 0x24 }, jumps: true }
  JUMP_ANY:         { doc: Jumps if any lane passes., number: { cayman: 0x25 }, jumps: true }
  REACTIVATE:       { doc: Makes every valid lane active., number: { cayman: 0x26 } }
  REACTIVATE_WQM:   { doc: Makes every quad with a valid lane active., number: { cayman: 0x27 } }

  TEX:        { doc: Runs fetches through the texture cache., format: fetch_clause, number: 0x01, clause: texture }
  VTX:        { doc: Runs fetches through the vertex cache., format: fetch_clause, number: { r600-evergreen: 0x02 }, clause: vertex }
  VTX_TC:     { doc: Runs vertex fetches through the texture cache., format: fetch_clause, number: { r600-r700: 0x03 }, clause: vertex }
  GDS:        { doc: Runs GDS accesses., format: fetch_clause, number: { evergreen+: 0x03 }, clause: gds }
  TEX_ACK:    { doc: "TEX, acknowledged when done.", format: fetch_clause, number: { r700+: 0x1b }, clause: texture }
  VTX_ACK:    { doc: "VTX, acknowledged when done.", format: fetch_clause, number: { r700-evergreen: 0x1c }, clause: vertex }
  VTX_TC_ACK: { doc: "VTX_TC, acknowledged when done.", format: fetch_clause, number: { r700: 0x1d }, clause: vertex }

  ALU:             { doc: Runs ALU groups., format: alu_clause, number: 0x8 }
  ALU_PUSH_BEFORE: { doc: "Pushes the active mask, then runs ALU groups.", format: alu_clause, number: 0x9 }
  ALU_POP_AFTER:   { doc: "Runs ALU groups, then pops.", format: alu_clause, number: 0xa }
  ALU_POP2_AFTER:  { doc: "Runs ALU groups, then pops twice.", format: alu_clause, number: 0xb }
  ALU_CONTINUE:    { doc: Runs ALU groups. The lanes that they deactivate continue the loop., format: alu_clause, number: { r600-evergreen: 0xd } }
  ALU_BREAK:       { doc: Runs ALU groups. The lanes that they deactivate leave the loop., format: alu_clause, number: { r600-evergreen: 0xe } }
  ALU_VALID_PIXEL_MODE: { doc: Runs ALU groups in the lanes that are not helpers., format: alu_clause, number: { cayman: 0xe } }
  ALU_ELSE_AFTER:  { doc: "Runs ALU groups, then turns to the other lanes of the last push.", format: alu_clause, number: 0xf }

  EXPORT:      { doc: "Exports a position, parameter or colour.", format: export, number: { r600-r700: 0x27, evergreen+: 0x53 } }
  EXPORT_DONE: { doc: The last export of its type., format: export, number: { r600-r700: 0x28, evergreen+: 0x54 } }

  MEM_STREAM{member}:
    doc: Writes to transform-feedback buffer {member}.
    format: memory_write
    on: r600-r700
    members: { 0: 0x20, 1: 0x21, 2: 0x22, 3: 0x23 }
  MEM_STREAM{member}_BUF0:
    doc: Writes stream {member} to transform-feedback buffer 0.
    format: memory_write
    on: evergreen+
    members: { 0: 0x40, 1: 0x44, 2: 0x48, 3: 0x4c }
  MEM_STREAM{member}_BUF1:
    doc: Writes stream {member} to transform-feedback buffer 1.
    format: memory_write
    on: evergreen+
    members: { 0: 0x41, 1: 0x45, 2: 0x49, 3: 0x4d }
  MEM_STREAM{member}_BUF2:
    doc: Writes stream {member} to transform-feedback buffer 2.
    format: memory_write
    on: evergreen+
    members: { 0: 0x42, 1: 0x46, 2: 0x4a, 3: 0x4e }
  MEM_STREAM{member}_BUF3:
    doc: Writes stream {member} to transform-feedback buffer 3.
    format: memory_write
    on: evergreen+
    members: { 0: 0x43, 1: 0x47, 2: 0x4b, 3: 0x4f }
  MEM_SCRATCH:   { doc: Writes to the lane's scratch memory., format: memory_write, number: { r600-r700: 0x24, evergreen+: 0x50 } }
  MEM_REDUCTION: { doc: Writes to the reduction buffer., format: memory_write, number: { r600-r700: 0x25 } }
  MEM_RING:      { doc: Writes to the ring between geometry stages., format: memory_write, number: { r600-r700: 0x26, evergreen+: 0x52 } }
  MEM_RING{member}:
    doc: Writes to the ring of geometry stream {member}.
    format: memory_write
    on: evergreen+
    members: { 1: 0x58, 2: 0x59, 3: 0x5a }
  MEM_EXPORT:    { doc: Writes to the scatter buffer., format: memory_write, number: { r700: 0x3a, evergreen+: 0x55 } }

  MEM_RAT:           { doc: Writes to a buffer or an image., format: rat_write, number: { evergreen+: 0x56 } }
  MEM_RAT_CACHELESS: { doc: "Writes to a buffer, past the colour cache.", format: rat_write, number: { evergreen+: 0x57 } }
  MEM_RAT_COMBINED_CACHELESS:
    doc: MEM_RAT_CACHELESS, with the address and the data in one GPR.
    format: rat_write
    number: { evergreen+: 0x5c }
