/** Phis, the ends of blocks that build something, and source positions. */
import { Mode, opInfo, sizeOf } from "@wavesmith/ir";
import { invalid, unsupported } from "../errors.ts";
import { word } from "../expansions.ts";
import { SpvOp } from "../generated/instructions.ts";
import type { Reader } from "../reader.ts";
import { MemoryPointer } from "../values.ts";

export function skip(): void {}

export function refuse(r: Reader): void {
  throw unsupported(`the instruction ${r.info.name}`);
}

export function extended(r: Reader): void {
  const info = r.module.extendedInfo(r.at);
  if (info && r.at > r.module.functionsStart) r.dispatch(info, 2);
}

export function returnValue(r: Reader): void {
  if (!r.flow.result) throw invalid("a void function returns a value");
  r.flow.result.write(r.ssa, r.numbers(0));
}

export function phi(r: Reader): void {
  r.define(r.flow.phiValue(r.resultId));
}

/** An intrinsic with no sources or attributes. */
export function plainIntrinsic(r: Reader): void {
  const op = r.info.op!;
  const { result } = opInfo(op);
  const instr = r.b.intrinsic(op, result?.bits ?? 0, result?.components ?? 0, [], []);
  if (result) r.defineScalar(instr);
}

export function emitMeshTasks(r: Reader): void {
  const { b } = r;
  const counts = b.vec([word(b, r.scalar(0)), word(b, r.scalar(1)), word(b, r.scalar(2))]);
  let payloadSize = 0;
  if (r.operandCount > 3) {
    const payload = r.value(3);
    if (!(payload instanceof MemoryPointer) || payload.mode !== Mode.task_payload) {
      throw invalid("the payload is not a task payload variable");
    }
    payloadSize = sizeOf(payload.layout);
  }
  b.launchMeshWorkgroups(counts, { payloadSize });
}

export function line(r: Reader): void {
  moveTo(r, r.word(0), r.word(1), r.word(2));
}

/** Its operands are a DebugSource, the first and last lines, and the first and last columns. */
export function debugLine(r: Reader): void {
  const source = r.module.definitionOf(r.word(0));
  if (r.module.endOf(source) <= source + 5) throw invalid(`%${r.word(0)} is not a DebugSource`);
  moveTo(r, r.words[source + 5], r.constant(1), r.constant(3));
}

export function noLine(r: Reader): void {
  r.b.position = undefined;
}

function moveTo(r: Reader, fileId: number, line: number, column: number): void {
  let file = r.fileNames?.get(fileId);
  if (file === undefined) {
    const at = r.module.definitionOf(fileId);
    if (r.module.opcodeAt(at) !== SpvOp.String) throw invalid(`%${fileId} is not a string`);
    file = r.module.text(at, 2) || (r.options.file ?? "");
    (r.fileNames ??= new Map()).set(fileId, file);
  }
  r.b.position = { file, line, column };
}
