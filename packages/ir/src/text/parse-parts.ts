/** The parts of a line of text IR that need no context: types, shapes, constants and attributes. */
import { highWord, lowWord } from "@wavesmith/numerics";
import { MAX_NESTING } from "../errors.ts";
import { ATTRIBUTE_INFO } from "../generated/attribute-info.ts";
import { Attribute, Dim } from "../generated/enums.ts";
import type { Instr } from "../instr.ts";
import type { BaseType } from "../op-info.ts";
import type { Shader } from "../shader.ts";
import { arrayType, numericType, structType, type StructMember, type Type } from "../types.ts";
import type { Shape } from "./shape.ts";
import type { LineTokens } from "./tokens.ts";

const BASE_TYPES: Readonly<Record<string, BaseType>> = { b: "bool", i: "int", u: "uint", f: "float" };
const INTEGER = /^-?(\d+|0x[\da-f]+)$/i;
const FLOAT = /^-?\d+(\.\d*)?(e[-+]?\d+)?$/;

export function parseType(tokens: LineTokens, depth = 0): Type {
  if (depth > MAX_NESTING) tokens.fail(`types nest deeper than the limit of ${MAX_NESTING}`, "limit");
  if (tokens.accept("[")) {
    const length = /^\d/.test(tokens.peek()) ? tokens.count() : undefined;
    const stride = tokens.accept("stride") ? tokens.count() : undefined;
    tokens.expect("]");
    return arrayType(parseType(tokens, depth + 1), length, stride);
  }
  if (tokens.accept("{")) {
    const members: StructMember[] = [];
    while (!tokens.accept("}")) {
      if (members.length > 0) tokens.expect(",");
      members.push({
        type: parseType(tokens, depth + 1),
        offset: tokens.accept("at") ? tokens.count() : undefined,
      });
    }
    return structType(members);
  }
  for (const kind of ["sampler", "counter"] as const) if (tokens.accept(kind)) return { kind };
  for (const kind of ["image", "texture", "combined"] as const) {
    if (!tokens.accept(kind)) continue;
    tokens.expect("(");
    const dim = tokens.member("an image shape", Dim);
    const type = {
      kind,
      dim,
      arrayed: tokens.accept("arrayed"),
      multisampled: tokens.accept("multisampled"),
    };
    tokens.expect(")");
    return type;
  }
  return parseNumericType(tokens);
}

function parseNumericType(tokens: LineTokens): Type {
  const pattern = /^(?:bool|[iu]8|[iuf](?:16|32|64))(?:x([2-4]))?$/;
  const [text, components = "1"] = tokens.take("a type", (token) => pattern.exec(token) ?? undefined);
  let stride: number | undefined;
  if (tokens.accept("(")) {
    tokens.expect("stride");
    stride = tokens.count();
    tokens.expect(")");
  }
  return numericType(BASE_TYPES[text[0]], parseInt(text.slice(1)) || 1, Number(components), stride);
}

/** An optional `:BITS` or `:BITSxCOUNT`. */
export function parseShape(tokens: LineTokens): Shape | undefined {
  if (!tokens.accept(":")) return undefined;
  const pattern = /^(1|8|16|32|64)(?:x([2-9]|1[0-6]))?$/;
  const [, bits, components = "1"] = tokens.take(
    "a shape such as 16 or 32x4",
    (token) => pattern.exec(token) ?? undefined,
  );
  return { bits: Number(bits), components: Number(components) };
}

/** A constant or an undef. */
export function parseLiteral(tokens: LineTokens, shader: Shader): Instr {
  if (tokens.accept("true")) return shader.constant(1, 1);
  if (tokens.accept("false")) return shader.constant(1, 0);
  const text = tokens.take("a value", (token) => {
    return token === "undef" || INTEGER.test(token) || FLOAT.test(token) ? token : undefined;
  });
  const { bits, components } = parseShape(tokens) ?? { bits: 32, components: 1 };
  if (text === "undef") return shader.undef(bits, components);
  if (components > 1) tokens.fail("a constant is a scalar; make a vector with vec");
  if (!INTEGER.test(text)) {
    return bits >= 16 ? shader.float(Number(text), bits) : tokens.fail(`there are no ${bits}-bit floats`);
  }
  const value = text.startsWith("-") ? -BigInt(text.slice(1)) : BigInt(text);
  if (BigInt.asIntN(bits, value) !== value && BigInt.asUintN(bits, value) !== value) {
    tokens.fail(`${text} does not fit in ${bits} bits`);
  }
  return shader.constant(bits, lowWord(value), highWord(value));
}

/** `name=value`, or a bare name for a boolean. */
export function parseAttribute(tokens: LineTokens): [Attribute, number] {
  const attribute: Attribute = tokens.member("an attribute", Attribute);
  const { name, kind, members } = ATTRIBUTE_INFO[attribute];
  if (kind === "boolean") return [attribute, 1];
  tokens.expect("=");
  if (kind === "number") return [attribute, tokens.count()];
  let value = tokens.member(`a value for ${name}`, members);
  while (kind === "flags" && tokens.accept("|")) value |= tokens.member(`a value for ${name}`, members);
  return [attribute, value];
}
