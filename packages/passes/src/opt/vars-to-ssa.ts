/**
 * Keeps private variables in values. Each scalar of a variable is a slot, and one forward walk tracks what every
 * slot holds. An if joins the slots that its arms wrote, and a loop gets phis for the slots written inside it.
 */
import { Builder, derefVariable, Mode, Op, walk, writeMaskOf } from "@wavesmith/ir";
import type { Block, Instr, Shader, Variable } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { joinArms, select } from "../frame/structure.ts";
import { expandCopy } from "../lower/explicit-io/copies.ts";
import { findPromotable, placeOf, scalarCount, type Choice, type Place } from "./variable-slots.ts";

export interface VarsToSsaOptions {
  readonly selectLimit: number;
}

/** Among more elements than this, testing the index's bits takes fewer instructions than comparing it with each. */
const MOST_COMPARED = 6;

export function optVarsToSsa(shader: Shader, options: VarsToSsaOptions = { selectLimit: 0 }): boolean {
  if (!shader.variables.some(({ mode }) => mode === Mode.private)) return false;
  const promotable = findPromotable(shader, options.selectLimit);
  if (promotable.size === 0) return false;
  new Promoter(shader, promotable).run();
  shader.variables = shader.variables.filter((variable) => !promotable.has(variable));
  return true;
}

export const OPT_VARS_TO_SSA = definePass<VarsToSsaOptions>({
  name: "opt-vars-to-ssa",
  doc: "Replaces private variables with values and phis.",
  options: {
    selectLimit: {
      kind: "integer",
      default: 0,
      doc: "An access whose index is not constant becomes selects, if it chooses among at most this many scalars.",
    },
  },
  run: optVarsToSsa,
});

/** A loop that the walk is in. */
interface OpenLoop {
  readonly slots: readonly number[];
  /** What those slots hold at each break. */
  readonly atBreaks: Map<Instr, Instr[]>;
}

class Promoter {
  private readonly b: Builder;
  private readonly firstSlots = new Map<Variable, number>();
  /** What each slot holds; a slot that no store names has no entry. */
  private readonly values: Instr[] = [];
  /** Each write, with the value that it hid, so that an arm can be undone. */
  private readonly journal: { readonly slot: number; readonly hidden: Instr }[] = [];
  private readonly writtenIn = new Map<Instr, Set<number>>();

  constructor(shader: Shader, variables: ReadonlySet<Variable>) {
    this.b = new Builder(shader);
    let slots = 0;
    for (const variable of variables) {
      this.firstSlots.set(variable, slots);
      slots += scalarCount(variable.type);
    }
  }

  run(): void {
    const { b } = this;
    const { body } = b.shader;
    if (b.shader.mayContain(Op.copy_deref)) walk(body, (instr) => this.splitCopy(instr));
    this.findWrites(body, new Set());
    this.block(body, undefined);
    walk(body, (instr) => {
      if (instr.info.kind === "deref" && this.isPromoted(instr)) instr.remove();
    });
  }

  private isPromoted(deref: Instr): boolean {
    return this.firstSlots.has(derefVariable(deref)!);
  }

  private place(deref: Instr): Place | undefined {
    const first = this.firstSlots.get(derefVariable(deref)!);
    return first === undefined ? undefined : placeOf(deref, first);
  }

  private splitCopy(instr: Instr): void {
    if (instr.op !== Op.copy_deref || !instr.sources.some(this.isPromoted, this)) return;
    expandCopy(this.b.moveBefore(instr), instr);
    instr.remove();
  }

