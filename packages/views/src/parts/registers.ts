/** Registers of one file, both ends included. */
interface Span {
  readonly file: string;
  readonly first: number;
  readonly last: number;
}

/** Whether two operands, such as `v5` and `v[4:7]`, or `vcc` and `vcc_lo`, have a register in common. */
export function registersOverlap(left: string, right: string): boolean {
  const [a, b] = [spanOf(left), spanOf(right)];
  return a.file === b.file && a.first <= b.last && b.first <= a.last;
}

function spanOf(operand: string): Span {
  const numbered = /^(\w)\[?(\d+)(?::(\d+)\])?$/.exec(operand);
  if (numbered) {
    const [, file, first, last = first] = numbered;
    return { file, first: Number(first), last: Number(last) };
  }
  const [file, half] = operand.split("_");
  return { file, first: half === "hi" ? 1 : 0, last: half === "lo" ? 0 : 1 };
}
