/** The three ways to name a descriptor: a deref, a handle and an index. */
import {
  Access,
  Attribute,
  derefPath,
  derefType,
  holdsDescriptors,
  Mode,
  withoutArrays,
  type Instr,
  type Shader,
  type Type,
  type Variable,
} from "@wavesmith/ir";
import { EmulatorError } from "../../core/error.ts";
import type { Resource } from "../../resources/bindings.ts";
import type { Program } from "../program.ts";
import { eachLane, type PerLane, type Step, type Wave } from "../wave.ts";

/** Finds a part of the resource that a lane uses. */
export type Descriptor = <Part extends keyof Resource>(
  part: Part,
  wave: Wave,
  lane: number,
) => NonNullable<Resource[Part]>;

export type DescriptorClass = "ubo" | "ssbo" | "image" | "texture" | "sampler";

/** A handle holds its variable's place in the shader, from 1, above the element. */
const ELEMENT_BITS = 18;
const LAST_ELEMENT = 2 ** ELEMENT_BITS - 1;

export function resourceIndexStep(instr: Instr, program: Program): Step {
  const result = program.register(instr);
  const element = program.register(instr.sources[0]);
  const place = program.shader.variables.indexOf(instr.variable!) + 1;
  if (place >= 2 ** (32 - ELEMENT_BITS))
    throw new EmulatorError("limit", "the shader has too many variables");
  return eachLane(({ words }, lane) => {
    result.write(words, lane, 0, (place << ELEMENT_BITS) | Math.min(element.low(words, lane), LAST_ELEMENT));
  });
}

/** The descriptor that a deref or a handle names. A small number that is no handle counts as an index. */
export function descriptorOf(source: Instr, kind: DescriptorClass, program: Program): Descriptor {
  if (source.info.kind === "deref") return descriptorAtDeref(source, program);
  const register = program.register(source);
  const byIndex = descriptorAtIndex(({ words }, lane) => register.low(words, lane), kind, program.shader);
  return (part, wave, lane) => {
    const handle = register.low(wave.words, lane);
    const variable = program.shader.variables[(handle >>> ELEMENT_BITS) - 1];
    return variable
      ? wave.environment.descriptor(part, variable, handle & LAST_ELEMENT)
      : byIndex(part, wave, lane);
  };
}

/** Infinite for a runtime-sized array. */
export function descriptorCount(type: Type): number {
  return holdsDescriptors(type) ? (type.length ?? Infinity) * descriptorCount(type.element) : 1;
}

/** What each descriptor of a variable refers to. */
export function describedType(type: Type): Type {
  return holdsDescriptors(type) ? describedType(type.element) : type;
}

/** The root of a path, and its steps through arrays of descriptors. */
export function descriptorPath(deref: Instr): Instr[] {
  const path = derefPath(deref);
  const last = path.findIndex((step) => !holdsDescriptors(derefType(step)));
  return last < 0 ? path : path.slice(0, last + 1);
}

export function descriptorAtDeref(deref: Instr, program: Program): Descriptor {
  const [{ variable }, ...steps] = descriptorPath(deref);
  if (!variable)
    throw new EmulatorError("unsupported", "the interpreter cannot find a descriptor through a cast");
  const indices = steps.map((step) => program.register(step.sources[1]));
  const strides = steps.map((step) => descriptorCount(derefType(step)));
  return (part, wave, lane) => {
    let element = 0;
    for (let i = 0; i < indices.length; i++) element += indices[i].signed(wave.words, lane) * strides[i];
    return wave.environment.descriptor(part, variable, Math.min(element >>> 0, LAST_ELEMENT));
  };
}

/** Each class is numbered from 0 in the order of declaration, with a number for each element of an array. */
export function descriptorAtIndex(index: PerLane<number>, kind: DescriptorClass, shader: Shader): Descriptor {
  const variables = shader.variables.filter((variable) => belongsTo(variable, kind));
  return (part, wave, lane) => {
    let element = index(wave, lane);
    for (const variable of variables) {
      const length = descriptorCount(variable.type);
      if (element < length) return wave.environment.descriptor(part, variable, element);
      element -= length;
    }
    throw new EmulatorError("bad-binding", `the shader declares no ${kind} number ${index(wave, lane)}`);
  };
}

/** A read-only image is numbered with the textures. */
function belongsTo(variable: Variable, kind: DescriptorClass): boolean {
  if (kind === "ubo" || kind === "ssbo") return variable.mode === Mode[kind];
  const declared = withoutArrays(variable.type).kind;
  if (declared === "combined") return kind !== "image";
  if (declared !== "image") return kind === declared;
  return kind === (variable.get(Attribute.access) & Access.non_writeable ? "texture" : "image");
}