  /**
   * An index may turn out to be constant once loads have become values. That only narrows what a store writes,
   * so these sets stay large enough.
   */
  private findWrites(block: Block, written: Set<number>): void {
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.op === Op.if) for (const body of instr.bodies) this.findWrites(body, written);
      if (instr.op === Op.loop) {
        const inside = new Set<number>();
        this.findWrites(instr.bodies[0], inside);
        this.writtenIn.set(instr, inside);
        for (const slot of inside) written.add(slot);
      }
      const place = instr.op === Op.store_deref ? this.place(instr.sources[1]) : undefined;
      if (!place || Number.isNaN(place.first)) continue;
      const { bits, components } = instr.sources[0];
      for (const first of firstSlotsOf(place.first, place.choices)) {
        for (let slot = first; slot < first + components; slot++) {
          written.add(slot);
          this.values[slot] = this.b.undef(bits);
        }
      }
    }
  }

  private block(block: Block, loop: OpenLoop | undefined): void {
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.op === Op.load_deref) this.load(instr);
      else if (instr.op === Op.store_deref) this.store(instr);
      else if (instr.op === Op.if) this.branch(instr, loop);
      else if (instr.op === Op.loop) this.loop(instr);
      else if (instr.op === Op.break)
        loop!.atBreaks.set(
          instr,
          loop!.slots.map((slot) => this.values[slot]),
        );
    }
  }

  private write(slot: number, value: Instr): void {
    this.journal.push({ slot, hidden: this.values[slot] });
    this.values[slot] = value;
  }

  /** Undoes the writes since `mark`, and returns what they had left in each slot. */
  private undo(mark: number): Map<number, Instr> {
    const latest = new Map<number, Instr>();
    while (this.journal.length > mark) {
      const { slot, hidden } = this.journal.pop()!;
      if (!latest.has(slot)) latest.set(slot, this.values[slot]);
      this.values[slot] = hidden;
    }
    return latest;
  }

  private branch(branch: Instr, loop: OpenLoop | undefined): void {
    const { b } = this;
    const mark = this.journal.length;
    const written = branch.bodies.map((body) => {
      this.block(body, loop);
      return this.undo(mark);
    });
    b.position = branch.position;
    for (const slot of new Set([...written[0].keys(), ...written[1].keys()])) {
      const before = this.values[slot];
      const [first, second] = branch.bodies.map((body, arm) =>
        body.endsInBreak ? b.undef(before.bits) : (written[arm].get(slot) ?? before),
      );
      this.write(slot, joinArms(b, branch, first, second));
    }
  }

  private loop(loop: Instr): void {
    const { b } = this;
    const body = loop.bodies[0];
    const slots = [...this.writtenIn.get(loop)!];
    const open: OpenLoop = { slots, atBreaks: new Map() };
    const mark = this.journal.length;
    b.position = loop.position;
    const phis = body.endsInBreak ? [] : slots.map((slot) => b.headerPhi(loop, this.values[slot]));
    phis.forEach((phi, i) => this.write(slots[i], phi));
    this.block(body, open);
    phis.forEach((phi, i) => phi.setSource(1, this.values[slots[i]]));
    this.undo(mark);
    b.position = loop.position;
    slots.forEach((slot, i) => {
      const sources = body.breaks.map((jump) => open.atBreaks.get(jump)![i]);
      this.write(slot, b.exitPhi(loop, sources, this.values[slot].bits, 1));
    });
  }

  private load(load: Instr): void {
    const place = this.place(load.sources[0]);
    if (!place) return;
    const parts: Instr[] = [];
    this.b.moveBefore(load);
    for (let i = 0; i < load.components; i++)
      parts.push(this.read(place.first + i, place.choices, load.bits));
    load.replaceWith(this.b.vec(parts));
  }

  private read(slot: number, choices: readonly Choice[], bits: number): Instr {
    if (choices.length === 0) return this.values[slot] ?? this.b.undef(bits);
    const [{ index, count, stride }, ...rest] = choices;
    const elements = Array.from({ length: count }, (_, i) => this.read(slot + i * stride, rest, bits));
    return selectElement(this.b, index, elements);
  }

  private store(store: Instr): void {
    const place = this.place(store.sources[1]);
    if (!place) return;
    const { b } = this;
    b.moveBefore(store);
    const mask = Number.isNaN(place.first) ? 0 : writeMaskOf(store);
    for (let i = 0; i < store.sources[0].components; i++) {
      if (mask & (1 << i))
        this.assign(place.first + i, place.choices, b.extract(store.sources[0], i), b.bool(true));
    }
    store.remove();
  }

  private assign(slot: number, choices: readonly Choice[], value: Instr, condition: Instr): void {
    const { b } = this;
    if (choices.length === 0) {
      this.write(slot, condition === b.bool(true) ? value : select(b, condition, value, this.values[slot]));
      return;
    }
    const [{ index, count, stride }, ...rest] = choices;
    for (let i = 0; i < count; i++) {
      this.assign(slot + i * stride, rest, value, b.iand(condition, b.ieq(index, b.int(i, index.bits))));
    }
  }
}

function firstSlotsOf(first: number, choices: readonly Choice[]): number[] {
  let slots = [first];
  for (const { count, stride } of choices) {
    slots = slots.flatMap((slot) => Array.from({ length: count }, (_, i) => slot + i * stride));
  }
  return slots;
}

/** An index that is out of bounds gives any of the elements. */
function selectElement(b: Builder, index: Instr, elements: readonly Instr[]): Instr {
  const constant = (value: number): Instr => b.int(value, index.bits);
  if (elements.length <= MOST_COMPARED) {
    return elements.reduce((others, element, i) => select(b, b.ieq(index, constant(i)), element, others));
  }
  for (let bit = 1; elements.length > 1; bit *= 2) {
    const isSet = b.ine(b.iand(index, constant(bit)), constant(0));
    const pairs: Instr[] = [];
    for (let i = 0; i < elements.length; i += 2)
      pairs.push(select(b, isSet, elements[i + 1] ?? elements[i], elements[i]));
    elements = pairs;
  }
  return elements[0];
}
