/**
 * Removes what no side effect needs. Liveness spreads backwards from the side effects, so cycles of phis die too.
 * An if lives if anything in it does, or a phi after it; so does a loop, or if it may wait on memory.
 * A write to a private or shared variable is needed only if a live instruction reads that variable.
 */
import {
  accessedModes,
  Attribute,
  canRemove,
  canReorder,
  derefVariable,
  Mode,
  Op,
  type Block,
  type Instr,
  type Shader,
  type Variable,
} from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";

export function optDeadCode(shader: Shader): boolean {
  if (!shader.mayContain(Op.loop) && !shader.variables.some(isInternal)) return sweepUnused(shader.body);
  const liveness = new Liveness(shader);
  const swept = sweep(shader.body, liveness.live);
  const count = shader.variables.length;
  shader.variables = shader.variables.filter(
    (variable) => !isInternal(variable) || liveness.usedVariables.has(variable),
  );
  return swept || shader.variables.length !== count;
}

export const OPT_DEAD_CODE = definePass<{ readonly onlyUnused: boolean }>({
  name: "opt-dead-code",
  doc: "Removes unused values, ifs and loops with no effect, and variables that are never read.",
  options: {
    onlyUnused: {
      kind: "boolean",
      default: false,
      doc: "Whether to leave loops, variables and cycles of phis alone, which is quicker.",
    },
  },
  run: (shader, { onlyUnused }) => (onlyUnused ? sweepUnused(shader.body) : optDeadCode(shader)),
});

/** Whether the pass may find more than the unused values that opt-simplify removes as it goes. */
export function mayHideDeadCode(shader: Shader): boolean {
  return shader.mayContain(Op.if) || shader.mayContain(Op.loop) || shader.variables.some(isInternal);
}

/** Other variables matter even if unused: they are the shader's interface, or give zeros to what they overlay. */
function isInternal(variable: Variable): boolean {
  if (variable.mode !== Mode.shared) return variable.mode === Mode.private;
  return !(variable.get(Attribute.aliased) && variable.get(Attribute.zero_initialised));
}

class Liveness {
  /** The mark of live instructions. */
  readonly live: number;
  readonly usedVariables = new Set<Variable>();
  /** The phis that a search for the if or loop that they join has already come by. */
  private readonly passed = new Set<Instr>();
  /** By variable id: the writes that come alive when the variable does. */
  private readonly writes: (Instr[] | undefined)[] = [];
  private readonly pending: Instr[] = [];

  constructor(shader: Shader) {
    this.live = shader.newMark();
    this.seed(shader.body, undefined);
    for (let instr = this.pending.pop(); instr; instr = this.pending.pop()) this.spread(instr);
  }

  private seed(block: Block, loop: Instr | undefined): void {
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.info.effect === "pure" && !instr.info.reads) continue;
      const { bodies } = instr;
      for (let i = 0; i < bodies.length; i++) this.seed(bodies[i], instr.op === Op.loop ? instr : loop);
      if (loop && seesOtherInvocations(instr)) this.mark(loop);
      if (bodies.length > 0 || instr.op === Op.break || canRemove(instr)) continue;
      const variable = internalVariableWritten(instr);
      if (variable) (this.writes[variable.id] ??= []).push(instr);
      else this.mark(instr);
    }
  }

  private spread(instr: Instr): void {
    const { sources, variable } = instr;
    for (let i = 0; i < sources.length; i++) this.mark(sources[i]);
    const owner = instr.block!.owner;
    if (owner) this.mark(owner);
    if (instr.op === Op.loop) instr.bodies[0].breaks.forEach(this.mark, this);
    if (instr.op === Op.phi) this.markJoined(instr);
    if (variable && !this.usedVariables.has(variable)) {
      this.usedVariables.add(variable);
      this.writes[variable.id]?.forEach(this.mark, this);
    }
  }

  private markJoined(phi: Instr): void {
    let previous = phi.previous;
    while (previous?.op === Op.phi && !this.passed.has(previous)) {
      this.passed.add(previous);
      previous = previous.previous;
    }
    if (previous && previous.op !== Op.phi) this.mark(previous);
  }

  private mark(instr: Instr): void {
    if (instr.mark === this.live || !instr.block) return;
    instr.mark = this.live;
    this.pending.push(instr);
  }
}

function seesOtherInvocations(instr: Instr): boolean {
  return instr.info.reads && !canReorder(instr) && (accessedModes(instr) & ~Mode.private) !== 0;
}

/** The variable, if writing to one that only its own derefs can read is the instruction's only effect. */
function internalVariableWritten(instr: Instr): Variable | undefined {
  const { derefsWritten, result } = instr.info;
  if (derefsWritten.length !== 1 || result) return undefined;
  const variable = derefVariable(instr.sources[derefsWritten[0]]);
  return variable && isInternal(variable) && !variable.get(Attribute.aliased) ? variable : undefined;
}

function sweep(block: Block, live: number): boolean {
  let changed = false;
  for (let instr = block.last; instr; instr = instr.previous) {
    if (instr.mark !== live) {
      instr.remove();
      changed = true;
      continue;
    }
    const { bodies } = instr;
    for (let i = 0; i < bodies.length; i++) changed = sweep(bodies[i], live) || changed;
  }
  return changed;
}

/** Counts uses from the end. With no loop and no variable to die in a cycle, that finds all that is dead. */
function sweepUnused(block: Block): boolean {
  let changed = false;
  for (let instr = block.last; instr; instr = instr.previous) {
    if (instr.useCount > 0) continue;
    const { bodies } = instr;
    for (let i = 0; i < bodies.length; i++) changed = sweepUnused(bodies[i]) || changed;
    if (!canRemove(instr) && !isEmptyIf(instr)) continue;
    instr.remove();
    changed = true;
  }
  return changed;
}

function isEmptyIf({ op, bodies, next }: Instr): boolean {
  return op === Op.if && !bodies[0].first && !bodies[1].first && next?.op !== Op.phi;
}
