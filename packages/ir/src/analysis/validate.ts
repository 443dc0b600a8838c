import { atomicInfo, isAtomic } from "../atomics.ts";
import { walk, type Block } from "../block.ts";
import { CompileError } from "../errors.ts";
import { Attribute, DataType, Family, Op, Operation } from "../generated/enums.ts";
import type { Instr } from "../instr.ts";
import type { ValueInfo } from "../op-info.ts";
import { opInfo } from "../ops.ts";
import type { Shader, Variable } from "../shader.ts";
import { describeInstr } from "../text/print.ts";
import { Dominance } from "./dominance.ts";
import { memoryFault } from "./validate-memory.ts";

/** A shader breaks a rule of the IR. */
export class ValidationError extends CompileError {
  readonly instr: Instr;
  /** The rule that is broken, with no quote of the instruction. */
  readonly fault: string;

  constructor(shader: Shader, instr: Instr, fault: string) {
    super("invalid", `${fault}: ${describeInstr(shader, instr)}`, instr.position);
    this.instr = instr;
    this.fault = fault;
  }
}

const WIDTHS = [1, 8, 16, 32, 64];
const MAX_COMPONENTS = 16;

/** Throws a ValidationError at the first instruction that breaks a rule. */
export function validateShader(shader: Shader): void {
  const dominance = new Dominance(shader);
  const variables = new Set(shader.variables);
  const uses = new Int32Array(shader.idBound);
  const listedBreaks = new Set<Instr>();

  let joined: Instr | undefined;
  walk(shader.body, (instr) => {
    if (instr.op === Op.phi && instr.previous?.op !== Op.phi) joined = instr.previous;
    const fault =
      (instr.op === Op.phi ? phiFault(instr, joined, dominance) : scopeFault(instr, dominance)) ??
      shapeFault(instr) ??
      kindFault(instr, variables) ??
      jumpFault(instr, listedBreaks);
    if (fault !== undefined) throw new ValidationError(shader, instr, fault);
    for (const source of instr.sources) uses[source.id]++;
  });
  walk(shader.body, (instr) => {
    if (instr.useCount !== uses[instr.id]) throw new ValidationError(shader, instr, "its use count is wrong");
  });
}

function kindFault(instr: Instr, variables: ReadonlySet<Variable>): string | undefined {
  const { kind, attributes, widths } = instr.info;
  if (kind === "alu") return widths.length > 0 ? sharedWidthFault(instr) : undefined;
  if (instr.attributes.length !== attributes.length && !instr.isConstant)
    return "it has the wrong number of attributes";
  return kind === "structural"
    ? structureFault(instr)
    : (memoryFault(instr, variables) ?? attributeFault(instr));
}

function scopeFault(instr: Instr, dominance: Dominance): string | undefined {
  for (let position = 0; position < instr.sources.length; position++) {
    if (!dominance.dominates(instr.sources[position], instr)) return `source ${position} is not visible here`;
  }
  return undefined;
}

/** `joined` is the instruction before the run of phis, if they do not open their block. */
function phiFault(phi: Instr, joined: Instr | undefined, dominance: Dominance): string | undefined {
  const block = phi.block!;
  let visible: ((source: Instr) => boolean)[];
  const atEnd = (end: Block) => (source: Instr) => dominance.dominatesEnd(source, end);
  if (joined?.op === Op.if) visible = joined.bodies.map(atEnd);
  else if (joined?.op === Op.loop) visible = joined.bodies[0].breaks.map((jump) => atEnd(jump.block!));
  else if (!joined && block.owner?.op === Op.loop) {
    visible = [(source) => dominance.dominates(source, block.owner!), atEnd(block)];
  } else return "a phi must follow an if or a loop, or open a loop";

  if (phi.sources.length !== visible.length) return `the phi needs ${visible.length} sources`;
  const hidden = phi.sources.findIndex((source, position) => !visible[position](source));
  if (hidden >= 0) return `source ${hidden} is not visible on its way in`;
  return phi.sources.every((source) => sameShape(source, phi)) ? undefined : "its sources differ in shape";
}

function sameShape(left: Instr, right: Instr): boolean {
  return left.bits === right.bits && left.components === right.components;
}

