import { Access } from "@wavesmith/ir";
import { DECORATION, type SpvDecoration } from "../generated/enumerants.ts";

/** The decorations of an id or of a struct's member. */
export class Decorations {
  /** What they say about accesses. */
  access = Access.none;
  /** Each decoration, then its first operand. */
  private readonly pairs: number[] = [];
  private members: (Decorations | undefined)[] | undefined = undefined;

  add(decoration: SpvDecoration, operand: number): void {
    if (!this.has(decoration)) this.pairs.push(decoration, operand);
    this.access |= DECORATION.find(decoration) ?? 0;
  }

  addAll({ pairs }: Decorations): void {
    for (let i = 0; i < pairs.length; i += 2) this.add(pairs[i], pairs[i + 1]);
  }

  has(decoration: SpvDecoration): boolean {
    return this.get(decoration) !== undefined;
  }

  get(decoration: SpvDecoration): number | undefined {
    const { pairs } = this;
    for (let i = 0; i < pairs.length; i += 2) if (pairs[i] === decoration) return pairs[i + 1];
    return undefined;
  }

  member(position: number): Decorations {
    return this.members?.[position] ?? NO_DECORATIONS;
  }

  /** As `member`, for adding to. */
  ownMember(position: number): Decorations {
    return ((this.members ??= [])[position] ??= new Decorations());
  }
}

export const NO_DECORATIONS = new Decorations();
