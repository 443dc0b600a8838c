/**
 * An index register holds one value for a whole wave, R600 and R700 have none, and no lane can read another's
 * value. So an access whose descriptor needs more is repeated for each element of the array.
 */
import { Access, Attribute, Builder, CompileError, matching, Op, walk } from "@wavesmith/ir";
import type { Instr, Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { select } from "../frame/structure.ts";
import { flaggedResources } from "../memory/non-uniform.ts";
import { descriptorCount, isIndexed } from "./descriptors.ts";

interface DescriptorIndexOptions {
  readonly hasIndexRegisters: boolean;
}

/** More than any kind of descriptor has slots. */
const MOST_ELEMENTS = 160;

export const R600_LOWER_DESCRIPTOR_INDEX = definePass<DescriptorIndexOptions>({
  name: "r600-lower-descriptor-index",
  doc: "Repeats an access for each element of its array of descriptors, where no index register can choose one.",
  options: {
    hasIndexRegisters: {
      kind: "boolean",
      default: true,
      doc: "Whether an index that is the same in every lane may stay.",
    },
  },
  run: lowerDescriptorIndex,
});

function lowerDescriptorIndex(shader: Shader, { hasIndexRegisters }: DescriptorIndexOptions): boolean {
  if (!shader.variables.some((variable) => descriptorCount(variable) > 1)) return false;
  const b = new Builder(shader);
  // The register takes the first active lane's index. A terminated lane is still active, and its index may differ.
  const mayUseRegister = hasIndexRegisters && !shader.mayContain(Op.terminate);
  const lower = (access: Instr): boolean => {
    const handle = access.sources.find(isIndexed);
    if (!handle || !access.info.resourceClass || (mayUseRegister && !isNonUniform(access))) return false;
    // A texture and a sampler may each have an index of their own.
    for (const copy of repeatAccess(b.moveBefore(access), access, handle)) {
      if (!lower(copy) && isNonUniform(copy)) for (const { clearFlag } of flaggedResources(copy)) clearFlag();
    }
    return true;
  };
  let changed = false;
  walk(shader.body, (instr) => {
    if (instr.info.kind === "intrinsic" && lower(instr)) changed = true;
  });
  return changed;
}

function isNonUniform(access: Instr): boolean {
  return (
    (access.get(Attribute.access) & Access.non_uniform) !== 0 ||
    access.get(Attribute.texture_non_uniform) ||
    access.get(Attribute.sampler_non_uniform)
  );
}

/** Replaces the access, and returns its copies. One that needs its whole quad, or costs little, runs in every lane. */
function repeatAccess(b: Builder, access: Instr, handle: Instr): Instr[] {
  const [index] = handle.sources;
  const count = Math.min(descriptorCount(handle.variable!), matching.upperBound(b.shader, index) + 1);
  if (count > MOST_ELEMENTS) {
    const message = `an array of ${count} descriptors is past the limit of ${MOST_ELEMENTS}`;
    throw new CompileError("limit", message, access.position);
  }
  const runsAlways = access.info.convergent || access.op === Op.load_ubo;
  const copies: Instr[] = [];
  let results = Array.from({ length: access.components }, () => b.undef(access.bits));
  for (let element = 0; element < count; element++) {
    const isChosen = b.ieq(index, b.int(element));
    const branch = runsAlways ? undefined : b.beginIf(isChosen);
    const sources = access.sources.map((source) =>
      source.op === Op.resource_index && source.sources[0] === index
        ? b.resourceIndex(source.variable!, b.int(Math.min(element, descriptorCount(source.variable!) - 1)))
        : source,
    );
    const copy = b.intrinsicLike(access, access.op, sources);
    copies.push(copy);
    const parts = access.useCount > 0 ? b.split(copy) : [];
    if (branch) b.end(branch);
    results = parts.map((part, component) =>
      branch ? b.exitPhi(branch, [part, results[component]]) : select(b, isChosen, part, results[component]),
    );
  }
  if (access.useCount > 0) access.replaceWith(b.vec(results));
  else access.remove();
  return copies;
}
