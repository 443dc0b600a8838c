/**
 * SSA form, built while code is emitted in order. Each scalar of a variable is a Slot with a history of what was
 * written when. Where control flow joins, a slot that changed gets a Join, which becomes a phi only if something
 * reads it. So a break costs nothing however many variables there are, and no dead phi is made.
 */
import { Instr, list, Op, type Builder } from "@wavesmith/ir";
import { pastLimit } from "../errors.ts";
import { blankList } from "../lists.ts";

/** Slots, joins and the ways into joins all take memory, and a short module can ask for billions. */
const MAX_TRACKED_SCALARS = 2 ** 22;
/** A join takes as much memory as this many slots. */
const JOIN_WEIGHT = 3;
/** The time until control flow first parts. */
export const START = 1;
/** The time of an end that has not come yet. */
const OPEN = 2 ** 30 - 1;
/** The time of a way into a join that no lane takes. */
const NEVER = -1;

/** Undefined stands for undef. */
type Source = Instr | Join | undefined;

class Write {
  readonly time: number;
  readonly source: Source;
  readonly previous: Write | undefined;

  constructor(time: number, source: Source, previous: Write | undefined) {
    this.time = time;
    this.source = source;
    this.previous = previous;
  }
}

/** It holds its latest write itself, since most slots never have another. */
export class Slot {
  readonly bits: number;
  time: number;
  source: Source;
  private previous: Write | undefined = undefined;

  constructor(bits: number, time: number, source: Source) {
    this.bits = bits;
    this.time = time;
    this.source = source;
  }

  /** Begins a write at a later time, and gives the history before it. */
  advance(time: number): Write {
    this.previous = new Write(this.time, this.source, this.previous);
    this.time = time;
    return this.previous;
  }
}

/** A stretch of code in which control flow neither parts nor joins. */
export class Moment {
  readonly time: number;
  readonly region: Region;

  constructor(time: number, region: Region) {
    this.time = time;
    this.region = region;
  }
}

/** An if or a loop. */
export class Construct {
  readonly instr: Instr;
  readonly start: number;
  end = OPEN;
  /** When each arm ended, or each break was taken. */
  readonly exits: number[] = [];
  /** Whether any lane gets out. */
  isLeft = false;
  /** Where the slots that it changed begin in the list of changes. */
  readonly firstChange: number;
  /** The slots that a loop carries from round to round, and the join of each at its top. */
  readonly carriedSlots = list<Slot>();
  readonly carriedJoins = list<Join>();

  constructor(instr: Instr, start: number, firstChange: number) {
    this.instr = instr;
    this.start = start;
    this.firstChange = firstChange;
  }
}

/** The shader's body, an arm of an if, or the body of a loop. */
export class Region {
  readonly parent: Region | undefined;
  readonly owner: Construct | undefined;
  end = OPEN;

  constructor(parent: Region | undefined, owner: Construct | undefined) {
    this.parent = parent;
    this.owner = owner;
  }

  get isOpen(): boolean {
    return this.end === OPEN;
  }
}

class Join {
  readonly construct: Construct;
  readonly bits: number;
  /** Whether it is at the top of a loop, rather than after the construct. */
  readonly isCarried: boolean;
  /** The slot's writes up to the join. */
  readonly history: Write;
  /** What comes in by each way; for a carried one, by the entry alone. */
  inputs: Source[] | undefined = undefined;
  backEdge: Source = undefined;
  value: Instr | undefined = undefined;

  constructor(construct: Construct, bits: number, isCarried: boolean, history: Write) {
    this.construct = construct;
    this.bits = bits;
    this.isCarried = isCarried;
    this.history = history;
  }
}

export class SsaBuilder {
  readonly outermost = new Region(undefined, undefined);
  moment = new Moment(START, this.outermost);
  private readonly builder: Builder;
  /** Each slot that an open construct has changed, and its last write before that construct. */
  private readonly changedSlots = list<Slot>();
  private readonly earlierWrites = list<Write>();
  /** Carried joins that have a phi whose second source is still to be set. */
  private readonly unfinished = list<Join>();
  private tracked = 0;

  constructor(builder: Builder) {
    this.builder = builder;
  }

  get region(): Region {
    return this.moment.region;
  }

  /** A slot that lives until the present region ends. */
  newSlot(bits: number, value?: Instr): Slot {
    this.track(1);
    return new Slot(bits, this.now, value);
  }

  /** A slot that has held a constant since the shader began. */
  newGlobalSlot(bits: number, value?: Instr): Slot {
    this.track(1);
    return new Slot(bits, 0, value);
  }

  read({ source, bits }: Slot): Instr {
    return source instanceof Instr ? source : this.finish(source, bits);
  }

  write(slot: Slot, value: Instr): void {
    if (slot.time !== this.now && slot.source !== value) this.change(slot);
    slot.source = value;
  }

  /** Enters an if's first arm, or a loop's body. */
  begin(instr: Instr): Construct {
    const construct = new Construct(instr, this.now + 1, this.changedSlots.length);
    this.moveOn(new Region(this.region, construct));
    return construct;
  }

  /** Says, at the top of a loop, that the loop may write the slot and read it in a later round. */
  carry(loop: Construct, slot: Slot): void {
    if (slot.time >= loop.start) return;
    this.track(JOIN_WEIGHT);
    const join = new Join(loop, slot.bits, true, this.change(slot));
    loop.carriedSlots.push(slot);
    loop.carriedJoins.push(join);
    slot.source = join;
  }

  /** Records the end of an arm, or a break. */
  exit(construct: Construct, isReached: boolean): void {
    construct.exits.push(isReached ? this.now : NEVER);
    construct.isLeft ||= isReached;
    this.moveOn(this.region);
  }

