/** What must be known about a whole fragment shader before any of it is selected. */
import { Attribute, Family, list, Op, type Instr, type OpInfo, type Shader } from "@wavesmith/ir";

/**
 * A `hard` op needs helper lanes. A `soft` one gets them only if some other op does, so that the set of active
 * lanes does not change between two ops that look at it.
 */
export function helperNeed({ info }: Instr): "hard" | "soft" | undefined {
  if (!info.convergent) return undefined;
  if (info.info.includes("quad")) return "hard";
  return info.info.includes("subgroup") ? "soft" : undefined;
}

/** A lane's private memory and outputs are its own, whether or not it is a helper. */
export function isExactOnly({ op, info }: Instr): boolean {
  if (info.writes) return info.family !== Family.scratch && info.family !== Family.output;
  return op === Op.load_helper_invocation || op === Op.is_helper_invocation || isKill(info);
}

export function isKill({ effect, info }: OpInfo): boolean {
  return effect === "side-effects" && info.includes("kill");
}

export class FragmentPlan {
  needsHelpers = false;
  /** Modes change, and the interlock is left, only outside all control flow. So these are in the shader's body. */
  lastWithHelpers: Instr | undefined = undefined;
  lastWithInterlock: Instr | undefined = undefined;
  hasInterlock = false;
  kills = false;
  terminates = false;
  terminatesInLoop = false;
  /** Whether anything must tell helper lanes from live ones. Exports need not, as a helper covers no sample. */
  needsExact = false;
  asksIfBegunAsHelper = false;
  /** The ifs and loops around each kind of kill. */
  readonly holdDemote = new Set<Instr>();
  readonly holdTerminate = new Set<Instr>();
  /** Inputs that are read away from the pixel's centre, at a point where some lanes of a quad may be off. */
  readonly offsetsInBrokenQuads = list<Instr>();
  private readonly keepsQuadsWhole: boolean;

  constructor(shader: Shader, intrinsics: readonly Instr[]) {
    this.keepsQuadsWhole = shader.get(Attribute.maximal_reconvergence);
    for (let i = 0; i < intrinsics.length; i++) this.note(intrinsics[i]);
    this.lastWithHelpers &&= outermost(this.lastWithHelpers);
    this.lastWithInterlock &&= outermost(this.lastWithInterlock);
  }

  private note(instr: Instr): void {
    const { op } = instr;
    const need = helperNeed(instr);
    if (need) this.lastWithHelpers = instr;
    const isOffset = op === Op.load_input_at_offset || op === Op.load_input_at_sample;
    if (isOffset && (instr.block!.owner || this.terminates)) this.offsetsInBrokenQuads.push(instr);
    this.needsHelpers ||= need === "hard" || (need === "soft" && this.keepsQuadsWhole);
    if (op === Op.begin_interlock || op === Op.end_interlock) this.lastWithInterlock = instr;
    this.hasInterlock ||= op === Op.begin_interlock;
    this.asksIfBegunAsHelper ||= op === Op.load_helper_invocation;
    this.needsExact ||= isExactOnly(instr);
    if (op === Op.demote) this.noteKill(instr, this.holdDemote);
    if (op === Op.terminate) {
      this.noteKill(instr, this.holdTerminate);
      this.terminates = true;
      this.terminatesInLoop ||= instr.block!.innermostLoop() !== undefined;
    }
  }

  private noteKill(kill: Instr, holders: Set<Instr>): void {
    this.kills = true;
    for (let owner = kill.block!.owner; owner && !holders.has(owner); owner = owner.block!.owner)
      holders.add(owner);
  }
}

function outermost(instr: Instr): Instr {
  while (instr.block!.owner) instr = instr.block!.owner;
  return instr;
}
