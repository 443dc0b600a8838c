/** Where each temporary would like to be, so that joins and phis need no copies. */
import { Pseudo, type Inst } from "../machine/inst.ts";
import type { Program } from "../machine/program.ts";
import type { Value } from "../machine/value.ts";

export class Affinities {
  /** For a temporary that dies in a join: that join. */
  readonly joins: (Inst | undefined)[];
  /** Temporaries that phis connect form a web. This holds a forest with a tree for each. */
  private readonly parents: Int32Array;
  /** For the root of each web: the register that a member last had, or -1. */
  private readonly registers: Int32Array;
  private readonly inWeb: Uint8Array;

  constructor({ blocks, temporaries }: Program) {
    this.joins = new Array<Inst | undefined>(temporaries.length).fill(undefined);
    this.parents = new Int32Array(temporaries.length).fill(-1);
    this.registers = new Int32Array(temporaries.length).fill(-1);
    this.inWeb = new Uint8Array(temporaries.length);
    for (const { phis, body } of blocks) {
      for (const { result, operands } of phis) {
        for (const operand of operands) if (operand.isAllocated) this.unite(result, operand);
      }
      for (const inst of body) if (inst.pseudo === Pseudo.Join) this.noteJoin(inst);
    }
  }

  /** The register of the temporary's web, or -1. */
  webRegister({ id }: Value): number {
    return this.inWeb[id] ? this.registers[this.root(id)] : -1;
  }

  /** A phi settles its web's register; any other member only proposes one. */
  notePlacement({ id, definer }: Value, register: number): void {
    if (!this.inWeb[id]) return;
    const root = this.root(id);
    if (this.registers[root] < 0 || definer!.pseudo === Pseudo.Phi) this.registers[root] = register;
  }

  private noteJoin(join: Inst): void {
    join.operands.forEach(({ id, kind }, position) => {
      if (kind === join.result.kind && join.killsOperand(position)) this.joins[id] = join;
    });
  }

  private unite(left: Value, right: Value): void {
    this.inWeb[left.id] = this.inWeb[right.id] = 1;
    const leftRoot = this.root(left.id);
    const rightRoot = this.root(right.id);
    if (leftRoot !== rightRoot) this.parents[leftRoot] = rightRoot;
  }

  private root(id: number): number {
    const { parents } = this;
    let root = id;
    while (parents[root] >= 0) root = parents[root];
    while (parents[id] >= 0) {
      const parent = parents[id];
      parents[id] = root;
      id = parent;
    }
    return root;
  }
}
