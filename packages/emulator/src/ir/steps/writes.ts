/** What stores and atomics of every family share. */
import {
  atomicInfo,
  Attribute,
  derefMode,
  EXTERNAL_MODES,
  opInfo,
  type AtomicTerm,
  type DataType,
  type Instr,
  type Shader,
} from "@wavesmith/ir";
import { readHigh, readLow, writeCell } from "../cells.ts";
import { wordsFromNumber } from "../locations.ts";
import type { Program } from "../program.ts";
import { eachLane, type Cell, type PerLane, type Step } from "../wave.ts";
import { evaluation } from "./alu.ts";

type Words = readonly [low: number, high: number];
type AtomicInputs = Readonly<Record<"old" | "data" | "compare", Words>>;

interface CompiledTerm {
  readonly bits: number;
  readonly evaluate: (inputs: AtomicInputs) => Words;
}

/** Whether a lane's write takes place: a helper has no effect outside the shader. */
export function mayWrite({ info, sources }: Instr): PerLane<boolean> {
  const modes = info.spaceFromDeref ? derefMode(sources[info.derefsWritten[0]]) : info.space;
  if (!(modes & EXTERNAL_MODES)) return () => true;
  const isLowered = !sources.some((source) => source.info.kind === "deref");
  return (wave, lane) => !wave.isHelper[lane] || (isLowered && wave.environment.helpersWrite);
}

/** An atomic or a counter op on the cell that `locate` finds. Without a cell, it returns zero. */
export function atomicStep(instr: Instr, program: Program, locate: PerLane<Cell | undefined>): Step {
  const { bits, info } = instr;
  const { type, stores, swap } = atomicInfo(info.counter?.atomicOp ?? instr.get(Attribute.atomic_op));
  const stored = compileTerm(stores, type, bits, program.shader).evaluate;
  const operand = (position: number): PerLane<Words> => {
    const register = program.register(instr.sources[position]);
    return ({ words }, lane) => [register.low(words, lane), register.high(words, lane)];
  };
  const { dataSource } = info;
  const data = dataSource === undefined ? (): Words => [info.counter!.data! >>> 0, 0] : operand(dataSource);
  const compare = swap ? operand(dataSource! - 1) : data;
  const result = program.register(instr);
  const writes = mayWrite(instr);

  return eachLane((wave, lane) => {
    const cell = writes(wave, lane) ? locate(wave, lane) : undefined;
    const old: Words = [readLow(cell, bits), readHigh(cell, bits)];
    const fresh = stored({ old, data: data(wave, lane), compare: compare(wave, lane) });
    if (writeCell(cell, bits, ...fresh)) wave.changes++;
    result.write(wave.words, lane, 0, ...(cell && info.counter?.returns === "new" ? fresh : old));
  });
}

function compileTerm(term: AtomicTerm, type: DataType, bits: number, shader: Shader): CompiledTerm {
  if (typeof term === "string") return { bits, evaluate: (inputs) => inputs[term] };
  if (typeof term === "number") {
    const constant = wordsFromNumber(term, type, bits);
    return { bits, evaluate: () => constant };
  }
  const { result, widthSource } = opInfo(term.op);
  const sources = term.sources.map((source) => compileTerm(source, type, bits, shader));
  const width = sources[widthSource].bits;
  const apply = evaluation(shader, term.op, width);
  const operands = new Uint32Array(2 * sources.length);
  return {
    bits: result!.bits ?? width,
    evaluate(inputs) {
      sources.forEach((source, position) => operands.set(source.evaluate(inputs), 2 * position));
      apply(operands);
      return [operands[0], operands[1]];
    },
  };
}
