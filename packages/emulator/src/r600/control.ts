/** The control-flow program: flow instructions, the starts and ends of clauses, exports and memory writes. */
import {
  Condition,
  CONTROL_OPS,
  ControlOp,
  FETCH_OPS,
  Swizzle,
  type AluClause,
  type ControlInstruction,
  type Export,
  type Fetch,
  type FetchClause,
  type FlowInstruction,
} from "@wavesmith/isa/r600";
import { badProgram } from "../core/error.ts";
import { WaveStatus } from "../core/scheduler.ts";
import { lockLines } from "./alu/sources.ts";
import { unsupported } from "./faults.ts";
import { wholeQuads, type LaneSet } from "./lanes.ts";
import { prepareDestination } from "./memory/destination.ts";
import { prepareRatWrite } from "./memory/rat.ts";
import { prepareTextureFetch } from "./memory/texture-fetch.ts";
import { prepareVertexFetch } from "./memory/vertex-fetch.ts";
import { ADDRESS_ROWS, GRADIENT_ROWS, OFFSET_ROWS, PREVIOUS_ROWS, TEMPORARY_ROWS } from "./rows.ts";
import type { Execute, Settings, WaveState } from "./state.ts";

const ALU_CLAUSE_ROWS = [...PREVIOUS_ROWS, ...ADDRESS_ROWS, ...TEMPORARY_ROWS];
const FETCH_CLAUSE_ROWS = [...GRADIENT_ROWS.flat(), ...OFFSET_ROWS];

/** The numbers of the steps that an instruction may go to. */
export interface Targets {
  /** The first step of the instruction at a position. */
  readonly stepOf: (position: number) => number;
  /** The step after a clause's groups or fetches. */
  readonly clauseEnd: number;
}

/** Of a clause, this is the start. */
export function prepareControl(control: ControlInstruction, settings: Settings, targets: Targets): Execute {
  if ("condition" in control && control.condition !== Condition.Active)
    throw unsupported(`the condition ${Condition[control.condition]}`);
  switch (control.kind) {
    case "flow":
      return prepareFlow(control, targets);
    case "alu":
    case "fetch":
      return (wave) => {
        wave.setRunning(lanesOf(control, wave));
        if (control.kind === "alu") startAluClause(control, wave);
        else wave.rows.poisonAll(FETCH_CLAUSE_ROWS);
        if (wave.running === 0n) wave.pc = targets.clauseEnd;
      };
    case "export":
      return prepareExport(control, settings);
    case "rat": {
      const write = prepareRatWrite(control, settings);
      return (wave) => {
        wave.setRunning(lanesOf(control, wave));
        write(wave);
      };
    }
    case "memory":
      throw unsupported(CONTROL_OPS[control.op].name);
  }
}

export function prepareClauseEnd(clause: AluClause | FetchClause): Execute {
  if (clause.kind === "fetch") return ({ stack }) => stack.pop(clause.popCount);
  const { op } = clause;
  if (op === ControlOp.ALU_ELSE_AFTER) throw unsupported(CONTROL_OPS[op].name);
  return ({ stack, failed }) => {
    if (op === ControlOp.ALU_BREAK) stack.park(failed & stack.active, "broken");
    else if (op === ControlOp.ALU_CONTINUE) stack.park(failed & stack.active, "continued");
    else stack.active &= ~failed;
    if (op === ControlOp.ALU_POP_AFTER) stack.pop(1);
    if (op === ControlOp.ALU_POP2_AFTER) stack.pop(2);
  };
}

export function prepareFetch(fetch: Fetch, settings: Settings): Execute {
  if (fetch.kind !== "vertex" && fetch.kind !== "texture") throw unsupported(FETCH_OPS[fetch.op].name);
  const read =
    fetch.kind === "vertex" ? prepareVertexFetch(fetch, settings) : prepareTextureFetch(fetch, settings);
  const write = prepareDestination(fetch, settings);
  return (wave) => {
    read(wave);
    write(wave);
  };
}

