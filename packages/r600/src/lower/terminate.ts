/**
 * A killed pixel runs on as a helper. After a `terminate` it must not be able to keep a loop going, so each loop
 * that it can reach is left at once by the lanes that have terminated.
 */
import { Builder, Mode, numericType, Op, walk, type Instr, type Shader } from "@wavesmith/ir";

/** Leaves a private variable for `opt-vars-to-ssa`. */
export function endLoopsAfterTerminate(shader: Shader): boolean {
  if (!shader.mayContain(Op.terminate) || !shader.mayContain(Op.loop)) return false;
  const terminates: Instr[] = [];
  const loops = new Set<Instr>();
  walk(shader.body, (instr) => {
    if (instr.op === Op.loop && terminates.length > 0) loops.add(instr);
    if (instr.op !== Op.terminate) return;
    terminates.push(instr);
    const outermost = outermostLoop(instr);
    if (!outermost || loops.has(outermost)) return;
    loops.add(outermost);
    walk(outermost.bodies[0], (inner) => inner.op === Op.loop && loops.add(inner));
  });
  if (loops.size === 0) return false;

  const b = new Builder(shader).moveToStart(shader.body);
  const flag = shader.addVariable("terminated", Mode.private, numericType("bool", 1));
  b.storeDeref(b.bool(false), b.derefVar(flag));
  for (const terminate of terminates) b.moveBefore(terminate).storeDeref(b.bool(true), b.derefVar(flag));
  for (const loop of loops) {
    b.moveToStart(loop.bodies[0]);
    b.beginIf(b.loadDeref(1, 1, b.derefVar(flag)));
    b.break();
  }
  return true;
}

function outermostLoop(instr: Instr): Instr | undefined {
  let outermost: Instr | undefined;
  for (let loop = instr.block!.innermostLoop(); loop; loop = loop.block!.innermostLoop()) outermost = loop;
  return outermost;
}
