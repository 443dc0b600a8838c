/** Stand-ins for a fragment shader's inputs, and the vertex shader that passes them on. */
import {
  Attribute,
  CompileError,
  flatLength,
  Mode,
  withoutArrays,
  type Shader,
  type Variable,
} from "@wavesmith/ir";
import type { Mesh, Vector, Vertex } from "./shapes.ts";
import { LIGHT } from "./uniforms.ts";

export interface Meaning {
  readonly description: string;
  at(vertex: Vertex): Vector;
}

export interface Input {
  readonly name: string;
  readonly meaning: Meaning;
  readonly isFloat: boolean;
  /** An array or a matrix takes several, which all get the same value. */
  readonly slots: readonly number[];
  readonly firstComponent: number;
  readonly components: number;
}

const UV: Meaning = { description: "texture coordinates", at: ({ uv }) => [...uv, 0.5] };
const COLOR: Meaning = { description: "vertex colour", at: ({ color }) => color };
const POSITION: Meaning = { description: "position", at: ({ position }) => position };
const PART: Meaning = { description: "the layer's number", at: ({ part }) => [part, part, part, part] };
export const NORMAL: Meaning = { description: "surface normal", at: ({ normal }) => normal };

/** The first that fits an input's name is its meaning. */
const BY_NAME: readonly (readonly [RegExp, Meaning])[] = [
  [/bitangent|binormal/i, { description: "bitangent", at: () => [0, 1, 0] }],
  [/normal|nrm/i, NORMAL],
  [/tangent/i, { description: "tangent", at: ({ normal: [x, , z] }) => [z + 1e-3, 0, -x] }],
  [/colou?r|tint/i, COLOR],
  [
    /light/i,
    { description: "towards the light", at: () => LIGHT.map((each) => each / Math.hypot(...LIGHT)) },
  ],
  [/eye|view|cam/i, { description: "towards the eye", at: ({ position: [x, y, z] }) => [-x, -y, 4 - z] }],
  [/uv|tex|coord/i, UV],
  [/pos/i, POSITION],
];

/** By the number of components, for a name that says nothing. */
const BY_SIZE = [UV, UV, POSITION, COLOR];

export function inputsOf(fragment: Shader): Input[] {
  return fragment.variables
    .filter((variable) => variable.mode === Mode.input && variable.has(Attribute.slot))
    .map(inputOf);
}

function inputOf(variable: Variable): Input {
  const { name } = variable;
  const type = withoutArrays(variable.type);
  if (type.kind !== "numeric" || type.bits !== 32) {
    throw new CompileError(
      "unsupported",
      `there is no stand-in for ${name}, since it is not made of 32-bit numbers`,
    );
  }
  const isFloat = type.base === "float";
  const named = BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  return {
    name,
    meaning: isFloat ? (named ?? BY_SIZE[type.components - 1]) : PART,
    isFloat,
    slots: Array.from(
      { length: flatLength(variable.type) ?? 1 },
      (_, index) => variable.get(Attribute.slot) + index,
    ),
    firstComponent: variable.get(Attribute.component),
    components: type.components,
  };
}

/** The slots that the inputs use, in the order that a vertex holds them, after its position. */
export function slotsOf(inputs: readonly Input[]): number[] {
  return [...new Set(inputs.flatMap(({ slots }) => slots))];
}

/** Text IR that copies attribute 0 to the position, and each further attribute to a slot. */
export function vertexShaderFor(inputs: readonly Input[]): string {
  const outputs = ["built_in=position", ...slotsOf(inputs).map((slot) => `slot=${slot}`)];
  const declarations = outputs.flatMap((output, index) => [
    `var @in${index} input f32x4 slot=${index}`,
    `var @out${index} output f32x4 ${output}`,
  ]);
  const copies = outputs.flatMap((_, index) => [
    `%from${index} = deref_var @in${index}`,
    `%to${index} = deref_var @out${index}`,
    `%value${index} = load_deref %from${index}`,
    `store_deref %value${index}, %to${index}`,
  ]);
  return ["shader vertex", ...declarations, ...copies].join("\n");
}

/** Four words for each attribute of each vertex. */
export function vertexData({ vertices }: Mesh, inputs: readonly Input[]): Uint8Array {
  const order = slotsOf(inputs);
  const stride = 4 * (1 + order.length);
  const floats = new Float32Array(stride * vertices.length);
  const integers = new Int32Array(floats.buffer);
  vertices.forEach((vertex, index) => {
    const [x, y, z] = vertex.position;
    floats.set([x, -y, 0.5 - 0.4 * z, 1], index * stride);
    for (const { meaning, isFloat, slots, firstComponent, components } of inputs) {
      const given = meaning.at(vertex);
      const value = [0, 0, 0, 1]
        .map((missing, component) => given[component] ?? missing)
        .slice(0, components);
      const words = isFloat ? floats : integers;
      for (const slot of slots) {
        const attribute = 1 + order.indexOf(slot);
        words.set(value, index * stride + 4 * attribute + firstComponent);
      }
    }
  });
  return new Uint8Array(floats.buffer);
}
