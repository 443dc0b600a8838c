/** Makes a failing program smaller, changing only what the generator marked as free. */
import { accessedModes, canRemove, cloneShader, derefVariable, Mode, Op, walk } from "@wavesmith/ir";
import type { Block, Instr, Shader, Variable } from "@wavesmith/ir";
import { FREE, LOOSE } from "./writer.ts";

/** Simplifies an instruction in place, and says whether it could. */
type Edit = (instr: Instr, shader: Shader) => boolean;

const EDITS: readonly Edit[] = [
  removeEffect,
  (instr) => keepArm(instr, 1),
  (instr) => keepArm(instr, 0),
  (instr, shader) => replaceValue(instr, shader.int(0, instr.bits || 1)),
  (instr, shader) => replaceValue(instr, shader.int(1, instr.bits || 1)),
  (instr) => replaceValue(instr, freeAncestors(instr).at(0)),
  (instr) => replaceValue(instr, freeAncestors(instr).at(1)),
];

/** The smallest shader found for which `fails` still holds. */
export function shrink(original: Shader, fails: (shader: Shader) => boolean): Shader {
  let best = original;
  const attempt = (edit: Edit, start: number, count: number): boolean => {
    const candidate = markedCopy(best);
    const chosen = markedInstrs(candidate)
      .slice(start, start + count)
      .reverse();
    if (chosen.filter((instr) => instr.block && edit(instr, candidate)).length === 0) return false;
    removeDeadCode(candidate);
    if (!fails(candidate)) return false;
    best = candidate;
    return true;
  };

  for (let progress = true; progress;) {
    progress = false;
    for (const edit of EDITS) {
      // Long runs go first, as most of a program has nothing to do with its fault.
      for (
        let count = 2 ** Math.floor(Math.log2(markedInstrs(best).length + 1));
        count >= 1;
        count = count > 1 ? Math.ceil(count / 4) : 0
      ) {
        for (let start = markedInstrs(best).length - count; start > -count; start -= count) {
          if (attempt(edit, Math.max(start, 0), count)) progress = true;
        }
      }
    }
  }
  return best;
}

function allInstrs(block: Block): Instr[] {
  const instrs: Instr[] = [];
  walk(block, (instr) => instrs.push(instr));
  return instrs;
}

function markedCopy(shader: Shader): Shader {
  const copy = cloneShader(shader);
  const originals = allInstrs(shader.body);
  allInstrs(copy.body).forEach((instr, index) => (instr.position = originals[index].position));
  return copy;
}

function markedInstrs(shader: Shader): Instr[] {
  return allInstrs(shader.body).filter(({ position }) => position === FREE || position === LOOSE);
}

function removeEffect(instr: Instr, shader: Shader): boolean {
  if (instr.op === Op.if || instr.useCount > 0 || canRemove(instr)) return false;
  if (instr.op === Op.loop) for (const phi of instr.exitPhis()) phi.replaceWith(shader.int(0, phi.bits));
  instr.remove();
  return true;
}

/** An arm that holds a break as its last instruction cannot stand in for its if. */
function keepArm(branch: Instr, arm: number): boolean {
  if (branch.op !== Op.if || branch.bodies[arm].endsInBreak) return false;
  for (const phi of branch.exitPhis()) phi.replaceWith(phi.sources[arm]);
  const body = branch.bodies[arm];
  while (body.first) body.first.moveTo(branch.block!, branch);
  branch.remove();
  return true;
}

function replaceValue(instr: Instr, replacement: Instr | undefined): boolean {
  if (!replacement || instr.useCount === 0) return false;
  instr.replaceUsesWith(replacement);
  return true;
}

/** The nearest free values of the same width from which a value is computed. */
function freeAncestors(value: Instr): Instr[] {
  const found = new Set<Instr>();
  const visit = (instr: Instr): void => {
    if (instr.op === Op.phi) return;
    for (const source of instr.sources) {
      if (source.position === FREE && source.bits === value.bits) found.add(source);
      else if (source.position !== FREE && source.position !== LOOSE) visit(source);
    }
  };
  visit(value);
  return [...found];
}

/** Also removes private and shared variables that nothing reads, and barriers once no shared one is left. */
function removeDeadCode(shader: Shader): void {
  for (let changed = true; changed;) {
    const instrs = allInstrs(shader.body);
    const variableOf = (instr: Instr): Variable | undefined => {
      const deref = instr.sources.find((source) => source.info.kind === "deref");
      return deref && derefVariable(deref);
    };
    const read = new Set(instrs.filter(({ info, useCount }) => info.reads && useCount > 0).map(variableOf));
    const isNeeded = (instr: Instr): boolean => {
      if (instr.op === Op.barrier) return [...read].some((variable) => variable?.mode === Mode.shared);
      if (instr.info.writes && accessedModes(instr) & (Mode.private | Mode.shared))
        return read.has(variableOf(instr));
      return !canRemove(instr);
    };
    const live = new Set(instrs.filter(isNeeded));
    for (const instr of live) for (const source of instr.sources) live.add(source);
    const dead = instrs.filter((instr) => !live.has(instr));
    for (const instr of dead) instr.remove();
    shader.variables = shader.variables.filter((variable) =>
      instrs.some((instr) => instr.variable === variable),
    );
    changed = dead.length > 0;
  }
}
