import { Access } from "@wavesmith/ir";
import { DECORATION, type SpvDecoration } from "../generated/enumerants.ts";

/** The decorations of an id or of a struct's member, as a list that is never changed. Most have one or two. */
export class Decorations {
  /** What they say about accesses. */
  readonly access: Access;
  private readonly decoration: SpvDecoration | -1;
  private readonly operand: number;
  private readonly rest: Decorations | undefined;

  constructor(
    access: Access,
    decoration: SpvDecoration | -1,
    operand: number,
    rest: Decorations | undefined,
  ) {
    this.access = access;
    this.decoration = decoration;
    this.operand = operand;
    this.rest = rest;
  }

  /** These and one more, unless it is there already or means nothing to the reader. */
  with(decoration: SpvDecoration, operand: number): Decorations {
    if (!DECORATION.accepts(decoration) || this.has(decoration)) return this;
    return new Decorations(this.access | (DECORATION.find(decoration) ?? 0), decoration, operand, this);
  }

  withAll({ decoration, operand, rest }: Decorations): Decorations {
    return decoration === -1 ? this : this.with(decoration, operand).withAll(rest!);
  }

  has(decoration: SpvDecoration): boolean {
    return this.get(decoration) !== undefined;
  }

  /** The decoration's first operand, or 0 if it has none. */
  get(decoration: SpvDecoration): number | undefined {
    if (this.decoration === decoration) return this.operand;
    for (let list = this.rest; list; list = list.rest)
      if (list.decoration === decoration) return list.operand;
    return undefined;
  }
}

export const NO_DECORATIONS = new Decorations(Access.none, -1, 0, undefined);
