/**
 * Forwards stored, loaded and copied values to later loads, and deletes stores that change nothing. Knowledge flows
 * into ifs and loops but never out of them, so no phi is needed.
 */
import { Access, Attribute, Builder, canReorder, derefPath, Op, OpSet } from "@wavesmith/ir";
import type { Block, Instr, Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { removeUnusedPath, repeatStep } from "./accesses.ts";
import { Locations, mayAlias, type Location } from "./alias.ts";
import { afterStore, assemble, sameComponent, type Components } from "./components.ts";
import { Clobbers, KnownMemory } from "./known-memory.ts";

export interface CopyPropVarsOptions {
  readonly mergeConstantLoads: boolean;
}

export const OPT_COPY_PROP_VARS = definePass<CopyPropVarsOptions>({
  name: "opt-copy-prop-vars",
  doc: "Reuses stored, loaded and copied values in place of loads, and deletes stores that change nothing. It works on derefs.",
  options: {
    mergeConstantLoads: {
      kind: "boolean",
      default: true,
      doc: "Whether to reuse loads of memory that never changes, as value numbering also does.",
    },
  },
  run: (shader, options) => shader.mayContainAny(DEREF_ACCESSES) && new Propagator(shader, options).run(),
});

const DEREF_ACCESSES = OpSet.where((info) => info.spaceFromDeref);

/** The flags that say how to reach memory, which a read keeps wherever it is made. */
const DEMANDS = Access.coherent | Access.non_uniform;

class Propagator {
  private readonly builder: Builder;
  private readonly locations = new Locations();
  private readonly clobbers = new Map<Instr, Clobbers>();
  /** The latest load of each location that never changes. These need no forgetting, and so no bound. */
  private readonly constantLoads = new Map<Location, Instr>();
  private readonly mergeConstantLoads: boolean;
  private changed = false;

  constructor(shader: Shader, options: CopyPropVarsOptions) {
    this.mergeConstantLoads = options.mergeConstantLoads;
    this.builder = new Builder(shader);
  }

  run(): boolean {
    this.visitBlock(this.builder.shader.body, new KnownMemory());
    return this.changed;
  }

  private visitBlock(block: Block, known: KnownMemory): void {
    for (let instr = block.first; instr; instr = instr.next) {
      const { effect, writes, sync } = instr.info;
      if (effect === "pure") continue;
      if (instr.op === Op.load_deref) this.visitLoad(instr, known);
      else if (instr.op === Op.store_deref) this.visitStore(instr, known);
      else if (instr.op === Op.copy_deref) this.visitCopy(instr, known);
      else if (instr.bodies.length > 0) this.visitBodies(instr, known);
      else if ((writes || sync) && !known.isEmpty)
        known.forget(new Clobbers().addInstr(instr, this.locations));
    }
  }

  private visitBodies(construct: Instr, known: KnownMemory): void {
    const repeats = construct.op === Op.loop && !construct.bodies[0].endsInBreak;
    if (repeats && !known.isEmpty) known.forget(this.clobbersOf(construct));
    for (const body of construct.bodies) {
      if (body.first) this.visitBlock(body, known.clone());
    }
    if (!repeats && !known.isEmpty) known.forget(this.clobbersOf(construct));
  }

  private clobbersOf(construct: Instr): Clobbers {
    let clobbers = this.clobbers.get(construct);
    if (clobbers) return clobbers;
    clobbers = new Clobbers();
    for (const body of construct.bodies) {
      for (let instr = body.first; instr; instr = instr.next) {
        if (instr.bodies.length > 0) clobbers.addAll(this.clobbersOf(instr));
        else if (instr.info.effect !== "pure") clobbers.addInstr(instr, this.locations);
      }
    }
    this.clobbers.set(construct, clobbers);
    return clobbers;
  }

  private visitLoad(load: Instr, known: KnownMemory): void {
    if (!this.mergeConstantLoads && canReorder(load)) return;
    let location = this.locations.of(load.sources[0]);
    if (flagsOf(load, location) & Access.volatile) return known.forgetLocation(location);
    if (location.isOutOfRange) return this.replace(load, this.builder.undef(load.bits));

    location = this.readOrigin(load, 0, location, known);
    const { whole, firstComponent } = location;
    if (canReorder(load)) return this.visitConstantLoad(load, location);

    const before = known.contentsOf(whole);
    const after = before.slice();
    let missing = 0;
    for (let i = 0; i < load.components; i++) {
      if (after[firstComponent + i]) continue;
      after[firstComponent + i] = { value: load, index: i };
      missing++;
    }
    if (missing > 0) known.setContents(whole, after);
    if (missing < load.components) this.forward(load, after.slice(firstComponent));
    if (missing === 0) this.remove(load);
  }

  private visitConstantLoad(load: Instr, location: Location): void {
    const isVisible = (earlier: Instr | undefined): earlier is Instr =>
      !!earlier?.block?.encloses(load.block);
    const same = this.constantLoads.get(location);
    if (isVisible(same)) return this.replace(load, same);
    const vector = this.constantLoads.get(location.whole);
    if (!isVisible(vector)) this.constantLoads.set(location, load);
    else this.replace(load, this.builder.moveBefore(load).extract(vector, location.firstComponent));
  }

  /** Makes the load's users read `parts`, some of which may be the load's own. */
  private forward(load: Instr, parts: Components): void {
    let assembled: Instr | undefined;
    for (const user of load.users()) {
      if (user.op === Op.extract) {
        const { value, index } = parts[user.attributes[0]]!;
        if (value === load) continue;
        user.replaceWith(this.builder.moveBefore(user).extract(value, index));
      } else {
        assembled ??= assemble(this.builder.moveAfter(load), parts, load.bits, load.components);
        user.replaceSource(load, assembled);
      }
      this.changed = true;
    }
  }

  private visitStore(store: Instr, known: KnownMemory): void {
    const location = this.locations.of(store.sources[1]);
    const flags = flagsOf(store, location);
    if (flags & Access.volatile) return known.forgetLocation(location);
    if (location.isOutOfRange) return this.remove(store);

    const before = known.contentsOf(location.whole);
    const after = afterStore(before, store, location.firstComponent);
    // A coherent store also publishes its value, which an earlier store of that value may not have done.
    const isRedundant =
      !(flags & Access.coherent) && after.every((part, i) => sameComponent(part, before[i]));
    if (isRedundant) return this.remove(store);
    known.forgetLocation(location);
    known.setContents(location.whole, after);
  }

  private visitCopy(copy: Instr, known: KnownMemory): void {
    const destination = this.locations.of(copy.sources[0]);
    let origin = this.locations.of(copy.sources[1]);
    if ((flagsOf(copy, destination) | origin.access) & Access.volatile)
      return known.forgetLocation(destination);
    if (destination === origin || destination.isOutOfRange) return this.remove(copy);

    origin = this.readOrigin(copy, 1, origin, known);
    const earlier = known.copyInto(destination);
    const isRepeat =
      origin === destination || (earlier?.location === destination && earlier.copy!.origin === origin);
    if (isRepeat && !(flagsOf(copy, destination) & Access.coherent)) return this.remove(copy);

    const value = this.knownValue(copy, origin, known);
    if (value) {
      const store = this.builder.storeDeref(value, copy.sources[0], { access: copy.get(Attribute.access) });
      this.remove(copy);
      return this.visitStore(store, known);
    }
    known.forgetLocation(destination);
    // Facts about a vector are kept for the whole of it, which a copy to one component would bypass.
    if (destination.whole === destination && !origin.isOutOfRange && !mayAlias(destination, origin)) {
      known.setCopy(destination, {
        deref: copy.sources[1],
        origin,
        access: copy.get(Attribute.access) & DEMANDS,
      });
    }
  }

  /** The value of a scalar or a vector, built ahead of `user`, if all of it is known. */
  private knownValue(user: Instr, location: Location, known: KnownMemory): Instr | undefined {
    const { type, whole, firstComponent, components } = location;
    if (type.kind !== "numeric" || location.isOutOfRange) return undefined;
    const parts = known.contentsOf(whole).slice(firstComponent, firstComponent + components);
    if (parts.filter((part) => part).length < components) return undefined;
    return assemble(this.builder.moveBefore(user), parts, type.bits, components);
  }

  /** If a copy filled what the reader reads, points it at that copy's origin. Returns where it reads now. */
  private readOrigin(reader: Instr, position: number, location: Location, known: KnownMemory): Location {
    const fact = known.copyInto(location);
    if (!fact) return location;
    const old = reader.sources[position];
    this.builder.moveBefore(reader);
    const steps = derefPath(old).slice(fact.location.depth + 1);
    const deref = steps.reduce((parent, step) => repeatStep(this.builder, parent, step), fact.copy!.deref);
    reader.setSource(position, deref);
    reader.set(Attribute.access, (reader.get(Attribute.access) & DEMANDS) | fact.copy!.access);
    if (reader.has(Attribute.align)) reader.set(Attribute.align, 0);
    removeUnusedPath(old);
    this.changed = true;
    return this.locations.of(deref);
  }

  private replace(load: Instr, value: Instr): void {
    load.replaceUsesWith(value);
    this.remove(load);
  }

  private remove(access: Instr): void {
    access.remove();
    for (const source of access.sources) {
      if (source.info.kind === "deref") removeUnusedPath(source);
    }
    this.changed = true;
  }
}

function flagsOf(instr: Instr, location: Location): Access {
  return instr.get(Attribute.access) | location.access;
}
