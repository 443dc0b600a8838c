/** Stand-ins for uniforms and push constants, guessed from their names. */
import { memberOffset, strideOf, type NumericType, type Type } from "@wavesmith/ir";
import { floatHighWord, floatLowWord } from "@wavesmith/numerics";
import type { MemberName } from "@wavesmith/spirv";
import type { DrawRequest, StandIn } from "../protocol.ts";
import { parseNumbers } from "./numbers.ts";
import type { Vector } from "./shapes.ts";

export const LIGHT: Vector = [-2, 3, 4];
/** How many elements a runtime-sized array is given. */
export const RUNTIME_LENGTH = 16;

type Guess = (request: DrawRequest) => Vector;

const TIME: Guess = ({ time }) => [time];

/** The first that fits. A single number stands for every component. */
const FLOAT_GUESSES: readonly (readonly [RegExp, Guess])[] = [
  [/(?<!delta_?)time(?!_?delta)|elapsed|seconds/i, TIME],
  [/(inv|rcp).*(size|res)|texel/i, ({ size }) => [1 / size]],
  [/resolution|(screen|viewport|frame|image|render).*(size|dim)|\bres$|width|height/i, ({ size }) => [size]],
  [/mouse/i, ({ size }) => [size / 2]],
  [/colou?r|tint|albedo|diffuse/i, () => [1]],
  [/light.*(pos|dir|vec)|light$/i, () => [...LIGHT, 1]],
  [/(cam|eye|view).*pos/i, () => [0, 0, 4, 1]],
  [/shininess|power/i, () => [32]],
  [/gamma/i, () => [2.2]],
  [/ambient|near/i, () => [0.15]],
  [/far|radius|range/i, () => [25]],
  [/rough|metal|cutoff|threshold/i, () => [0.5]],
  [/bias|offset|lod/i, () => [0]],
  [/./, () => [1]],
];

const INTEGER_GUESSES: readonly (readonly [RegExp, Guess])[] = [
  [/resolution|size|extent|width|height/i, ({ size }) => [size]],
  [/count|num|steps|samples|iterations/i, () => [4]],
  [/./, () => [0]],
];

/** Fills blocks for one frame, and keeps a list of what it put in them. */
export class UniformWriter {
  readonly standIns = new Map<string, StandIn>();
  usesTime = false;
  private readonly request: DrawRequest;
  private readonly typed: ReadonlyMap<string, string>;

  constructor(request: DrawRequest) {
    this.request = request;
    this.typed = new Map(request.uniforms);
  }

  /** The elements of an array share a name, and so a value. */
  write(view: DataView, offset: number, type: Type, path: string, names: Partial<MemberName> = {}): void {
    if (type.kind === "numeric") writeNumbers(view, offset, type, this.valueOf(path, type));
    else if (type.kind === "struct") {
      type.members.forEach((member, index) => {
        const inner = names.members?.[index];
        const name = [path, inner?.name || `_${index}`].filter(Boolean).join(".");
        this.write(view, offset + memberOffset(type, index), member.type, name, inner);
      });
    } else if (type.kind === "array") {
      const { element, length = RUNTIME_LENGTH } = type;
      const isMatrix = names.isMatrix && element.kind === "numeric";
      if (isMatrix) this.standIns.set(path, { name: path, value: "the identity matrix", isUniform: false });
      for (let index = 0; index < length; index++) {
        const at = offset + index * strideOf(type);
        if (isMatrix) writeNumbers(view, at, element, [0, 0, 0, 0].with(index, 1));
        else this.write(view, at, element, `${path}[]`, names);
      }
    }
  }

  private valueOf(name: string, { base, components }: NumericType): Vector {
    const guesses = base === "float" ? FLOAT_GUESSES : INTEGER_GUESSES;
    // The block's own name says little about a member, where a struct's says much: `lights[].position`.
    const subject = name.replace(/^\w+\./, "");
    const [, guess] = guesses.find(([pattern]) => pattern.test(subject)) ?? guesses.at(-1)!;
    const guessed = guess(this.request).slice(0, components);
    const value =
      guess === TIME ? "seconds played" : guessed.map((each) => Number(each.toPrecision(4))).join(", ");
    this.standIns.set(name, { name, value, isUniform: true });
    const typed = parseNumbers(this.typed.get(name) ?? "");
    this.usesTime ||= guess === TIME && !typed;
    return typed ?? guessed;
  }
}

function writeNumbers(view: DataView, offset: number, type: NumericType, values: Vector): void {
  const { base, bits, components } = type;
  for (let component = 0; component < components; component++) {
    const value = values[component] ?? values.at(-1)!;
    const at = offset + component * strideOf(type);
    const low = base === "float" ? floatLowWord(value, bits) : value;
    if (bits === 8) view.setUint8(at, low);
    else if (bits === 16) view.setUint16(at, low, true);
    else view.setUint32(at, low, true);
    if (bits < 64) continue;
    const high = base === "float" ? floatHighWord(value, bits) : Math.floor(value / 2 ** 32);
    view.setUint32(at + 4, high, true);
  }
}