export function endProgram(wave: WaveState): void {
  wave.port.exports?.finish(wave);
  wave.workgroup.writes.finish(wave);
  wave.status = WaveStatus.Finished;
}

function lanesOf(control: ControlInstruction, { stack, valid }: WaveState): LaneSet {
  const onlyValid =
    control.kind === "alu" ? control.op === ControlOp.ALU_VALID_PIXEL_MODE : control.validPixelMode;
  const lanes = onlyValid ? stack.active & valid : stack.active;
  return control.wholeQuadMode ? wholeQuads(lanes) : lanes;
}

function startAluClause(clause: AluClause, wave: WaveState): void {
  if (clause.op === ControlOp.ALU_PUSH_BEFORE) wave.stack.push();
  wave.failed = 0n;
  wave.predicate = undefined;
  wave.rows.poisonAll(ALU_CLAUSE_ROWS);
  if (wave.running !== 0n) wave.locks = clause.locks.map((lock) => lockLines(wave, lock));
}

function prepareFlow(flow: FlowInstruction, { stepOf }: Targets): Execute {
  const { op, target, popCount, validPixelMode } = flow;
  const keepPassing = (wave: WaveState): void => {
    if (validPixelMode) wave.stack.active &= wave.valid;
  };
  /** Gives whether it jumped. */
  const jumpIfIdle = (wave: WaveState): boolean => {
    if (lanesOf(flow, wave) !== 0n) return false;
    wave.stack.pop(popCount);
    wave.pc = stepOf(target);
    return true;
  };
  switch (op) {
    case ControlOp.NOP:
      return () => {};
    case ControlOp.CF_END:
      return endProgram;
    case ControlOp.PUSH:
      return (wave) => {
        wave.stack.push();
        keepPassing(wave);
      };
    case ControlOp.POP:
      return (wave) => {
        wave.stack.pop(popCount);
        keepPassing(wave);
      };
    case ControlOp.JUMP:
      return jumpIfIdle;
    case ControlOp.ELSE:
      return (wave) => {
        wave.stack.turnToOtherLanes();
        jumpIfIdle(wave);
      };
    case ControlOp.LOOP_START_DX10:
      return (wave) => {
        if (!jumpIfIdle(wave)) wave.stack.startLoop();
      };
    case ControlOp.LOOP_END:
      return (wave) => {
        keepPassing(wave);
        if (wave.stack.endIteration()) wave.pc = stepOf(target);
      };
    case ControlOp.LOOP_BREAK:
    case ControlOp.LOOP_CONTINUE:
      return (wave) => {
        wave.stack.park(lanesOf(flow, wave), op === ControlOp.LOOP_BREAK ? "broken" : "continued");
        if (wave.stack.abandonIteration()) wave.pc = stepOf(target);
      };
    case ControlOp.WAIT_ACK:
      return (wave) => wave.workgroup.writes.wait(wave, target);
    case ControlOp.CALL_FS:
      return (wave) => {
        if (!wave.port.callFetchShader) throw badProgram(`a ${wave.port.stage} shader has no fetch shader`);
        wave.port.callFetchShader(wave);
      };
    default:
      throw unsupported(CONTROL_OPS[op].name);
  }
}

function prepareExport(instruction: Export, { gprs }: Settings): Execute {
  const { base, gpr, burst, relative, swizzle } = instruction;
  if (relative) throw unsupported("an export that is relative to the loop index");
  if (swizzle.some((select) => select <= Swizzle.W)) gprs.row(gpr + burst - 1, 0);
  return (wave) => {
    const { port } = wave;
    if (!port.exports) throw badProgram(`a ${port.stage} shader has nowhere to export to`);
    wave.setRunning(wave.stack.active);
    for (let index = 0; index < burst; index++)
      port.exports.take(wave, instruction, base + index, gpr + index);
    port.exports.noteSent(instruction);
  };
}