  beginElse(branch: Construct): void {
    this.region.end = this.now;
    this.moment = new Moment(this.now, new Region(this.region.parent, branch));
    for (let i = branch.firstChange; i < this.changedSlots.length; i++) {
      const slot = this.changedSlots[i];
      slot.advance(this.now);
      slot.source = this.earlierWrites[i].source;
    }
  }

  /** Takes what the slots hold now as what the loop's next round starts with. */
  repeat(loop: Construct): void {
    for (let i = 0; i < loop.carriedJoins.length; i++) {
      const join = loop.carriedJoins[i];
      join.backEdge = loop.carriedSlots[i].source;
      if (join.value) this.unfinished.push(join);
    }
    this.finishBackEdges();
  }

  end(construct: Construct): void {
    this.region.end = construct.end = this.now + 1;
    this.moveOn(this.region.parent!);
    const { changedSlots, earlierWrites, constructStart } = this;
    let kept = construct.firstChange;
    this.track(JOIN_WEIGHT * (changedSlots.length - kept));
    for (let i = kept; i < changedSlots.length; i++) {
      const slot = changedSlots[i];
      slot.source = new Join(construct, slot.bits, false, slot.advance(this.now));
      if (earlierWrites[i].time >= constructStart) continue;
      changedSlots[kept] = slot;
      earlierWrites[kept++] = earlierWrites[i];
    }
    while (changedSlots.length > kept) {
      changedSlots.pop();
      earlierWrites.pop();
    }
  }

  /** The open region that a value of `home` is brought out to, unless the cursor is in the other arm of its if. */
  openAncestor(home: Region): Region | undefined {
    let region = home;
    for (; !region.isOpen; region = region.parent!) if (region.owner!.end === OPEN) return undefined;
    return region;
  }

  /** Brings a value out through phis, from the closed region in which it was defined. */
  bringOut(value: Instr, origin: Moment): Instr {
    if (!value.block) return value;
    let history = new Write(origin.time, value, undefined);
    for (let region = origin.region; !region.isOpen; region = region.parent!) {
      const construct = region.owner!;
      this.track(JOIN_WEIGHT);
      history = new Write(region.end, undefined, history);
      history = new Write(construct.end, new Join(construct, value.bits, false, history), history);
    }
    return this.finish(history.source, value.bits);
  }

  private get now(): number {
    return this.moment.time;
  }

  private track(scalars: number): void {
    this.tracked += scalars;
    if (this.tracked > MAX_TRACKED_SCALARS) {
      throw pastLimit(
        "the size of all variables, at every join of control flow,",
        MAX_TRACKED_SCALARS,
        "scalars",
      );
    }
  }

  private moveOn(region: Region): void {
    this.moment = new Moment(this.now + 1, region);
  }

  /** Begins a new write to a slot, and gives the history before it. */
  private change(slot: Slot): Write {
    const history = slot.advance(this.now);
    if (history.time < this.constructStart) {
      this.changedSlots.push(slot);
      this.earlierWrites.push(history);
    }
    return history;
  }

  private get constructStart(): number {
    return this.region.owner?.start ?? 0;
  }

  private finish(source: Source, bits: number): Instr {
    const value = this.resolve(source, bits);
    this.finishBackEdges();
    return value;
  }

  private finishBackEdges(): void {
    for (let join = this.unfinished.pop(); join; join = this.unfinished.pop()) {
      join.value!.setSource(1, this.resolve(join.backEdge, join.bits));
    }
  }

  /** Works from a stack, since a chain of joins may be as long as the shader. */
  private resolve(source: Source, bits: number): Instr {
    if (!(source instanceof Join)) return source ?? this.builder.undef(bits);
    if (source.value) return source.value;
    const waiting = list(source);
    while (waiting.length > 0) {
      const join = waiting[waiting.length - 1];
      if (join.inputs) {
        join.value ??= join.isCarried ? this.headerValue(join) : this.exitValue(join);
        waiting.pop();
        continue;
      }
      join.inputs = join.isCarried ? list(join.history.source) : inputsAtExits(join);
      this.track(join.inputs.length);
      for (const input of join.inputs) if (input instanceof Join && !input.value) waiting.push(input);
    }
    return source.value!;
  }

  private headerValue(join: Join): Instr {
    const { construct, backEdge } = join;
    const initial = this.resolve(join.inputs![0], join.bits);
    if (construct.end !== OPEN) {
      if (backEdge === join || backEdge === undefined) return initial;
      this.unfinished.push(join);
    } else if (backEdge !== undefined) this.unfinished.push(join);
    return this.builder.headerPhi(construct.instr, initial);
  }

  private exitValue({ construct, inputs, bits }: Join): Instr {
    const sources = blankList<Instr>(inputs!.length);
    let only: Instr | undefined;
    let differ = false;
    for (let i = 0; i < inputs!.length; i++) {
      const value = this.resolve(inputs![i], bits);
      sources[i] = value;
      if (value.op === Op.undef) continue;
      differ ||= only !== undefined && only !== value;
      only = value;
    }
    if (!only) return this.builder.undef(bits);
    const isFromOutside = !differ && (!only.block || only.block.encloses(construct.instr.block));
    return isFromOutside ? only : this.builder.exitPhi(construct.instr, sources, bits, 1);
  }
}

function inputsAtExits({ construct, history }: Join): Source[] {
  const { exits } = construct;
  const inputs = blankList<Source>(exits.length);
  let write: Write | undefined = history;
  for (let i = exits.length - 1; i >= 0; i--) {
    if (exits[i] === NEVER) continue;
    while (write && write.time > exits[i]) write = write.previous;
    inputs[i] = write?.source;
  }
  return inputs;
}
