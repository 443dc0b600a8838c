/**
 * The hardware's sine and cosine take an angle within half a turn of zero: in radians on the R600 class, and in
 * turns later. Each unit has ops of its own, so an angle that becomes constant later still folds rightly.
 */
import { Builder, Op, walk, type Instr, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import type { TargetOptions } from "../frame/target.ts";

const TURN = 2 * Math.PI;
const OPS_TO_REDUCE = [Op.fsin, Op.fcos, Op.fsin_amd, Op.fcos_amd];

export const R600_LOWER_TRIG = definePass({
  name: "r600-lower-trig",
  doc: "Reduces the angle of each sine and cosine to half a turn either way, in the target's unit.",
  run: (shader, _, target) => lowerTrig(shader, target),
});

function lowerTrig(shader: Shader, { radianTrig = false }: TargetOptions): boolean {
  if (!OPS_TO_REDUCE.some((op) => shader.mayContain(op))) return false;
  const b = new Builder(shader, { numbering: true });
  let changed = false;
  walk(shader.body, (instr) => {
    if (!OPS_TO_REDUCE.includes(instr.op) || (!radianTrig && isReducedInTurns(instr))) return;
    instr.replaceWith(buildReduced(b.moveBefore(instr), instr, radianTrig));
    changed = true;
  });
  return changed;
}

function isInTurns({ op }: Instr): boolean {
  return op === Op.fsin_amd || op === Op.fcos_amd;
}

function isReducedInTurns(instr: Instr): boolean {
  const { op, sources } = instr.sources[0];
  const isCentred = op === Op.fadd && sources[1].isConstant && sources[1].floatValue === -0.5;
  return isInTurns(instr) && isCentred && sources[0].op === Op.ffract;
}

function buildReduced(b: Builder, instr: Instr, inRadians: boolean): Instr {
  const isSine = instr.op === Op.fsin || instr.op === Op.fsin_amd;
  const angle = b.convert(instr.sources[0], "float", "float", 32);
  const half = b.float(0.5);
  const turns = b.ffract(isInTurns(instr) ? b.fadd(angle, half) : b.fmad(angle, b.float(1 / TURN), half));
  const result = inRadians
    ? b.alu(isSine ? Op.fsin_r600 : Op.fcos_r600, [b.fmad(turns, b.float(TURN), b.float(-Math.PI))])
    : b.alu(isSine ? Op.fsin_amd : Op.fcos_amd, [b.fadd(turns, b.float(-0.5))]);
  return b.convert(result, "float", "float", instr.bits);
}
