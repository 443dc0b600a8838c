/** Within straight-line code, merges the stores to parts of one vector into the last of them. */
import {
  Access,
  accessedModes,
  Attribute,
  Builder,
  Mode,
  Op,
  Semantics,
  synchronisationOf,
} from "@wavesmith/ir";
import type { Block, Instr, Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { BUFFER_MODES, removeUnusedPath } from "./accesses.ts";
import { aliasingModes, Locations, mayAlias, type Location } from "./alias.ts";
import { afterStore, assemble, type Components } from "./components.ts";

export interface CombineStoresOptions {
  readonly modes: Mode;
}

const WRITABLE_MODES = Mode.private | Mode.shared | BUFFER_MODES | Mode.output | Mode.task_payload;

export const OPT_COMBINE_STORES = definePass<CombineStoresOptions>({
  name: "opt-combine-stores",
  doc: "Merges stores to parts of one vector into a single store. It works on derefs.",
  options: {
    modes: {
      kind: "flags",
      members: Mode,
      default: WRITABLE_MODES,
      doc: "The spaces whose stores may merge.",
    },
  },
  run: (shader, { modes }) => shader.mayContain(Op.store_deref) && new Combiner(shader, modes).run(),
});

/** Each access is compared with every open group, so the oldest is closed to keep the pass linear. */
const MAX_OPEN_GROUPS = 32;

/** Stores to one vector with nothing between them that could tell if they all happened at the last. */
interface Group {
  readonly vector: Location;
  readonly stores: Instr[];
  contents: Components;
}

class Combiner {
  private readonly shader: Shader;
  private readonly modes: Mode;
  private readonly locations = new Locations();
  private readonly open: Group[] = [];
  private changed = false;

  constructor(shader: Shader, modes: Mode) {
    this.shader = shader;
    this.modes = modes;
  }

  run(): boolean {
    this.visitBlock(this.shader.body);
    return this.changed;
  }

  private visitBlock(block: Block): void {
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.op === Op.store_deref) this.visitStore(instr);
      else if (instr.bodies.length > 0) {
        this.closeModes(this.modes);
        for (const body of instr.bodies) this.visitBlock(body);
      } else if (this.open.length > 0 && instr.info.effect !== "pure") this.closeObservedBy(instr);
    }
    this.closeModes(this.modes);
  }

  private visitStore(store: Instr): void {
    const location = this.locations.of(store.sources[1]);
    const vector = location.whole;
    const access = store.get(Attribute.access);
    const mayMerge = location.mode & this.modes && !((access | location.access) & Access.volatile);
    if (mayMerge && location.isOutOfRange) return this.remove(store);
    if (!mayMerge || vector.components === 1) return this.closeAliasing(location);

    const joins = (group: Group): boolean =>
      group.vector === vector && group.stores[0].get(Attribute.access) === access;
    this.close((group) => !joins(group) && mayAlias(group.vector, vector));
    let group = this.open.find(joins);
    if (!group) {
      if (this.open.length === MAX_OPEN_GROUPS) this.merge(this.open.shift()!);
      group = { vector, stores: [], contents: [] };
      this.open.push(group);
    }
    group.stores.push(store);
    group.contents = afterStore(group.contents, store, location.firstComponent);
  }

  private closeObservedBy(instr: Instr): void {
    const { spaceFromDeref, derefsRead, derefsWritten, reads, writes, info } = instr.info;
    if (spaceFromDeref) {
      for (const position of derefsRead) this.closeAliasing(this.locations.touchedBy(instr, position));
      for (const position of derefsWritten) this.closeAliasing(this.locations.touchedBy(instr, position));
    } else if (reads || writes) this.closeModes(accessedModes(instr));

    const sync = synchronisationOf(instr);
    if (sync && sync.semantics & Semantics.release) this.closeModes(sync.modes);
    if (info.includes("kill")) this.closeModes(~Mode.private);
  }

  private closeAliasing(location: Location): void {
    if (this.open.length > 0) this.close((group) => mayAlias(group.vector, location));
  }

  private closeModes(modes: Mode): void {
    if (this.open.length > 0) this.close((group) => (group.vector.mode & aliasingModes(modes)) !== 0);
  }

  private close(shouldClose: (group: Group) => boolean): void {
    let kept = 0;
    for (const group of this.open) {
      if (shouldClose(group)) this.merge(group);
      else this.open[kept++] = group;
    }
    this.open.length = kept;
  }

  private merge({ vector, stores, contents }: Group): void {
    if (stores.length === 1) return;
    const last = stores[stores.length - 1];
    const [data, deref] = last.sources;
    const isOfVector = data.components > 1;
    const mask = contents.reduce((bits, part, index) => (part ? bits | (1 << index) : bits), 0);
    const builder = new Builder(this.shader).moveBefore(last);
    builder.storeDeref(
      assemble(builder, contents, data.bits, vector.components),
      isOfVector ? deref : deref.sources[0],
      {
        access: last.get(Attribute.access),
        align: isOfVector ? last.get(Attribute.align) : 0,
        writeMask: mask === 2 ** vector.components - 1 ? 0 : mask,
      },
    );
    for (const store of stores) this.remove(store);
  }

  private remove(store: Instr): void {
    store.remove();
    removeUnusedPath(store.sources[1]);
    this.changed = true;
  }
}
