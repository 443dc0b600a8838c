# yaml-language-server: $schema=../schemas/amd-vocabulary.schema.json
# The words that signatures and opcodes may use. Each section becomes an enum of that name.

OperandKind:
  vgpr: A vector register.
  sgpr: A scalar register.
  scalar: A scalar register, an inline constant or a literal.
  any: A vector or scalar register, an inline constant or a literal.
  literal: Always `LITERAL`; the value is the instruction's `literal`.

OperandType:
  b16: 16 raw bits, as an unsigned number.
  u16: An unsigned 16-bit integer.
  i16: A signed 16-bit integer.
  f16: A half float.
  bf16: The top 16 bits of a float, as raw bits.
  b32: 32 raw bits, as an unsigned number.
  u32: An unsigned 32-bit integer.
  i32: A signed 32-bit integer.
  f32: A float.
  b64: 64 raw bits, as an unsigned bigint.
  u64: An unsigned 64-bit integer.
  i64: A signed 64-bit integer.
  f64: A double.
  u16x2: Two unsigned 16-bit integers. The meaning sees one half if the opcode is `packed`, and otherwise the word.
  i16x2: Two signed 16-bit integers, seen like `u16x2`.
  f16x2: Two half floats, seen like `u16x2`.
  bf16x2: Two bfloats, seen as the word.
  mixed: A float, or where `opselHi` is set the half float that `opsel` picks.
  mask: A lane mask, of one dword in wave32 and two in wave64. The meaning sees the lane's bit.
  data: Dwords that no meaning interprets, such as addresses, descriptors and memory contents.

SizeRule:
  fixed: The operand's `dwords`.
  lane_mask: One dword for every 32 lanes.
  buffer_address: One dword each for `idxen` and `offen`, or two for `addr64`.
  buffer_data: The size of the access, which for 16-bit channels depends on the chip; one more with `tfe`.
  global_address: Two dwords, or a one-dword offset when there is a scalar base.
  image_data: One dword for each `dmask` bit (four for a gather), halved by `d16`; one more with `tfe`.
  image_address: What the opcode, `dim` and `a16` call for.
  matrix: The operand's `dwords` in wave32, and half of that in wave64.
  matrix_input: Like `matrix`, except that before GFX12 each half of the wave holds a whole copy.

Unit:
  salu: Scalar arithmetic.
  valu: Vector arithmetic.
  transcendental: Vector arithmetic on the slower special-function unit.
  smem: Scalar memory.
  vmem: Buffer, image, global and scratch memory.
  flat: Vector memory or LDS, by address.
  lds: The local and global data shares.
  interpolation: Reads attributes from LDS.
  export: Exports.
  branch: Changes the program counter, or ends the wave.
  control: Waits, barriers, messages and modes.

State:
  scc: The scalar condition code.
  exec: The mask of active lanes.
  m0: The M0 register.
  vcc: The vector condition code.
  mode: The rounding and denormal modes.

BranchKind:
  none: Falls through.
  always: Jumps by `immediate` dwords from the next instruction.
  conditional: Jumps like `always` when the meaning, over `scc`, `vccz` and `execz`, is true.
  call: Jumps like `always`, and saves the return address.
  indirect: Jumps to an address held in registers.
  end: Ends the wave.

MemoryEffect:
  load: Reads memory.
  store: Writes memory.
  atomic: Reads and writes memory in one step.
  sample: Reads an image through a sampler.
  query: Reads a descriptor, and no memory.

MemorySpace:
  constant: Scalar access at a 64-bit address.
  constant_buffer: Scalar access through a buffer descriptor.
  buffer: Vector access through a buffer descriptor.
  image: Access through an image descriptor.
  global: Vector access at a 64-bit address.
  flat: Global, scratch or LDS, by address.
  scratch: The lane's private memory.
  lds: The local data share, or with `gds` the global one.

Half:
  none: The whole register.
  low: The low 16 bits; a load keeps the others.
  high: The high 16 bits; a load keeps the others.

AtomicOperation:
  iadd: old + data
  isub: old - data
  irsub: data - old
  imin: The signed minimum.
  imax: The signed maximum.
  umin: The unsigned minimum.
  umax: The unsigned maximum.
  iand: old & data
  ior: old | data
  ixor: old ^ data
  xchg: data
  cmpxchg: The replacement, if old equals the comparand.
  fcmpxchg: The replacement, if old equals the comparand as a float.
  fadd: The float sum.
  fmin: The float minimum.
  fmax: The float maximum.
  inc_wrap: "old >= data ? 0 : old + 1"
  dec_wrap: "old == 0 || old > data ? data : old - 1"
  usub_sat: "old >= data ? old - data : 0"
  usub_cond: "old >= data ? old - data : old"
  mask_or: (old & ~data) | data2
  sub_wrap: "old >= data ? old - data : old + data2"
  fadd_f16x2: The sums of two half floats.
  fadd_bf16x2: The sums of two bfloats.

