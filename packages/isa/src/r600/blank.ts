/** An instruction of the class that an opcode's format needs, with every field at its default. */
import {
  CONTROL_OPS,
  FETCH_OPS,
  Format,
  RatOp,
  type ControlOp,
  type FetchOp,
} from "../generated/r600-opcodes.ts";
import { ExportType } from "../generated/r600-vocabulary.ts";
import {
  AluClause,
  Export,
  FetchClause,
  FlowInstruction,
  GdsAccess,
  MemoryRead,
  MemoryWrite,
  RatWrite,
  TextureFetch,
  VertexFetch,
  type ControlInstruction,
  type Fetch,
} from "./program.ts";

export function blankControl(op: ControlOp): ControlInstruction {
  switch (CONTROL_OPS[op].format) {
    case Format.AluClause:
      return new AluClause(op);
    case Format.FetchClause:
      return new FetchClause(op);
    case Format.Export:
      return new Export(op, ExportType.Pixel, 0, 0);
    case Format.MemoryWrite:
      return new MemoryWrite(op, 0);
    case Format.RatWrite:
      return new RatWrite(op, RatOp.NOP, 0, 0, 0);
    default:
      return new FlowInstruction(op);
  }
}

export function blankFetch(op: FetchOp): Fetch {
  switch (FETCH_OPS[op].format) {
    case Format.VertexFetch:
      return new VertexFetch(op, 0, 0);
    case Format.MemoryRead:
      return new MemoryRead(op, 0, 0);
    case Format.GdsAccess:
      return new GdsAccess(op, 0, 0);
    default:
      return new TextureFetch(op, 0, 0);
  }
}
