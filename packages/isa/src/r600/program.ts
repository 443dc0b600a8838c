/**
 * A program in memory: control-flow instructions, some of which own a clause of ALU groups or of fetches.
 * Constructors take what every instruction needs; set other fields afterwards.
 */
import { ALU_OPS, type AluOp, type ControlOp, type FetchOp, type RatOp } from "../generated/r600-opcodes.ts";
import {
  AddressMode,
  AluEffect,
  BankSwizzle,
  Condition,
  DataFormat,
  EndianSwap,
  FetchType,
  IndexMode,
  LockMode,
  NumberFormat,
  OutputModifier,
  Predicate,
  Swizzle,
  WriteType,
  type ExportType,
} from "../generated/r600-vocabulary.ts";

export type Program = readonly ControlInstruction[];
export type ControlInstruction = FlowInstruction | AluClause | FetchClause | Export | MemoryWrite | RatWrite;
export type Fetch = TextureFetch | VertexFetch | MemoryRead | GdsAccess;

export class AluSource {
  /** A GPR, or a `Select`, to which a lock or `Parameter` adds an offset. */
  select: number;
  /** For `Select.Literal`, which of the group's literals. */
  channel: number;
  /** Applied after `absolute`. */
  negate: boolean;
  absolute: boolean;
  /** Adds the instruction's `addressMode` to the GPR or the constant. */
  relative = false;

  constructor(select: number, channel = 0, negate = false, absolute = false) {
    this.select = select;
    this.channel = channel;
    this.negate = negate;
    this.absolute = absolute;
  }
}

export class AluInstruction {
  op: AluOp;
  gpr: number;
  /** In a vector slot this is the slot, even if nothing is written. */
  channel: number;
  /** As many as the opcode has. Decoding keeps further ones, which nothing reads, if their bits are set. */
  sources: AluSource[];
  /** The result goes to the GPR, and not only to PV or PS. Starts false for an opcode with an effect. */
  write: boolean;
  relative = false;
  clamp = false;
  outputModifier = OutputModifier.None;
  bankSwizzle = BankSwizzle.Vector012;
  addressMode = AddressMode.ArX;
  predicate = Predicate.Always;
  /** The lanes that fail a PRED_SET are inactive after the clause. */
  updateActive = false;
  /** A PRED_SET sets the predicate for the clause's later groups. */
  updatePredicate = false;
  fogMerge = false;
  ldsOffset = 0;

  constructor(op: AluOp, gpr: number, channel: number, sources: AluSource[]) {
    const { result, effect } = ALU_OPS[op];
    this.op = op;
    this.gpr = gpr;
    this.channel = channel;
    this.sources = sources;
    this.write = result !== undefined && effect === AluEffect.None;
  }
}

/** Instructions that issue together. All of them read before any of them writes. */
export class AluGroup {
  /** Indexed by `Slot`. */
  slots: (AluInstruction | undefined)[] = [undefined, undefined, undefined, undefined, undefined];
  /** Unsigned words. Padding to an even count is left to the encoder. */
  literals: number[] = [];
}

/** Lines of a constant buffer that an ALU clause can read. */
export class ConstantLock {
  bank: number;
  /** In units of 16 constants. */
  line: number;
  mode: LockMode;
  indexMode: IndexMode;

  constructor(bank: number, line: number, mode: LockMode, indexMode = IndexMode.None) {
    this.bank = bank;
    this.line = line;
    this.mode = mode;
    this.indexMode = indexMode;
  }
}

export const NO_SOURCE: Readonly<AluSource> = new AluSource(0);
export const NO_LOCK: Readonly<ConstantLock> = new ConstantLock(0, 0, LockMode.None);

abstract class Control {
  op: ControlOp;
  /** Waits for earlier instructions to finish. */
  barrier = true;
  /** Runs in every lane of a quad that has an active one. */
  wholeQuadMode = false;

  constructor(op: ControlOp) {
    this.op = op;
  }
}

/** The encoder adds ALU_EXTENDED when the locks need it. */
export class AluClause extends Control {
  readonly kind = "alu";
  groups: AluGroup[];
  locks: ConstantLock[];
  /** In 64-bit words. Left undefined, the clause follows the one before it. */
  address: number | undefined = undefined;
  waterfall = false;
  alternateConstants = false;

  constructor(op: ControlOp, groups: AluGroup[] = [], locks: ConstantLock[] = []) {
    super(op);
    this.groups = groups;
    this.locks = locks;
  }
}

/** Anything but an ALU clause can end a program. */
abstract class FinalControl extends Control {
  /** Cayman has CF_END instead. */
  endOfProgram = false;
  /** Leaves out the lanes that are helpers or were killed. */
  validPixelMode = false;
}

abstract class ConditionalControl extends FinalControl {
  popCount = 0;
  condition = Condition.Active;
  /** The boolean or loop constant that the instruction uses. */
  constant = 0;
}

export class FlowInstruction extends ConditionalControl {
  readonly kind = "flow";
  /** A position in the program if the opcode `jumps`; otherwise the address field as it is. */
  target: number;
  /** The stream of a geometry instruction, or from Evergreen the depth that a call adds. */
  count = 0;
  callCount = 0;
  jumpTable = 0;