ImageFeature:
  offset: The address starts with a dword of packed texel offsets.
  bias: A level-of-detail bias follows.
  compare: A depth reference follows.
  derivatives: Derivatives of each coordinate follow, for x and then for y.
  coarse: The derivatives are shared by the quad.
  g16: The derivatives are half floats.
  lod: A level of detail follows the coordinates.
  mip: An integer mip level follows the coordinates.
  clamp: A minimum level of detail follows the coordinates.
  level_zero: Uses mip level 0.
  gather: Returns one channel of four texels.
  horizontal: The four texels lie in a row.
  samples: Returns one channel of four samples.
  raw: Moves texels without converting their format.
  no_coordinates: The address holds no coordinates.
  ray: The address holds a node and a ray.

Behaviour:
  nop: No effect that a program can see, other than timing and cache contents.
  illegal: Raises an exception.
  wait: s_waitcnt, with packed counters in `immediate`.
  wait_counter: Waits until the opcode's `counter` is at most `immediate`, plus operand 0 if there is one.
  wait_dependencies: s_waitcnt_depctr, with packed counters in `immediate`.
  wait_idle: Waits for everything.
  barrier: Waits for every wave of the workgroup.
  send_message: Sends the message in `immediate`.
  get_pc: Writes the address of the next instruction.
  set_pc: Jumps to operand 0.
  swap_pc: Jumps to operand 0, and writes the address of the next instruction.
  get_register: Reads the hardware register bits that `immediate` names.
  set_register: Writes operand 0 to the hardware register bits that `immediate` names.
  set_round_mode: Sets the rounding modes to `immediate`.
  set_denorm_mode: Sets the denormal modes to `immediate`.
  read_clock: Reads a 64-bit counter.
  save_exec: Sets exec to the meaning, where `b` is exec; writes the old exec; scc says whether any lane is left.
  write_exec: Like `save_exec`, but writes the new exec.
  move_relative_source: A move whose source register number is offset by M0.
  move_relative_destination: A move whose destination register number is offset by M0.
  move_relative_both: A move with both register numbers offset by M0.
  read_first_lane: Reads the lowest active lane, or lane 0.
  read_lane: Reads the lane that operand 1 names.
  write_lane: Writes operand 0 to the lane that operand 1 names.
  count_lanes_low: Operand 1, plus the bits of operand 0 that stand for lanes 0 to 31 below this one.
  count_lanes_high: Operand 1, plus the bits of operand 0 that stand for lanes 32 to 63 below this one.
  permute_row: Gathers within each row of 16 lanes, by the nibbles of operands 1 and 2. `opsel` holds fetch-inactive and bound-control.
  permute_cross_row: Like `permute_row`, from the other row of each 32 lanes.
  permute_halves: Swaps the halves of a wave64.
  swap: Exchanges two VGPRs.
  swizzle: Gathers across lanes by the pattern in `offset`.
  permute_forward: Sends data to the lane at a byte address.
  permute_backward: Fetches data from the lane at a byte address.
  interpolate_p1: P10 * i + P0, for the attribute channel.
  interpolate_p2: P20 * j, added to the destination.
  interpolate_move: Reads P10, P20 or P0, as `immediate` says.
  load_parameter: Loads P0, P10 and P20 into the first three lanes of each quad.
  interpolate_p10: Like `interpolate_p1`, with parameters in the quad's registers.
  interpolate_p20: Like `interpolate_p2`, with parameters in the quad's registers.
  export: Sends up to four VGPRs to `target`.
  image_size: Reads an image's width, height, depth and level count.
  image_lod: Computes the level of detail that sampling would use.
  index_registers: Turns indexing of VGPRs by M0 on or off, or changes it.
  wait_event: Waits for the turn to export, unless `immediate` says not to.
  sleep: Lets other waves run for a while.

WaitCounter:
  vm: Vector memory loads; before GFX10, stores too.
  exp: Exports and GDS, until their data is read.
  lgkm: LDS, GDS, scalar memory and messages.
  vs: Vector memory stores, from GFX10.

Syntax:
  number: The instruction's `immediate`.
  optional_number: The instruction's `immediate`, left out when it is 0.
  label: A branch target.
  wait_counts: "Counters, as in vmcnt(0) lgkmcnt(1)."
  dependencies: "Counters, as in depctr_va_vdst(0)."
  delay: "Dependencies, as in instid0(VALU_DEP_1) | instskip(NEXT)."
  version: "Names, as in UC_VERSION_GFX11|UC_VERSION_W64_BIT."
  message: "sendmsg(MESSAGE, OPERATION, STREAM)."
  hardware_register: "hwreg(REGISTER, OFFSET, WIDTH)."
  index_mode: "The operands that M0 indexes, as in gpr_idx(SRC0,DST)."
  scalar_offset: A scalar memory instruction's register offset or constant offset.
  byte_offset: The instruction's `offset`.
  attribute: "An attribute and channel, as in attr0.x."
  parameter: "p10, p20 or p0."
  export: An export's target and four sources.
  lane_flags: "Not an operand: op_sel lists fetch-inactive and bound-control."
  source_byte: "Not an operand: `opsel` is written as the source's byte_sel."
  result_byte: "Not an operand: `opsel` is written as the destination's byte_sel."
  index_key: "Not an operand: `opsel` is written as index_key."
