import { floatFromWords, signExtend } from "@wavesmith/numerics";
import type { Block } from "./block.ts";
import type { SourcePosition } from "./errors.ts";
import { ATTRIBUTE_INFO } from "./generated/attribute-info.ts";
import { Op, type Attribute, type AttributeTypes } from "./generated/enums.ts";
import { OP_INFO } from "./generated/op-table.ts";
import { list } from "./list.ts";
import type { OpInfo } from "./op-info.ts";
import type { Variable } from "./shader.ts";
import type { Type } from "./types.ts";

const NO_BODIES: readonly Block[] = list();

/** A phi with more sources than this is wide. */
const MOST_SCANNED = 16;

const ATTRIBUTE_COUNT = ATTRIBUTE_INFO.length;
const IS_BOOLEAN = ATTRIBUTE_INFO.map(({ kind }) => kind === "boolean");
/** By op, then by attribute: its position in `attributes`, or -1. */
const ATTRIBUTE_SLOTS = new Int8Array(OP_INFO.length * ATTRIBUTE_COUNT).fill(-1);
OP_INFO.forEach(({ attributes }, op) => {
  for (let slot = 0; slot < attributes.length; slot++)
    ATTRIBUTE_SLOTS[op * ATTRIBUTE_COUNT + attributes[slot]] = slot;
});

/** An entry in the log of a value's users. A list takes a third of the memory that a growing array would. */
class Use {
  readonly user: Instr;
  readonly earlier: Use | undefined;

  constructor(user: Instr, earlier: Use | undefined) {
    this.user = user;
    this.earlier = earlier;
  }
}

/** An instruction, and the SSA value that it defines. Make one with a Builder. */
export class Instr {
  // What a walk reads comes first, to share a cache line.
  next: Instr | undefined;
  /** Change it only through `Shader.changeOp`. */
  op: Op;
  /** The op's row in the table. */
  info: OpInfo;
  /** An if's two arms, or a loop's body. */
  bodies: readonly Block[];
  /** Undefined for constants and undefs, and after removal. */
  block: Block | undefined;
  previous: Instr | undefined;
  /** How many sources refer to this value. */
  useCount: number;
  /** Change these only through `setSource` and its kin, which keep the use lists. */
  readonly sources: Instr[];

  /** Dense and unique in the shader, for side tables. It says nothing about program order. */
  readonly id: number;
  /** Scratch for one pass at a time: a number from `Shader.newMark` says that the pass has been here. */
  mark: number;
  /** 1, 8, 16, 32 or 64; 0 if there is no result. */
  bits: number;
  components: number;
  /** Whether a float result must be computed as written. */
  exact: boolean;
  /** One for each of `info.attributes`; a constant's low and high words. Like `sources`, it is best made by `list`. */
  readonly attributes: number[];
  variable: Variable | undefined;
  type: Type | undefined;
  position: SourcePosition | undefined;

  /** Every instruction that has used the value. Past users are weeded out on reading, so unlinking costs O(1). */
  private latestUser: Instr | undefined;
  private earlierUsers: Use | undefined;
  /** Where a wide phi last took the value, which is the first place to look among its thousands of sources. */
  private likelyPosition: number;

  constructor(id: number, op: Op, bits: number, components: number, sources: Instr[], attributes: number[]) {
    this.next = undefined;
    this.op = op;
    this.info = OP_INFO[op];
    this.bodies = NO_BODIES;
    this.block = undefined;
    this.previous = undefined;
    this.useCount = 0;
    this.sources = sources;
    this.id = id;
    this.mark = 0;
    // One boxed number here, such as a quotient, would make V8 box the field in every instruction.
    this.bits = bits | 0;
    this.components = components | 0;
    this.exact = false;
    this.attributes = attributes;
    this.variable = undefined;
    this.type = undefined;
    this.position = undefined;
    this.latestUser = undefined;
    this.earlierUsers = undefined;
    this.likelyPosition = 0;
    for (let i = 0; i < sources.length; i++) sources[i].addUser(this, i);
  }

  get isConstant(): boolean {
    return this.op === Op.const;
  }

  /** A constant's low word, unsigned. */
  get low(): number {
    return this.attributes[0];
  }

  /** A constant's high word, which is 0 below 64 bits. */
  get high(): number {
    return this.attributes[1];
  }

  /** A constant as a signed integer. A 64-bit one is rounded past 2^53. */
  get signedValue(): number {
    return this.bits === 64 ? (this.high | 0) * 2 ** 32 + this.low : signExtend(this.low, this.bits);
  }

  get floatValue(): number {
    return floatFromWords(this.low, this.high, this.bits);
  }

  has(attribute: Attribute): boolean {
    return ATTRIBUTE_SLOTS[this.op * ATTRIBUTE_COUNT + attribute] >= 0;
  }

  /** An attribute that the op lacks reads as 0 or false. */
  get<A extends Attribute>(attribute: A): AttributeTypes[A] {
    const slot = ATTRIBUTE_SLOTS[this.op * ATTRIBUTE_COUNT + attribute];
    return decodeAttribute(attribute, slot < 0 ? 0 : this.attributes[slot]);
  }

  set<A extends Attribute>(attribute: A, value: AttributeTypes[A]): void {
    const slot = ATTRIBUTE_SLOTS[this.op * ATTRIBUTE_COUNT + attribute];
    if (slot < 0) throw new Error(`${this.info.name} has no attribute ${ATTRIBUTE_INFO[attribute].name}`);
    this.attributes[slot] = Number(value);
  }