function fits(value: Instr, { bits = value.bits, components = value.components }: ValueInfo): boolean {
  const isValue = WIDTHS.includes(value.bits) && value.components >= 1 && value.components <= MAX_COMPONENTS;
  return isValue && value.bits === bits && value.components === components;
}

function shapeFault(instr: Instr): string | undefined {
  const { info, sources } = instr;
  if (info.result ? !fits(instr, info.result) : instr.bits !== 0) return "its result has the wrong shape";
  if (instr.op === Op.phi || instr.op === Op.vec) return partsFault(instr);
  if (sources.length !== info.sources.length) return `${info.name} takes ${info.sources.length} sources`;

  for (let position = 0; position < sources.length; position++) {
    const wanted = info.sources[position];
    const source = sources[position];
    if (source.op === Op.absent && wanted.optional) continue;
    if (!fits(source, wanted) || (wanted.likeResult && !sameShape(source, instr))) {
      return `source ${position} has the wrong shape`;
    }
    const isDeref = source.info.kind === "deref";
    if (isDeref !== wanted.isDeref && !(isDeref && info.family === Family.tex)) {
      return `source ${position} must ${isDeref ? "not " : ""}be a deref`;
    }
  }
  return undefined;
}

/** A phi or a vec takes any number of sources. */
function partsFault({ op, info, sources, bits, components }: Instr): string | undefined {
  if (sources.some((source) => source.info.kind === "deref"))
    return `a deref cannot pass through a ${info.name}`;
  if (op === Op.phi) return undefined;
  const areScalars = sources.every((source) => source.components === 1 && source.bits === bits);
  return areScalars && sources.length === components && components > 1
    ? undefined
    : "a vec needs two or more scalars of one width";
}

function sharedWidthFault(instr: Instr): string | undefined {
  const { info, sources } = instr;
  const width = sources[info.widthSource].bits;
  if (!info.widths.includes(width)) return `${info.name} has no ${width}-bit form`;
  for (let position = 0; position < sources.length; position++) {
    if (sources[position].bits !== (info.sources[position].bits ?? width)) return "its widths differ";
  }
  return instr.bits === (info.result!.bits ?? width) ? undefined : "its widths differ";
}

function structureFault(instr: Instr): string | undefined {
  switch (instr.op) {
    case Op.const:
    case Op.undef:
    case Op.absent:
      return `${instr.info.name} belongs in no block`;
    case Op.extract: {
      const vector = instr.sources[0];
      const inRange = vector.components > 1 && instr.get(Attribute.component) < vector.components;
      return inRange && vector.bits === instr.bits ? undefined : "the vector has no such component";
    }
    default:
      return undefined;
  }
}

/** A loop adds its breaks to `listed`, before the walk comes to them. */
function jumpFault(instr: Instr, listed: Set<Instr>): string | undefined {
  if (instr.op === Op.break) {
    if (instr.next) return "a break must be last in its block";
    return listed.has(instr) ? undefined : "a break must be in its loop";
  }
  if (instr.op !== Op.loop) return undefined;
  for (const jump of instr.bodies[0].breaks) {
    if (jump.block?.innermostLoop() !== instr) return "the loop lists a break that is not its own";
    listed.add(jump);
  }
  return undefined;
}

function attributeFault(instr: Instr): string | undefined {
  if (isAtomic(instr.op)) {
    const { name, swap, type } = atomicInfo(instr.get(Attribute.atomic_op));
    if (swap !== (instr.info.operation === Operation.atomic_swap))
      return `${name} goes with the other form of atomic`;
    if (instr.bits < (type === DataType.float ? 16 : 8)) return `${name} has no ${instr.bits}-bit form`;
  }
  if (instr.has(Attribute.reduction)) {
    const { name, identity, widths } = opInfo(instr.get(Attribute.reduction));
    if (identity === undefined || !widths.includes(instr.bits))
      return `${name} cannot reduce ${instr.bits}-bit values`;
  }
  for (const attribute of [Attribute.align, Attribute.cluster_size] as const) {
    const value = instr.get(attribute);
    if (value & (value - 1)) return `its ${Attribute[attribute]} is not a power of two`;
  }
  return undefined;
}
