import { unsupported } from "../errors.ts";

type Names = Readonly<Record<number, string | undefined>>;

/** Nearly every code in use is below this. V8 keeps a table with higher ones as a dictionary, which is slow. */
const COMMON_CODES = 64;

/** One kind of literal operand: which codes are accepted, and what they mean in the IR. */
export class Enumerants<Meaning> {
  private readonly noun: string;
  private readonly accepted: Names;
  private readonly meanings: Map<number, Meaning>;
  private readonly refused: Names;
  private readonly commonAccepted: boolean[] = [];
  private readonly commonMeanings: (Meaning | undefined)[] = [];

  constructor(noun: string, accepted: Names, meanings: [number, Meaning][], refused: Names) {
    this.noun = noun;
    this.accepted = accepted;
    this.meanings = new Map(meanings);
    this.refused = refused;
    for (let code = 0; code < COMMON_CODES; code++) {
      this.commonAccepted.push(code in accepted);
      this.commonMeanings.push(this.meanings.get(code));
    }
  }

  name(code: number): string {
    return this.accepted[code] ?? this.refused[code] ?? `number ${code}`;
  }

  accepts(code: number): boolean {
    return code < COMMON_CODES ? this.commonAccepted[code] : code in this.accepted;
  }

  check(code: number): void {
    if (!this.accepts(code)) throw this.refusal(code);
  }

  find(code: number): Meaning | undefined {
    return code < COMMON_CODES ? this.commonMeanings[code] : this.meanings.get(code);
  }

  /** As `find`, but a code with no meaning is refused by name. */
  get(code: number): Meaning {
    const meaning = this.find(code);
    if (meaning === undefined) throw this.refusal(code);
    return meaning;
  }

  /** The IR's flags for all of the bits in a mask. */
  flags(this: Enumerants<number>, mask: number): number {
    let flags = 0;
    for (let rest = mask; rest !== 0; rest &= rest - 1) flags |= this.find((rest & -rest) >>> 0) ?? 0;
    return flags;
  }

  private refusal(code: number): Error {
    return unsupported(`the ${this.noun} ${this.name(code)}`);
  }
}
