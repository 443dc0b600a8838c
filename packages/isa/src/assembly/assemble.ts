/** Assembly text to machine code. */
import { encode } from "../encode.ts";
import { MachineInstruction } from "../generated/machine-instruction.ts";
import { Opcode } from "../generated/opcode.ts";
import { dialectFor, type AssemblyOptions, type Dialect } from "./dialect.ts";
import { parseInstruction, type Parsed } from "./parse.ts";
import { forEachLine, type Scanner } from "./scanner.ts";

const LABEL = /([a-z_.$][\w.$]*)\s*:(?!:)/iy;
const DATA_BYTES: Readonly<Record<string, number>> = { ".byte": 1, ".short": 2, ".long": 4, ".int": 4 };
/** These say nothing about the bytes of the code. */
const IGNORED_DIRECTIVES = new Set([
  ".text",
  ".globl",
  ".global",
  ".protected",
  ".type",
  ".size",
  ".amdgcn_target",
]);
const MAX_ALIGNMENT_BITS = 16;
/** Only padding can make code much larger than its text. */
const MAX_PADDED_BYTES = 2 ** 26;

/** Reads LLVM's syntax, with labels and data directives. Throws an `AssemblyError` at the first mistake. */
export function assemble(text: string, options: AssemblyOptions): Uint8Array {
  const assembler = new Assembler(dialectFor(options));
  forEachLine(text, (scanner) => assembler.addLine(scanner));
  return assembler.finish();
}

class Assembler {
  private readonly dialect: Dialect;
  private view = new DataView(new ArrayBuffer(1024));
  private length = 0;
  private readonly labels = new Map<string, number>();
  private readonly branches: (Parsed & { offset: number; scanner: Scanner })[] = [];

  constructor(dialect: Dialect) {
    this.dialect = dialect;
  }

  addLine(scanner: Scanner): void {
    for (let label = scanner.match(LABEL); label; label = scanner.match(LABEL)) {
      if (this.labels.has(label[1])) scanner.fail(`the label ${label[1]} is defined twice`, label.index);
      this.labels.set(label[1], this.length);
    }
    if (scanner.atEnd) return;
    if (scanner.sees(".")) return this.addDirective(scanner);

    if (this.length % 4 !== 0) scanner.fail("an instruction must start on a multiple of four bytes");
    const parsed = parseInstruction(scanner, this.dialect);
    if (parsed.label) this.branches.push({ ...parsed, offset: this.length, scanner });
    for (const word of this.wordsOf(parsed.instruction)) this.append(word, 4);
  }

  finish(): Uint8Array {
    for (const { instruction, label, offset, scanner } of this.branches) {
      const { name, position } = label!;
      const target = this.labels.get(name) ?? scanner.fail(`the label ${name} is not defined`, position);
      instruction.immediate = (target - offset - 4) / 4;
      if (instruction.immediate !== (instruction.immediate << 16) >> 16)
        scanner.fail(`a branch cannot reach ${name}`, position);
      this.view.setUint32(offset, this.wordsOf(instruction)[0], true);
    }
    return new Uint8Array(this.view.buffer.slice(0, this.length));
  }

  private addDirective(scanner: Scanner): void {
    const { position } = scanner;
    const name = scanner.tryWord()!.toLowerCase();
    if (IGNORED_DIRECTIVES.has(name)) return;
    if (name === ".p2align") {
      this.alignTo(2 ** scanner.integer(0, MAX_ALIGNMENT_BITS));
      if (this.length > MAX_PADDED_BYTES)
        scanner.fail("padding takes the code past the limit of 64 MiB", position);
    } else {
      const size = DATA_BYTES[name] ?? scanner.fail(`the directive ${name} is not supported`, position);
      do this.append(scanner.integer(-(2 ** (8 * size - 1)), 2 ** (8 * size) - 1), size);
      while (scanner.take(","));
    }
    if (!scanner.atEnd) scanner.expected("the end of the line");
  }

  private alignTo(alignment: number): void {
    const [nop] = this.wordsOf(new MachineInstruction(Opcode.s_nop));
    while (this.length % Math.min(alignment, 4) !== 0) this.append(0, 1);
    const padding = (alignment - (this.length % alignment)) % alignment;
    if (padding === 0) return;
    this.reserve(padding);
    new Uint32Array(this.view.buffer, this.length, padding / 4).fill(nop);
    this.length += padding;
  }

  private wordsOf(instruction: MachineInstruction): number[] {
    const words: number[] = [];
    encode(instruction, this.dialect.chip, words);
    return words;
  }

  private reserve(size: number): void {
    if (this.length + size <= this.view.byteLength) return;
    const larger = new Uint8Array(2 * (this.length + size));
    larger.set(new Uint8Array(this.view.buffer));
    this.view = new DataView(larger.buffer);
  }

  private append(value: number, size: number): void {
    this.reserve(4);
    // Bytes past `size` are overwritten by what follows, or cut off.
    this.view.setUint32(this.length, value, true);
    this.length += size;
  }
}
