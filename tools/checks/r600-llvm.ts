/** What llc emits for the R600 family must come back from text unchanged, and our ALU instructions must be those that it lists. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AluInstruction, ChipClass, findChip } from "@wavesmith/isa/r600";
import { run, temporaryFolder } from "../support/workspace.ts";
import { expectSame, operandsOf, readBack } from "./r600/compare.ts";

const CASES = {
  "sample.ll": ["r600", "rv670", "rv770", "cypress", "cayman"],
  "kernel.ll": ["cypress", "cayman"],
};
const LLVM_SPELLINGS: Record<string, string> = {
  LSHL: "LSHL_INT",
  LSHR: "LSHR_INT",
  ASHR: "ASHR_INT",
  MULHI: "MULHI_UINT",
  LDS_WRXCHG_RET: "LDS_XCHG_RET",
};

const folder = temporaryFolder();
const opcodes = new Set<string>();
let failed = 0;

function compare(file: string, target: string): void {
  const text = readFileSync(new URL(`r600/${file}`, import.meta.url), "utf8");
  // LLVM puts shifts in vector slots on the R600 class too, where Mesa's tables allow only slot t.
  const hasVectorShifts = findChip(target)!.class !== ChipClass.r600;
  writeFileSync(join(folder, file), hasVectorShifts ? text : text.replace(/= (shl|ashr|lshr) /g, "= add "));
  const flags = ["-mtriple=r600", `-mcpu=${target}`, file];
  run("llc-22", [...flags, "-filetype=obj", "-o", "code.o"], folder);
  run("llvm-objcopy-22", ["-O", "binary", "-j", ".text", "code.o", "code.bin"], folder);
  const lines = readBack(findChip(target)!, readFileSync(join(folder, "code.bin")));
  const ours = lines.filter(({ instruction }) => instruction instanceof AluInstruction);

  const listing = run("llc-22", [...flags, "-o", "-"], folder);
  const theirs = [...listing.slice(listing.indexOf("ALU clause")).matchAll(/^\t +([A-Z]\w+)(.*)/gm)];
  expectSame("ALU instructions", ours.length, theirs.length);
  ours.forEach(({ text, opcode, offset }, index) => {
    const [, name, operands] = theirs[index];
    const renamed = operands
      .replace(/\bT(?=\d)/g, "R")
      .replace(/\.[XYZW]/g, (channel) => channel.toLowerCase());
    expectSame(`word ${offset! / 4}`, opcode, LLVM_SPELLINGS[name] ?? name);
    const read = (line: string): string => operandsOf(line.replace(/\(R\S+\)|R\S+ \(MASKED\)/, ""));
    expectSame(`word ${offset! / 4}`, read(text), read(renamed));
    opcodes.add(opcode!);
  });
}

for (const [file, targets] of Object.entries(CASES)) {
  for (const target of targets) {
    try {
      compare(file, target);
    } catch (error) {
      failed++;
      console.log(`${file} on ${target}: ${(error as Error).message}`);
    }
  }
}
console.log(`${opcodes.size} ALU opcodes seen, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