  constructor(op: ControlOp, target = 0, popCount = 0) {
    super(op);
    this.target = target;
    this.popCount = popCount;
  }
}

export class FetchClause extends ConditionalControl {
  readonly kind = "fetch";
  fetches: Fetch[];
  /** In 64-bit words, and even. Left undefined, the clause follows the one before it. */
  address: number | undefined = undefined;

  constructor(op: ControlOp, fetches: Fetch[] = []) {
    super(op);
    this.fetches = fetches;
  }
}

abstract class Output extends FinalControl {
  gpr: number;
  /** Adds the loop index to `gpr`. */
  relative = false;
  indexGpr = 0;
  /** The words of an element, less one. */
  elementSize = 3;
  /** How many GPRs go to as many places, counting up from both. */
  burst = 1;
  /** Asks for an acknowledgement, which WAIT_ACK waits for. */
  mark = false;

  constructor(op: ControlOp, gpr: number) {
    super(op);
    this.gpr = gpr;
  }
}

export class Export extends Output {
  readonly kind = "export";
  type: ExportType;
  /** A colour target, a parameter, or an `ExportBase`. */
  base: number;
  swizzle: Swizzle[];

  constructor(op: ControlOp, type: ExportType, base: number, gpr: number, swizzle = identitySwizzle()) {
    super(op, gpr);
    this.type = type;
    this.base = base;
    this.swizzle = swizzle;
  }
}

abstract class Write extends Output {
  type = WriteType.Direct;
  arraySize = 0;
  /** Bit 0 is x. */
  componentMask = 0xf;
}

export class MemoryWrite extends Write {
  readonly kind = "memory";
  base = 0;
}

export class RatWrite extends Write {
  readonly kind = "rat";
  operation: RatOp;
  rat: number;
  ratIndexMode = IndexMode.None;

  constructor(op: ControlOp, operation: RatOp, rat: number, gpr: number, indexGpr: number) {
    super(op, gpr);
    this.operation = operation;
    this.rat = rat;
    this.indexGpr = indexGpr;
    this.type = WriteType.Indexed;
  }
}

abstract class FetchInstruction {
  op: FetchOp;
  destination: number;
  /** For each channel of the destination, the component of the result that it gets. */
  destinationSwizzle = identitySwizzle();
  /** Adds the loop index, as does `sourceRelative`. */
  destinationRelative = false;
  source: number;
  sourceRelative = false;

  constructor(op: FetchOp, destination: number, source: number) {
    this.op = op;
    this.destination = destination;
    this.source = source;
  }
}

export class TextureFetch extends FetchInstruction {
  readonly kind = "texture";
  sourceSwizzle = identitySwizzle();
  resource = 0;
  sampler = 0;
  resourceIndexMode = IndexMode.None;
  samplerIndexMode = IndexMode.None;
  /** Bit 0 is x. A clear bit means that the coordinate is in texels or layers. */
  normalised = 0xf;
  /** In half texels, as are the other two. */
  offsetX = 0;
  offsetY = 0;
  offsetZ = 0;
  /** Signed fixed point. */
  lodBias = 0;
  /** The component of a gather; 1 makes gradients fine, and makes LD read the sample map. */
  modifier = 0;
  wholeQuad = false;
  fractionMode = false;
  alternateConstants = false;
}

abstract class FormattedFetch extends FetchInstruction {
  sourceChannel = 0;
  dataFormat = DataFormat.Invalid;
  numberFormat = NumberFormat.Normalised;
  signed = false;
  /** Signed normalised data maps onto [-1, 1] evenly, without a zero. */
  noZero = false;
  endianSwap = EndianSwap.None;
  wholeQuad = false;
}

export class VertexFetch extends FormattedFetch {
  readonly kind = "vertex";
  resource = 0;
  resourceIndexMode = IndexMode.None;
  type = FetchType.Vertex;
  /** In bytes. */
  offset = 0;
  /** The format comes from the resource, not from this instruction. */
  useResourceFormat = false;
  noStride = false;
  /** Cayman has neither this nor its count. */
  megaFetch = false;
  /** The bytes to bring into the cache, less one. */
  megaFetchCount = 0;
  alternateConstants = false;
  secondChannel = 0;
  structuredRead = 0;
  toLds = false;
  coalesced = false;
}

export class MemoryRead extends FormattedFetch {
  readonly kind = "memory";
  base = 0;
  arraySize = 0;
  /** The words of an element, less one. */
  elementSize = 3;
  burst = 1;
  uncached = false;
  /** Adds the source to `base`. */
  indexed = false;
}

export class GdsAccess extends FetchInstruction {
  readonly kind = "gds";
  /** The address and two operands. */
  sourceSwizzle = [Swizzle.X, Swizzle.Y, Swizzle.Z];
  secondSource = 0;
  counter = 0;
  counterIndexMode = IndexMode.None;
  allocateConsume = false;
  broadcastFirst = false;
}

function identitySwizzle(): Swizzle[] {
  return [Swizzle.X, Swizzle.Y, Swizzle.Z, Swizzle.W];
}
