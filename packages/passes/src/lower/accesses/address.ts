import { Attribute, list, Op, type Instr } from "@wavesmith/ir";

/** How many instructions back an offset is taken apart, which keeps the cost constant. */
export const OFFSET_DEPTH = 4;

/** An access's offset as a constant plus multiples of values, so that the distance between two can be told. */
export class Address {
  readonly resource: Instr | undefined;
  constant: number;
  private readonly terms: Instr[] = list();
  private readonly factors: number[] = [];

  constructor(access: Instr) {
    const { resourceSource, offsetSource } = access.info;
    this.resource = resourceSource === undefined ? undefined : access.sources[resourceSource];
    this.constant = access.get(Attribute.base);
    this.add(access.sources[offsetSource!], 1, OFFSET_DEPTH);
  }

  /** Whether the two addresses differ by their constants alone. */
  isNear(other: Address): boolean {
    const { terms, factors } = this;
    if (this.resource !== other.resource || terms.length !== other.terms.length) return false;
    for (let i = 0; i < terms.length; i++) {
      if (factors[i] !== other.factors[other.terms.indexOf(terms[i])]) return false;
    }
    return true;
  }

  /** Whether all of the offset but its constant is a multiple of four. */
  get movesByWords(): boolean {
    return this.factors.every((factor) => factor % 4 === 0);
  }

  /** A number whose low zero bits the offset shares. */
  get lowBits(): number {
    return this.factors.reduce((bits, factor) => bits | factor, this.constant);
  }

  private add(value: Instr, factor: number, depth: number): void {
    if (isSmallConstant(value, factor)) {
      this.constant += Math.imul(value.signedValue, factor);
      return;
    }
    const { sources } = value;
    const multiple = depth > 0 ? multipleOfFirstSource(value) * factor : 0;
    if (depth > 0 && value.op === Op.iadd) {
      this.add(sources[0], factor, depth - 1);
      this.add(sources[1], factor, depth - 1);
    } else if (multiple !== 0 && Math.abs(multiple) < SMALL) {
      this.add(sources[0], multiple | 0, depth - 1);
    } else if (this.terms.includes(value)) {
      this.factors[this.terms.indexOf(value)] += factor;
    } else {
      this.terms.push(value);
      this.factors.push(factor);
    }
  }
}

/** The constant parts of an offset stay below this, so that two sums which differ cannot wrap to one address. */
const SMALL = 2 ** 26;

function isSmallConstant(value: Instr, factor: number): boolean {
  return value.isConstant && Math.abs(value.signedValue * factor) < SMALL;
}

/** Zero if the value is no constant multiple of its first source. */
export function multipleOfFirstSource({ op, sources, bits }: Instr): number {
  if (sources.length < 2 || !sources[1].isConstant) return 0;
  if (op === Op.ishl) return 2 ** (sources[1].low % bits);
  return op === Op.imul || op === Op.amul ? sources[1].signedValue : 0;
}
