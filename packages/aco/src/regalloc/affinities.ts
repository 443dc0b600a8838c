/** Where each temporary would like to be, so that joins and phis need no copies. */
import { Pseudo, type Inst } from "../machine/inst.ts";
import type { Program } from "../machine/program.ts";
import type { Value } from "../machine/value.ts";

const NO_WEBS = new Int32Array();

/** It also sets each temporary's `join`. */
export class Affinities {
  /** Temporaries that phis connect form a web. This holds a forest with a tree for each. */
  private readonly parents: Int32Array;
  /** For the root of each web: the register that a member last had, or -1. */
  private readonly registers: Int32Array;
  /** The mark of the temporaries that are in one. */
  private readonly inWeb: number;

  constructor(program: Program) {
    const { blocks, temporaries, joins } = program;
    const hasPhis = blocks.some(({ phis }) => phis.length > 0);
    this.parents = hasPhis ? new Int32Array(temporaries.length).fill(-1) : NO_WEBS;
    this.registers = hasPhis ? this.parents.slice() : NO_WEBS;
    this.inWeb = program.newMark();
    for (const { phis } of blocks) {
      for (const { result, operands } of phis) {
        for (const operand of operands) if (operand.isAllocated) this.unite(result, operand);
      }
    }
    for (let i = joins.length - 1; i >= 0; i--) noteJoin(joins[i]);
  }

  /** The register of the temporary's web, or -1. */
  webRegister({ id, mark }: Value): number {
    return mark === this.inWeb ? this.registers[this.root(id)] : -1;
  }

  /** A phi settles its web's register; any other member only proposes one. */
  notePlacement({ id, mark, definer }: Value, register: number): void {
    if (mark !== this.inWeb) return;
    const root = this.root(id);
    if (this.registers[root] < 0 || definer!.pseudo === Pseudo.Phi) this.registers[root] = register;
  }

  private unite(left: Value, right: Value): void {
    left.mark = right.mark = this.inWeb;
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

function noteJoin(join: Inst): void {
  const { operands, result } = join;
  for (let i = 0; i < operands.length; i++)
    if (operands[i].kind === result.kind && join.killsOperand(i)) operands[i].join = join;
}