  /** A list of attributes for another op, with the values of those that this instruction has too. */
  attributesFor(op: Op): number[] {
    const wanted = OP_INFO[op].attributes;
    const values: number[] = wanted.slice();
    for (let i = 0; i < wanted.length; i++) {
      const slot = ATTRIBUTE_SLOTS[this.op * ATTRIBUTE_COUNT + wanted[i]];
      values[i] = slot < 0 ? 0 : this.attributes[slot];
    }
    return values;
  }

  /** The source of that name, unless the op lacks it or it is absent. */
  source(name: string): Instr | undefined {
    const { sources } = this.info;
    for (let i = 0; i < sources.length; i++) {
      if (sources[i].name === name) return this.sources[i].op === Op.absent ? undefined : this.sources[i];
    }
    return undefined;
  }

  setSource(position: number, value: Instr): void {
    this.sources[position].useCount--;
    this.sources[position] = value;
    value.addUser(this, position);
  }

  /** Reads `value` wherever this instruction reads `old`. */
  replaceSource(old: Instr, value: Instr): void {
    const { sources } = this;
    for (let i = 0; i < sources.length; i++) if (sources[i] === old) this.setSource(i, value);
  }

  addSource(value: Instr): void {
    value.addUser(this, this.sources.length);
    this.sources.push(value);
  }

  removeSource(position: number): void {
    this.sources[position].useCount--;
    this.sources.splice(position, 1);
  }

  /** The instructions that use this value, each once. Later changes leave the list as it is. */
  users(): readonly Instr[] {
    const users: Instr[] = list();
    let logged = 0;
    let rest = this.earlierUsers;
    for (let user = this.latestUser; user; user = rest?.user, rest = rest?.earlier) {
      logged++;
      // A user's mark is negative for as long as it is in this list.
      if (user.mark < 0 || !user.reads(this)) continue;
      user.mark = ~user.mark;
      users.push(user);
    }
    for (let i = 0; i < users.length; i++) users[i].mark = ~users[i].mark;
    users.reverse();
    if (logged > 2 * users.length) {
      this.latestUser = this.earlierUsers = undefined;
      for (const user of users) this.logUser(user);
    }
    return users;
  }

  /** The user of a value that has just one use. */
  onlyUser(): Instr | undefined {
    if (this.useCount !== 1) return undefined;
    return this.latestUser!.reads(this) ? this.latestUser : this.users()[0];
  }

  /** Makes every user read `value` instead, apart from `value` itself, unless that is a loop's own phi. */
  replaceUsesWith(value: Instr): void {
    if (value === this) return;
    let user = this.latestUser;
    let rest = this.earlierUsers;
    this.latestUser = this.earlierUsers = undefined;
    let widePhis: Instr[] | undefined;
    for (; user && this.useCount > 0; user = rest?.user, rest = rest?.earlier) {
      if (!user.block) continue;
      if (user === value && !user.block.headerPhis().includes(user)) this.logUser(user);
      else if (user.sources.length > MOST_SCANNED) (widePhis ??= list()).push(user);
      else user.replaceSource(this, value);
    }
    if (widePhis) this.replaceUsesInWidePhis(widePhis, value);
  }

  /** Redirects the users to `value` and removes this instruction. */
  replaceWith(value: Instr): void {
    this.replaceUsesWith(value);
    this.remove();
  }

  /** Deletes the instruction and any bodies. A break takes its source out of the phis after its loop. */
  remove(): void {
    const block = this.block!;
    for (let i = 0; i < this.bodies.length; i++) {
      const body = this.bodies[i];
      while (body.last) body.last.remove();
    }
    if (this.op === Op.break) block.innermostLoop()!.bodies[0].removeBreak(this);
    for (let i = 0; i < this.sources.length; i++) this.sources[i].useCount--;
    block.unlink(this);
  }

  /** Moves the instruction, with any bodies. Breaks in it must keep their innermost loop. */
  moveTo(block: Block, before?: Instr): void {
    this.block!.unlink(this);
    block.link(this, before);
  }

  /** The phis that join the arms of this if, or the breaks of this loop. */
  exitPhis(): Instr[] {
    return phisFrom(this.next);
  }

  private reads(value: Instr): boolean {
    const { sources } = this;
    if (!this.block) return false;
    if (sources.length > MOST_SCANNED)
      return sources[value.likelyPosition] === value || sources.includes(value);
    for (let i = 0; i < sources.length; i++) if (sources[i] === value) return true;
    return false;
  }

  /** The other uses are gone by now, so the count tells whether any are left to search for. */
  private replaceUsesInWidePhis(phis: readonly Instr[], value: Instr): void {
    for (const phi of phis) {
      const { sources } = phi;
      // A value that lasts through several breaks is at neighbouring positions.
      let position = this.likelyPosition;
      while (position > 0 && sources[position - 1] === this) position--;
      while (sources[position] === this) phi.setSource(position++, value);
    }
    for (const phi of phis) {
      let position = this.useCount > 0 ? phi.sources.indexOf(this) : -1;
      for (; position >= 0; position = phi.sources.indexOf(this, position)) phi.setSource(position, value);
    }
  }

  private addUser(user: Instr, position: number): void {
    this.useCount++;
    if (position >= MOST_SCANNED) this.likelyPosition = position;
    this.logUser(user);
  }

  private logUser(user: Instr): void {
    const latest = this.latestUser;
    if (latest && latest !== user) this.earlierUsers = new Use(latest, this.earlierUsers);
    this.latestUser = user;
  }
}

export function phisFrom(first: Instr | undefined): Instr[] {
  const phis: Instr[] = list();
  for (let instr = first; instr?.op === Op.phi; instr = instr.next) phis.push(instr);
  return phis;
}

export function decodeAttribute<A extends Attribute>(attribute: A, stored: number): AttributeTypes[A] {
  return (IS_BOOLEAN[attribute] ? stored !== 0 : stored) as AttributeTypes[A];
}
