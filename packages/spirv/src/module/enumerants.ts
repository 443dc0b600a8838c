import { unsupported } from "../errors.ts";

type Names = Readonly<Record<number, string | undefined>>;

/** One kind of literal operand: which codes are accepted, and what they mean in the IR. */
export class Enumerants<Meaning> {
  private readonly noun: string;
  private readonly accepted: Names;
  private readonly meanings: Map<number, Meaning>;
  private readonly refused: Names;

  constructor(noun: string, accepted: Names, meanings: [number, Meaning][], refused: Names) {
    this.noun = noun;
    this.accepted = accepted;
    this.meanings = new Map(meanings);
    this.refused = refused;
  }

  name(code: number): string {
    return this.accepted[code] ?? this.refused[code] ?? `number ${code}`;
  }

  accepts(code: number): boolean {
    return this.accepted[code] !== undefined;
  }

  check(code: number): void {
    if (!this.accepts(code)) throw unsupported(`the ${this.noun} ${this.name(code)}`);
  }

  find(code: number): Meaning | undefined {
    return this.meanings.get(code);
  }

  /** As `find`, but a code with no meaning is refused by name. */
  get(code: number): Meaning {
    const meaning = this.meanings.get(code);
    if (meaning === undefined) throw unsupported(`the ${this.noun} ${this.name(code)}`);
    return meaning;
  }

  /** The IR's flags for all of the bits in a mask. */
  flags(this: Enumerants<number>, mask: number): number {
    let flags = 0;
    for (let rest = mask; rest !== 0; rest &= rest - 1) flags |= this.meanings.get(rest & -rest) ?? 0;
    return flags;
  }
}
