/** What differs between the stages: their inputs, their outputs and the registers that describe both. */
import type { Instr } from "@wavesmith/ir";
import type { R600Layout } from "@wavesmith/isa";
import { ControlOp, Export, type ExportType } from "@wavesmith/isa/r600";
import { Node, NodeKind } from "../machine/node.ts";
import type { Operand } from "../machine/operand.ts";
import { vector, type Context } from "./context.ts";

export interface StageInterface {
  /** The register that holds the counts of GPRs and of stack entries. */
  readonly resources: "SQ_PGM_RESOURCES_VS" | "SQ_PGM_RESOURCES_PS" | "SQ_PGM_RESOURCES_LS";
  readonly registers: Record<string, number>;
  readonly layout: Pick<R600Layout, "vertexInputs" | "parameters" | "attributes">;
}

export interface StageSelector {
  /** An input or a system value; undefined if the stage has no such thing. */
  load(instr: Instr): readonly Operand[] | undefined;
  store(instr: Instr): void;
  /** Adds the exports, and gives the inputs their GPRs. */
  finish(): StageInterface;
}

export type Components = (Operand | undefined)[];

/** Adds all the exports of one type, of which the last must say that it is. */
export function addExports(
  context: Context,
  type: ExportType,
  vectors: readonly (readonly [base: number, components: Components])[],
): void {
  vectors.forEach(([base, components], position) => {
    const op = position === vectors.length - 1 ? ControlOp.EXPORT_DONE : ControlOp.EXPORT;
    const node = context.add(new Node(NodeKind.Export, [], vector(components), context.position));
    node.instruction = new Export(op, type, base, 0);
  });
}
