/** Makes a failing program smaller, changing only what the generator marked as free. */
import { accessedModes, canRemove, cloneShader, derefVariable, Mode, Op, walk } from "@wavesmith/ir";
import type { Block, Instr, Shader, Variable } from "@wavesmith/ir";
import { FREE, LOOSE } from "./writer.ts";

/** A way to simplify an instruction in place. */
interface Edit {
  readonly suits: (instr: Instr) => boolean;
  readonly apply: (instr: Instr, shader: Shader) => void;
}

const REMOVE_EFFECT: Edit = {
  suits: (instr) => instr.op !== Op.if && instr.useCount === 0 && !canRemove(instr),
  apply(instr, shader) {
    if (instr.op === Op.loop) for (const phi of instr.exitPhis()) phi.replaceWith(shader.int(0, phi.bits));
    instr.remove();
  },
};

const EDITS: readonly Edit[] = [
  REMOVE_EFFECT,
  keepArm(1),
  keepArm(0),
  toConstant(0),
  toConstant(1),
  toAncestor(0),
  toAncestor(1),
];

/** The smallest shader found, within the time, for which `fails` still holds. */
export function shrink(original: Shader, fails: (shader: Shader) => boolean, seconds = Infinity): Shader {
  const deadline = performance.now() + 1000 * seconds;
  let best = original;

  /** Cuts the instructions that suit an edit into so many runs, and tries it on each run, the last first. */
  const sweep = (edit: Edit, runs: number): void => {
    const total = candidates(best, edit).length;
    const length = Math.ceil(total / runs);
    for (let end = total; end > 0 && performance.now() < deadline; end -= length) {
      const copy = markedCopy(best);
      const chosen = candidates(copy, edit).slice(Math.max(end - length, 0), end);
      for (const instr of chosen.reverse()) if (instr.block && edit.suits(instr)) edit.apply(instr, copy);
      removeDeadCode(copy);
      if (chosen.length > 0 && fails(copy)) best = copy;
    }
  };

  // Most of a program has nothing to do with its fault, so edits get finer only once coarse ones stop helping.
  for (let runs = 2; performance.now() < deadline;) {
    const before = best;
    for (const edit of EDITS) sweep(edit, edit === REMOVE_EFFECT ? 4 * runs : runs);
    if (best !== before) continue;
    if (EDITS.every((edit) => candidates(best, edit).length <= runs)) break;
    runs *= 4;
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

function candidates(shader: Shader, edit: Edit): Instr[] {
  return allInstrs(shader.body).filter(
    (instr) => (instr.position === FREE || instr.position === LOOSE) && edit.suits(instr),
  );
}

/** An arm that ends in a break cannot stand in for its if. */
function keepArm(arm: number): Edit {
  return {
    suits: ({ op, bodies }) => op === Op.if && !bodies[arm].endsInBreak,
    apply(branch) {
      for (const phi of branch.exitPhis()) phi.replaceWith(phi.sources[arm]);
      const body = branch.bodies[arm];
      while (body.first) body.first.moveTo(branch.block!, branch);
      branch.remove();
    },
  };
}

function toConstant(value: number): Edit {
  return {
    suits: ({ useCount }) => useCount > 0,
    apply: (instr, shader) => instr.replaceUsesWith(shader.int(value, instr.bits)),
  };
}

function toAncestor(which: number): Edit {
  return {
    suits: (instr) => instr.useCount > 0 && freeAncestors(instr).length > which,
    apply: (instr) => instr.replaceUsesWith(freeAncestors(instr)[which]),
  };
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
    const named = new Set(instrs.map(({ variable }) => variable));
    shader.variables = shader.variables.filter((variable) => named.has(variable));
    changed = dead.length > 0;
  }
}
