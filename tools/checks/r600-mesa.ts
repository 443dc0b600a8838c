/**
 * Mesa's machine code, on all four classes, must decode, break no rule, and encode to the same words, both directly
 * and through text. Our reading of each instruction must also be the one in Mesa's listing.
 *
 * usage: r600-mesa.ts [FOLDER]     with a folder, every pair of X.vert.spv and X.frag.spv in it
 */
import { readFileSync } from "node:fs";
import {
  AluInstruction,
  checkProgram,
  decodeProgram,
  encodeProgram,
  Export,
  findChip,
  TextureFetch,
  type Chip,
  type ListingLine,
} from "@wavesmith/isa/r600";
import { compileWithMesa, findPairs, MESA_CHIPS, MesaRejection, pairAsGlsl } from "../support/mesa-r600.ts";
import type { MesaChip, MesaShader } from "../support/mesa-r600.ts";
import { expectSame, operandsOf, readBack } from "./r600/compare.ts";

const LISTING_LINE =
  /^ ?(\d{4,})(?: [\dA-F]{8}){2,3} +(?:\d+ )?(?:([xyzwt]):[MP ]* [01]? *)?([A-Z]\w+)(.*)/gm;
const MESA_SPELLINGS: Record<string, string> = { ALU_NOP: "NOP", MEM_RAT_NOCACHE: "MEM_RAT_CACHELESS" };

const [folder] = process.argv.slice(2);
const opcodes = new Set<string>();
let failed = 0;

function compare(chip: Chip, { code, listing, aluGroups }: MesaShader): void {
  const program = decodeProgram(chip, code);
  if (Buffer.compare(encodeProgram(chip, program), code) !== 0) throw new Error("it encodes to other words");
  const [violation] = checkProgram(chip, program);
  if (violation) throw new Error(`word ${2 * violation.address}: ${violation.message}`);
  const groups = program.flatMap((control) => (control.kind === "alu" ? control.groups : []));
  expectSame("ALU groups", groups.length, aluGroups);

  compareListings(chip, code, listing);
}

function compareListings(chip: Chip, code: Uint8Array, listing: string): void {
  const theirs = new Map([...listing.matchAll(LISTING_LINE)].map((line) => [4 * Number(line[1]), line]));
  for (const line of readBack(chip, code)) {
    const { text, offset = 0, opcode = "", instruction } = line;
    // Mesa lists an ALU_EXTENDED apart from its clause.
    const isExtended = theirs.get(offset)?.[3] === "ALU_EXT";
    const [, , slot, name = "", operands] = theirs.get(offset + (isExtended ? 8 : 0)) ?? [];
    const place = `word ${offset / 4}`;
    expectSame(place, opcode, MESA_SPELLINGS[name] ?? name.replace(/_sat$/, ""));
    opcodes.add(opcode);
    if (instruction instanceof AluInstruction) expectSame(place, /([xyzwt]):/.exec(text)![1], slot);
    if (!hasComparableOperands(line)) continue;
    const renamed = operands.replace(/\bT(\d)\b/g, (_, index: string) => `R${chip.gprs + Number(index)}`);
    expectSame(place, operandsOf(text.replace(/\(R\S+\)/, "")), operandsOf(renamed));
  }
}

/** Mesa has spellings of its own for relative operands, for bursts, and for the other kinds of instruction. */
function hasComparableOperands({ text, instruction, opcode }: ListingLine): boolean {
  if (instruction instanceof AluInstruction) return !text.includes("+AR");
  if (instruction instanceof Export) return instruction.burst === 1;
  return instruction instanceof TextureFetch || opcode === "VFETCH";
}

function samples(chip: MesaChip): [name: string, compile: () => MesaShader[]][] {
  if (folder)
    return findPairs(folder).map((stem) => [stem, () => compileWithMesa(chip, pairAsGlsl(chip, stem))]);
  const read = (stage: string): string =>
    readFileSync(new URL(`r600/sample.${stage}`, import.meta.url), "utf8");
  const sources = [
    { vert: read("vert"), frag: read("frag") },
    ...(findChip(chip)!.features.compute ? [{ comp: read("comp") }] : []),
  ];
  return sources.map((stages) => ["sample", () => compileWithMesa(chip, stages)]);
}

for (const name of MESA_CHIPS) {
  let passed = 0;
  let refused = 0;
  for (const [stem, compile] of samples(name)) {
    let stage = "";
    try {
      for (const shader of compile()) {
        stage = shader.stage;
        compare(findChip(name)!, shader);
        passed++;
      }
    } catch (error) {
      if (folder && error instanceof MesaRejection) refused++;
      else {
        failed++;
        console.log(`${stem}.${stage} on ${name}: ${(error as Error).message}`);
      }
    }
  }
  console.log(`${name}: ${passed} shaders agree; Mesa refused ${refused} pairs`);
  if (passed === 0) failed++;
}
console.log(`${opcodes.size} opcodes seen, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
