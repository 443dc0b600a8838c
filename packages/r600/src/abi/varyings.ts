/** What the vertex and fragment stages must agree on, though they are compiled apart. */
import { Attribute, BuiltInOutput, flatLength, type Instr, type Shader } from "@wavesmith/ir";
import type { Varying } from "@wavesmith/isa";

const BUILT_IN_VARYINGS: readonly Varying[] = [
  "layer",
  "viewport",
  "primitive-id",
  "point-coord",
  "clip-0",
  "clip-1",
  "cull-0",
  "cull-1",
];
const FIRST_BUILT_IN_SEMANTIC = 129;

export const MOST_LOCATIONS = FIRST_BUILT_IN_SEMANTIC - 1;
export const MOST_DISTANCES = 8;

/** The id by which the hardware links a parameter to an attribute. */
export function semanticOf(varying: Varying): number {
  return typeof varying === "number"
    ? varying + 1
    : FIRST_BUILT_IN_SEMANTIC + BUILT_IN_VARYINGS.indexOf(varying);
}

/** The parameter and the component that pass on the clip or cull distance that an access names. */
export function distanceVarying(access: Instr): [Varying, component: number] {
  const element = access.sources[access.info.offsetSource!].low;
  const kind = access.get(Attribute.built_in) === BuiltInOutput.clip_distance ? "clip" : "cull";
  return [`${kind}-${element < 4 ? 0 : 1}`, element % 4];
}

/** The place among the exported distances of the one that a store names. Cull distances follow clip distances. */
export function distanceOf({ variables }: Shader, store: Instr): number {
  const element = store.sources[store.info.offsetSource!].low;
  if (store.get(Attribute.built_in) === BuiltInOutput.clip_distance) return element;
  const clips = variables.find(
    (variable) => variable.get(Attribute.built_in) === BuiltInOutput.clip_distance,
  );
  return element + (clips ? flatLength(clips.type)! : 0);
}
