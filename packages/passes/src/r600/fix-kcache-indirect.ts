/**
 * An index register reaches only the first 14 constant buffers. A load that may name a later one also loads each
 * of those directly, and selects. Buffers are numbered in order of set and binding, as the back end numbers them.
 */
import { Builder, matching, Mode, Op, walk } from "@wavesmith/ir";
import type { Instr, Shader, Variable } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { select } from "../frame/structure.ts";
import { byBinding, descriptorCount, isIndexed } from "./descriptors.ts";

interface KcacheOptions {
  readonly indexable: number;
}

export const R600_FIX_KCACHE_INDIRECT = definePass<KcacheOptions>({
  name: "r600-fix-kcache-indirect",
  doc: "Selects among direct loads where a computed index may name a uniform buffer that no index register reaches.",
  options: {
    indexable: { kind: "integer", default: 14, doc: "How many buffers an index register reaches." },
  },
  run: fixKcacheIndirect,
});

function fixKcacheIndirect(shader: Shader, { indexable }: KcacheOptions): boolean {
  const firstBuffers = new Map<Variable, number>();
  let total = 0;
  for (const variable of shader.variables.filter(({ mode }) => mode === Mode.ubo).sort(byBinding)) {
    firstBuffers.set(variable, total);
    total += descriptorCount(variable);
  }
  if (total <= indexable) return false;

  const b = new Builder(shader);
  let changed = false;
  walk(shader.body, (load) => {
    if (load.op !== Op.load_ubo || !isIndexed(load.sources[0])) return;
    const { variable, sources } = load.sources[0];
    const reachable = Math.max(indexable - firstBuffers.get(variable!)!, 0);
    const count = Math.min(descriptorCount(variable!), matching.upperBound(shader, sources[0]) + 1);
    if (count <= reachable) return;
    load.replaceWith(loadAndSelect(b.moveBefore(load), load, reachable, count));
    changed = true;
  });
  return changed;
}

/** The indexed load still runs when its result is not wanted, so its index is kept within reach. */
function loadAndSelect(b: Builder, load: Instr, reachable: number, count: number): Instr {
  const [handle, offset] = load.sources;
  const [index] = handle.sources;
  const loadFrom = (element: Instr): Instr =>
    b.intrinsicLike(load, Op.load_ubo, [b.resourceIndex(handle.variable!, element), offset]);
  const indexed = Math.max(reachable, 1);
  let result = loadFrom(indexed > 1 ? b.umin(index, b.int(indexed - 1)) : b.int(0));
  for (let element = indexed; element < count; element++) {
    const direct = loadFrom(b.int(element));
    result = select(b, b.ieq(index, b.int(element)), direct, result);
  }
  return result;
}
