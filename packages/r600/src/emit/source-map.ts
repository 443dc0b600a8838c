import type { SourcePosition } from "@wavesmith/ir";
import type { SourceMapEntry } from "@wavesmith/isa";
import { FETCH_SIZE, groupSize, layOut, type AluClause } from "@wavesmith/isa/r600";
import type { ControlProgram } from "./control.ts";

const BYTES_PER_ADDRESS = 8;

/** In order of offset: the control-flow instructions, then each instruction of each clause. */
export function mapSources({ instructions, steps }: ControlProgram): SourceMapEntry[] {
  const { addresses, clauseAddresses } = layOut(instructions);
  const entries: SourceMapEntry[] = [];
  const note = (address: number, position: SourcePosition | undefined): void => {
    const [file, line] = [position?.file ?? "", position?.line ?? 0];
    const last = entries[entries.length - 1] as SourceMapEntry | undefined;
    if (last?.line !== line || last.file !== file)
      entries.push({ offset: BYTES_PER_ADDRESS * address, file, line });
  };

  instructions.forEach((instruction, i) => {
    const step = steps.get(instruction);
    note(addresses[i], step?.kind === "control" ? step.node.position : undefined);
  });
  instructions.forEach((instruction, i) => {
    const step = steps.get(instruction);
    let address = clauseAddresses[i];
    if (step?.kind === "fetch") {
      for (const { position, setups } of step.nodes) {
        note(address, position);
        address += FETCH_SIZE * (1 + (setups?.length ?? 0));
      }
    } else if (step?.kind === "alu") {
      step.groups.forEach(({ slots }, group) => {
        let slotAddress = address;
        for (const node of slots) if (node) note(slotAddress++, node.position);
        address += groupSize((instruction as AluClause).groups[group]);
      });
    }
  });
  return entries;
}
