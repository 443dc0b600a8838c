import { Builder, type Block, type Instr, type SourcePosition } from "@wavesmith/ir";
import { checkWidths } from "./operand-widths.ts";
import type { Reader } from "./reader.ts";

/** The place where a deferred value was defined, to go back to when it is made. */
export class Bookmark {
  readonly block: Block;
  readonly previous: Instr | undefined;
  readonly position: SourcePosition | undefined;

  constructor({ block, position }: Builder) {
    this.block = block;
    this.previous = block.last;
    this.position = position;
  }

  /** Does some of the reader's work with its cursor here. */
  revisit<Result>(r: Reader, work: () => Result): Result {
    const { b } = r;
    r.b = new Builder(r.shader, { raw: b.raw, checkAlu: checkWidths });
    if (this.previous) r.b.moveAfter(this.previous);
    else r.b.moveToStart(this.block);
    r.b.position = this.position;
    r.b.exact = false;
    const result = work();
    r.b = b;
    return result;
  }
}
