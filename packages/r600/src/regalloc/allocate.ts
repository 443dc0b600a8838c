/**
 * Gives each value a GPR. Its channel is already fixed, so each channel is a register file of its own, and only
 * tuples tie the four together. A value is live over one span of the program's text, and takes the first GPR that is
 * free. One that only the next group reads stays in PV or PS, and gets none.
 */
import { ALU_OPS } from "@wavesmith/isa/r600";
import { NodeKind, type Node } from "../machine/node.ts";
import { CHANNELS, OperandKind, UNASSIGNED, type Value } from "../machine/operand.ts";
import { Exit, forEachIssue, type Program } from "../machine/program.ts";

const FOR_EVER = 2 ** 31 - 1;

interface Loop {
  readonly start: number;
  /** Values from before the loop that it names, which must outlast it. */
  readonly outer: Value[];
}

/** Sets `program.gprs`, which is past the chip's limit if the values do not fit. */
export function allocateRegisters(program: Program): void {
  const { inputGprs, arrayGprs, arrayChannels, chip } = program;
  const values = new Spans(program).values;
  /** By GPR and channel: when it was last read. */
  const busyUntil = new Int32Array(CHANNELS * (chip.gprs + 1)).fill(-1);
  program.gprs = inputGprs + arrayGprs;
  if (program.gprs > chip.gprs) return;
  for (let gpr = inputGprs; gpr < program.gprs; gpr++) {
    busyUntil.fill(FOR_EVER, CHANNELS * gpr, CHANNELS * gpr + arrayChannels);
  }

  const isFree = (gpr: number, { channel, start }: Value): boolean =>
    busyUntil[CHANNELS * gpr + channel] < start;
  const take = (gpr: number, value: Value): void => {
    value.gpr = gpr;
    busyUntil[CHANNELS * gpr + value.channel] = Math.max(value.end, value.start);
    program.gprs = Math.max(program.gprs, gpr + 1);
  };
  for (const { tuple } of program.inputs) tuple?.members.forEach((member) => take(tuple.gpr, member));
  for (const value of values) {
    if (value.gpr !== UNASSIGNED || (value.end === UNASSIGNED && !value.tuple)) continue;
    const members = value.tuple?.members ?? [value];
    let gpr = 0;
    while (gpr < chip.gprs && !members.every((member) => isFree(gpr, member))) gpr++;
    for (const member of members) take(gpr, member);
    if (gpr === chip.gprs) return;
  }
}

/** Finds where each value is first written and last needed. `end` stays unassigned for one that needs no GPR. */
class Spans {
  /** In order of their starts. */
  readonly values: Value[] = [];
  private readonly loops: Loop[] = [];
  /** An issue reads at an odd time, and writes at the next. Inputs are written at 0. */
  private time = 1;

  constructor({ blocks, inputs }: Program) {
    for (const value of inputs) value.start = 0;
    const visit = (nodes: readonly Node[]): void => this.issue(nodes);
    for (const block of blocks) {
      forEachIssue(block, visit);
      if (block.exit === Exit.Loop) this.loops.push({ start: this.time, outer: [] });
      if (block.exit === Exit.EndLoop) for (const value of this.loops.pop()!.outer) value.end = this.time;
    }
  }

  private issue(nodes: readonly Node[]): void {
    for (const { sources, operandCount } of nodes) {
      // Indices were read when they went to the address or index registers.
      for (let i = 0; i < operandCount; i++) {
        if (sources[i].kind === OperandKind.Register) this.need(sources[i].value!);
      }
    }
    this.time++;
    for (const node of nodes) {
      for (const value of node.results) {
        if (!value || value.isInArray) continue;
        if (value.start === UNASSIGNED) {
          value.start = this.time;
          this.values.push(value);
        }
        if (value.writes > 1 || alwaysWrites(node)) this.need(value);
      }
    }
    this.time++;
  }

  private need(value: Value): void {
    const { loops } = this;
    const lastNeeded = value.end;
    value.end = this.time;
    if (loops.length === 0 || value.start >= loops[loops.length - 1].start) return;
    const loop = loops.find(({ start }) => start > value.start)!;
    if (lastNeeded <= loop.start) loop.outer.push(value);
  }
}

/** An operation with three sources has no write mask. */
function alwaysWrites({ kind, op }: Node): boolean {
  return kind === NodeKind.Fetch || ALU_OPS[op].sources.length === 3;
}
