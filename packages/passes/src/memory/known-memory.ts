/** What opt-copy-prop-vars knows about memory at one point, and what makes it forget. */
import { Access, Attribute, Mode, Semantics, synchronisationOf, type Instr } from "@wavesmith/ir";
import { aliasingModes, mayAlias, type Location, type Locations } from "./alias.ts";
import type { Components } from "./components.ts";

/** Each access is compared with every fact, so the oldest is dropped to keep the pass linear. */
const MAX_FACTS = 64;
/** Past this many locations, an if or a loop counts as writing whole modes. */
const MAX_CLOBBERED_LOCATIONS = 32;

/** A location holds what another does. */
export interface Copy {
  readonly deref: Instr;
  readonly origin: Location;
  /** The flags that a read of the origin needs. */
  readonly access: Access;
}

interface Fact {
  readonly location: Location;
  readonly contents: Components;
  readonly copy: Copy | undefined;
}

const UNKNOWN: Components = [];

/** The memory that an instruction, with any bodies, may change or find changed. */
export class Clobbers {
  modes = Mode.none;
  /** Other invocations may write these from here on. Values read earlier still hold, but cannot be read again. */
  released = Mode.none;
  readonly locations: Location[] = [];

  addInstr(instr: Instr, locations: Locations): this {
    const { spaceFromDeref, space, writes, derefsRead, derefsWritten } = instr.info;
    if (spaceFromDeref) {
      for (const position of derefsWritten) this.addLocation(locations.touchedBy(instr, position));
      // A loop may be waiting for another invocation to write what it reads in this way.
      for (const position of derefsRead) {
        const location = locations.touchedBy(instr, position);
        const access = instr.get(Attribute.access) | location.access;
        if (access & (Access.coherent | Access.volatile)) this.addLocation(location);
      }
    } else if (writes) this.modes |= aliasingModes(space);

    const sync = synchronisationOf(instr);
    if (sync && sync.semantics & Semantics.acquire) this.modes |= aliasingModes(sync.modes);
    else if (sync) this.released |= aliasingModes(sync.modes);
    return this;
  }

  addAll(other: Clobbers): void {
    this.modes |= other.modes;
    this.released |= other.released;
    for (const location of other.locations) this.addLocation(location);
  }

  private addLocation(location: Location): void {
    if (location.mode & this.modes || this.locations.includes(location)) return;
    if (this.locations.length < MAX_CLOBBERED_LOCATIONS) this.locations.push(location);
    else this.modes |= aliasingModes(location.mode);
  }
}

export class KnownMemory {
  private readonly facts: Fact[];

  constructor(facts: Fact[] = []) {
    this.facts = facts;
  }

  get isEmpty(): boolean {
    return this.facts.length === 0;
  }

  clone(): KnownMemory {
    return new KnownMemory(this.facts.slice());
  }

  contentsOf(location: Location): Components {
    for (const fact of this.facts) {
      if (fact.location === location && !fact.copy) return fact.contents;
    }
    return UNKNOWN;
  }

  /** The copy that filled this location or something around it. */
  copyInto(location: Location): Fact | undefined {
    for (const fact of this.facts) {
      if (fact.copy && fact.location.contains(location)) return fact;
    }
    return undefined;
  }

  setContents(location: Location, contents: Components): void {
    const position = this.facts.findIndex((fact) => fact.location === location && !fact.copy);
    if (position >= 0) this.facts.splice(position, 1);
    this.add({ location, contents, copy: undefined });
  }

  setCopy(location: Location, copy: Copy): void {
    this.add({ location, contents: UNKNOWN, copy });
  }

  /** Forgets all that a write to the location may change, and all copies from there. */
  forgetLocation(written: Location): void {
    this.forgetIf(
      ({ location, copy }) => mayAlias(location, written) || (!!copy && mayAlias(copy.origin, written)),
    );
  }

  forget({ modes, released, locations }: Clobbers): void {
    if (modes | released) {
      this.forgetIf(({ location, copy }) => {
        return (location.mode & modes) !== 0 || (!!copy && (copy.origin.mode & (modes | released)) !== 0);
      });
    }
    for (const location of locations) this.forgetLocation(location);
  }

  private add(fact: Fact): void {
    if (this.facts.length === MAX_FACTS) this.facts.shift();
    this.facts.push(fact);
  }

  private forgetIf(isStale: (fact: Fact) => boolean): void {
    let kept = 0;
    for (const fact of this.facts) {
      if (!isStale(fact)) this.facts[kept++] = fact;
    }
    this.facts.length = kept;
  }
}
