import { floatFromWords, signExtend } from "@wavesmith/numerics";
import type { Block } from "./block.ts";
import type { SourcePosition } from "./errors.ts";
import { ATTRIBUTE_INFO } from "./generated/attribute-info.ts";
import { Op, type Attribute, type AttributeTypes } from "./generated/enums.ts";
import { OP_INFO } from "./generated/op-table.ts";
import { emptyList } from "./lists.ts";
import type { OpInfo } from "./op-info.ts";
import type { Variable } from "./shader.ts";
import type { Type } from "./types.ts";

const NO_BODIES: readonly Block[] = emptyList();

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
  /** Dense and unique in the shader, for side tables. It says nothing about program order. */
  readonly id: number;
  /** Change it only through `Shader.changeOp`. */
  op: Op;
  /** The op's row in the table. */
  info: OpInfo;
  /** 1, 8, 16, 32 or 64; 0 if there is no result. */
  bits: number;
  components: number;
  /** Change these only through `setSource` and its kin, which keep the use lists. */
  readonly sources: Instr[];
  /** One for each of `info.attributes`; a constant's low and high words. */
  readonly attributes: number[];
  /** Whether a float result must be computed as written. */
  exact: boolean;
  /** A copy of a constant's first attribute, since large words make that list one of doubles, which are slow to read. */
  private readonly lowWord: number | undefined;
  variable: Variable | undefined;
  type: Type | undefined;
  /** An if's two arms, or a loop's body. */
  bodies: readonly Block[];
  position: SourcePosition | undefined;

  /** Undefined for constants and undefs, and after removal. */
  block: Block | undefined;
  previous: Instr | undefined;
  next: Instr | undefined;

  /** How many sources refer to this value. */
  useCount: number;
  /** Scratch for one pass at a time: a number from `Shader.newMark` says that the pass has been here. */
  mark: number;
  /** Every instruction that has used the value. Past users are weeded out on reading, so unlinking costs O(1). */
  private latestUser: Instr | undefined;
  private earlierUsers: Use | undefined;
  private seen: boolean;

  constructor(id: number, op: Op, bits: number, components: number, sources: Instr[], attributes: number[]) {
    this.id = id;
    this.op = op;
    this.info = OP_INFO[op];
    this.bits = bits;
    this.components = components;
    this.sources = sources;
    this.attributes = attributes;
    this.exact = false;
    this.lowWord = op === Op.const ? attributes[0] >>> 0 : undefined;
    this.variable = undefined;
    this.type = undefined;
    this.bodies = NO_BODIES;
    this.position = undefined;
    this.block = undefined;
    this.previous = undefined;
    this.next = undefined;
    this.useCount = 0;
    this.mark = 0;
    this.latestUser = undefined;
    this.earlierUsers = undefined;
    this.seen = false;
    for (let i = 0; i < sources.length; i++) sources[i].addUser(this);
  }

  get isConstant(): boolean {
    return this.op === Op.const;
  }

  /** A constant's low word, unsigned. */
  get low(): number {
    return this.lowWord!;
  }

  /** A constant's high word, which is 0 below 64 bits. */
  get high(): number {
    return this.bits === 64 ? this.attributes[1] >>> 0 : 0;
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
    value.addUser(this);
  }

  addSource(value: Instr): void {
    this.sources.push(value);
    value.addUser(this);
  }

  removeSource(position: number): void {
    this.sources[position].useCount--;
    this.sources.splice(position, 1);
  }

  /** The instructions that use this value, each once. Later changes leave the list as it is. */
  users(): readonly Instr[] {
    const users: Instr[] = [];
    let logged = 0;
    let rest = this.earlierUsers;
    for (let user = this.latestUser; user; user = rest?.user, rest = rest?.earlier) {
      logged++;
      if (user.seen || !user.reads(this)) continue;
      user.seen = true;
      users.push(user);
    }
    for (let i = 0; i < users.length; i++) users[i].seen = false;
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
    for (; user && this.useCount > 0; user = rest?.user, rest = rest?.earlier) {
      if (!user.block) continue;
      if (user === value && !user.block.headerPhis().includes(user)) this.logUser(user);
      else user.replaceSource(this, value);
    }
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
    return this.block !== undefined && findSource(this.sources, value, 0) >= 0;
  }

  private replaceSource(old: Instr, value: Instr): void {
    const { sources } = this;
    for (let i = 0; i < sources.length; i++) if (sources[i] === old) this.setSource(i, value);
  }

  private addUser(user: Instr): void {
    this.useCount++;
    this.logUser(user);
  }

  private logUser(user: Instr): void {
    const latest = this.latestUser;
    if (latest && latest !== user) this.earlierUsers = new Use(latest, this.earlierUsers);
    this.latestUser = user;
  }
}

/** The built-in search is slow to start, but much quicker through the thousands of sources that a phi may have. */
function findSource(sources: readonly Instr[], value: Instr, from: number): number {
  if (sources.length > 16) return sources.indexOf(value, from);
  for (let i = from; i < sources.length; i++) if (sources[i] === value) return i;
  return -1;
}

export function phisFrom(first: Instr | undefined): Instr[] {
  const phis: Instr[] = [];
  for (let instr = first; instr?.op === Op.phi; instr = instr.next) phis.push(instr);
  return phis;
}

export function decodeAttribute<A extends Attribute>(attribute: A, stored: number): AttributeTypes[A] {
  return (IS_BOOLEAN[attribute] ? stored !== 0 : stored) as AttributeTypes[A];
}
