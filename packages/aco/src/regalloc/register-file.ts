import { alignUp } from "@wavesmith/ir";
import { VCC, VCC_HI, VGPR0 } from "@wavesmith/isa";
import { Above, Kind, type Bank, type Value } from "../machine/value.ts";

const FIRST_CODES = [0, VGPR0, Above.LinearVgprs];
const CAPACITY = 256;
/** Filling an array takes far longer than copying one. */
const NO_OWNERS = Array.from<Value | undefined>({ length: CAPACITY });
const NO_PROMISES = Array.from({ length: CAPACITY / 32 }, () => 0);

/** What each register of one bank holds at the point that the allocator has reached. Registers are codes. */
export class RegisterFile {
  readonly bank: Bank;
  readonly first: number;
  /** Registers from here on are not handed out, apart from VCC. */
  end: number;
  /** One past the highest that has been. */
  top: number;
  private readonly owners: (Value | undefined)[];
  /** A bit for each register that a join or a phi is counting on. Others take those only when nothing else is free. */
  private readonly promised = NO_PROMISES.slice();
  /** Every register below this index has an owner. */
  private lowestFree = 0;
  /** The operands that die in the current instruction. A result may take their registers; a moved value may not. */
  private readonly dying: readonly Value[];

  constructor(bank: Bank, count: number, dying: readonly Value[]) {
    this.bank = bank;
    this.first = FIRST_CODES[bank];
    this.end = this.first + count;
    this.top = this.first;
    this.dying = dying;
    this.owners = NO_OWNERS.slice(0, bank === Kind.Scalar ? VCC_HI + 1 : count);
  }

  clear(): void {
    const { owners, promised } = this;
    for (let i = 0; i < this.top - this.first; i++) owners[i] = undefined;
    if (this.bank === Kind.Scalar) owners[VCC] = owners[VCC_HI] = undefined;
    for (let i = 0; i < promised.length; i++) promised[i] = 0;
    this.lowestFree = 0;
  }

  occupy(value: Value, register: number): void {
    const index = register - this.first;
    for (let i = 0; i < value.size; i++) {
      this.owners[index + i] = value;
      this.promised[(index + i) >> 5] &= ~(1 << (index + i));
    }
    value.register = register;
    if (!this.isVcc(register) && register + value.size > this.top) this.top = register + value.size;
  }

  /** Frees those of a value's registers that a result has not already taken. */
  release(value: Value): void {
    const index = value.register - this.first;
    for (let i = index; i < index + value.size; i++) if (this.owners[i] === value) this.owners[i] = undefined;
    if (index < this.lowestFree) this.lowestFree = index;
  }

  promise(register: number, size: number): void {
    for (let i = register - this.first, end = i + size; i < end; i++) this.promised[i >> 5] |= 1 << i;
  }

  /** Scalar tuples start at a multiple of their size, or of four. */
  alignment(size: number): number {
    return this.bank === Kind.Scalar ? Math.min(size, 4) : 1;
  }

  /** Whether a tuple may ever start here. */
  isValid(register: number, size: number): boolean {
    if (this.isVcc(register)) return register === VCC && size <= 2;
    return register >= this.first && register + size <= this.end && register % this.alignment(size) === 0;
  }

  /** Whether the current instruction's result fits here. */
  fitsResult(register: number, size: number): boolean {
    if (!this.isValid(register, size)) return false;
    for (let i = register - this.first, end = i + size; i < end; i++) if (this.isTaken(i, true)) return false;
    return true;
  }

  /** The lowest free run of registers, or -1. */
  findFree(size: number, overDying: boolean, overPromised: boolean): number {
    const step = this.alignment(size);
    const count = this.end - this.first;
    for (let start = alignUp(this.firstCandidate(overDying), step); start + size <= count; start += step) {
      let i = start;
      while (i < start + size && !this.isTaken(i, overDying) && (overPromised || !this.isPromised(i))) i++;
      if (i === start + size) return this.first + start;
    }
    return -1;
  }

  /** What a register holds. With `overDying`, an operand that dies in the current instruction does not count. */
  occupant(register: number, overDying: boolean): Value | undefined {
    return this.isTaken(register - this.first, overDying) ? this.owners[register - this.first] : undefined;
  }

  /** No free run starts below this index. */
  private firstCandidate(overDying: boolean): number {
    const { owners, dying } = this;
    while (this.lowestFree < owners.length && owners[this.lowestFree] !== undefined) this.lowestFree++;
    let index = this.lowestFree;
    for (let i = 0; overDying && i < dying.length; i++) {
      if (dying[i].kind === this.bank) index = Math.min(index, dying[i].register - this.first);
    }
    return index;
  }

  private isVcc(register: number): boolean {
    return register === VCC || register === VCC_HI;
  }

  private isPromised(index: number): boolean {
    return (this.promised[index >> 5] & (1 << index)) !== 0;
  }

  private isTaken(index: number, overDying: boolean): boolean {
    const owner = this.owners[index];
    return owner !== undefined && !(overDying && owner.isDying);
  }
}
