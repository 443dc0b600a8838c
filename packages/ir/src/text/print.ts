import { floatHighWord, floatLowWord, u64FromWords } from "@wavesmith/numerics";
import { walk, type Block } from "../block.ts";
import type { SourcePosition } from "../errors.ts";
import { ATTRIBUTE_INFO } from "../generated/attribute-info.ts";
import { Dim, Mode, Op, Stage, type Attribute } from "../generated/enums.ts";
import type { Instr } from "../instr.ts";
import type { Attributed, Shader, Variable } from "../shader.ts";
import type { Type } from "../types.ts";
import { impliedShape, TEXT_VERSION, type Shape } from "./shape.ts";

export interface PrintOptions {
  /** Whether `line` directives keep the source positions. They do by default. */
  readonly positions?: boolean;
}

/** The text form of a shader, which `parseShader` reads back. */
export function printShader(shader: Shader, options: PrintOptions = {}): string {
  return new Printer(shader, options.positions ?? true).shader();
}

/** One instruction as `printShader` would show it. It copes with an instruction that is not valid. */
export function describeInstr(shader: Shader, instr: Instr): string {
  return new Printer(shader, false).instr(instr, true);
}

export function printType(type: Type): string {
  switch (type.kind) {
    case "numeric": {
      const scalar = type.base === "bool" ? "bool" : `${type.base[0]}${type.bits}`;
      const vector = type.components > 1 ? `${scalar}x${type.components}` : scalar;
      return type.stride === undefined ? vector : `${vector}(stride ${type.stride})`;
    }
    case "array": {
      const parts = [type.length, type.stride === undefined ? undefined : `stride ${type.stride}`];
      return `[${parts.filter((part) => part !== undefined).join(" ")}]${printType(type.element)}`;
    }
    case "struct": {
      const members = type.members.map(
        ({ type, offset }) => printType(type) + (offset === undefined ? "" : ` at ${offset}`),
      );
      return `{${members.join(", ")}}`;
    }
    case "sampler":
    case "counter":
      return type.kind;
    default:
      return `${type.kind}(${Dim[type.dim]}${type.arrayed ? " arrayed" : ""}${type.multisampled ? " multisampled" : ""})`;
  }
}

class Printer {
  private readonly subject: Shader;
  private readonly withPositions: boolean;
  private readonly lines: string[] = [];
  private readonly valueNumbers = new Map<Instr, number>();
  private readonly breakOrder = new Map<Instr, number>();
  private readonly variableNames = new Map<Variable, string>();
  private position: SourcePosition | undefined;

  constructor(shader: Shader, withPositions: boolean) {
    this.subject = shader;
    this.withPositions = withPositions;
    walk(shader.body, (instr) => {
      if (instr.bits > 0) this.valueNumbers.set(instr, this.valueNumbers.size);
      if (instr.op === Op.break) this.breakOrder.set(instr, this.breakOrder.size);
    });
    const taken = new Set<string>();
    for (const variable of shader.variables) {
      const stem = variable.name.replace(/[^\w.]/g, "_") || "unnamed";
      let name = stem;
      for (let suffix = taken.size; taken.has(name); suffix++) name = `${stem}.${suffix}`;
      taken.add(name);
      this.variableNames.set(variable, `@${name}`);
    }
  }

  shader(): string {
    const { stage, name, workgroupSize, variables, body } = this.subject;
    const workgroup = workgroupSize.some((size) => size !== 1) ? ` workgroup=${workgroupSize.join(",")}` : "";
    this.lines.push(`version ${TEXT_VERSION}`);
    this.lines.push(
      `shader ${Stage[stage]} ${JSON.stringify(name)}${workgroup}${printAttributesOf(this.subject)}`,
    );
    for (const variable of variables) {
      const declaration = `${Mode[variable.mode]} ${printType(variable.type)}${printAttributesOf(variable)}`;
      this.lines.push(`var ${this.variableNames.get(variable)} ${declaration}`);
    }
    this.lines.push("");
    this.block(body, "");
    return `${this.lines.join("\n")}\n`;
  }

  instr(instr: Instr, alwaysShape: boolean, sources: readonly Instr[] = instr.sources): string {
    const { info } = instr;
    const implied = alwaysShape ? undefined : impliedShape(instr.op, sources);
    const hasShape =
      instr.bits > 0 && (implied?.bits !== instr.bits || implied.components !== instr.components);
    const operands = sources.flatMap((source, position) => {
      if (source.op === Op.absent) return [];
      const wanted = info.sources[position];
      const isFloat = wanted?.base
        ? wanted.base === "float"
        : info.kind !== "deref" && looksLikeFloat(source);
      return `${wanted?.optional ? `${wanted.name}: ` : ""}${this.value(source, isFloat)}`;
    });
    if (instr.variable) operands.unshift(this.variableNames.get(instr.variable) ?? "@?");
    if (instr.type) operands.unshift(printType(instr.type));

    const attributes = info.attributes.map((attribute, slot) => {
      const value = instr.attributes[slot];
      const isShown = value !== 0 || info.kind !== "intrinsic" || ATTRIBUTE_INFO[attribute].kind === "enum";
      return isShown ? printAttribute(attribute, value) : "";
    });
    return [
      instr.bits > 0 ? `${this.value(instr, false)} = ` : "",
      hasShape ? `${info.name}:${printShape(instr)}` : info.name,
      operands.length > 0 ? ` ${operands.join(", ")}` : "",
      ...attributes,
      instr.exact ? " exact" : "",
    ].join("");
  }

  private block(block: Block, indent: string): void {
    let sourceOrder: number[] | undefined;
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.op !== Op.phi) sourceOrder = instr.op === Op.loop ? this.breaksInTextOrder(instr) : undefined;
      const { sources } = instr;
      const ordered = instr.op === Op.phi ? sourceOrder?.map((position) => sources[position]) : undefined;
      this.directive(instr.position, indent);
      this.lines.push(`${indent}${this.instr(instr, false, ordered)}${instr.bodies.length > 0 ? " {" : ""}`);
      if (instr.bodies.length === 0) continue;
      this.block(instr.bodies[0], `${indent}  `);
      if (instr.bodies[1]?.first) {
        this.lines.push(`${indent}} else {`);
        this.block(instr.bodies[1], `${indent}  `);
      }
      this.lines.push(`${indent}}`);
    }
  }

  private breaksInTextOrder(loop: Instr): number[] {
    const places = loop.bodies[0].breaks.map((jump) => this.breakOrder.get(jump)!);
    return [...places.keys()].sort((left, right) => places[left] - places[right]);
  }

  private directive(position: SourcePosition | undefined, indent: string): void {
    if (!this.withPositions || printPosition(position) === printPosition(this.position)) return;
    this.position = position;
    this.lines.push(`${indent}line ${printPosition(position)}`);
  }

  private value(value: Instr, isFloat: boolean): string {
    const suffix = value.bits === 32 && value.components === 1 ? "" : `:${printShape(value)}`;
    if (value.op === Op.undef) return `undef${suffix}`;
    if (value.op !== Op.const) return `%${this.valueNumbers.get(value) ?? "?"}`;
    if (value.bits === 1) return String(value.low !== 0);
    return `${isFloat && Number.isFinite(value.floatValue) ? printFloat(value) : printInteger(value)}${suffix}`;
  }
}

function printPosition(position: SourcePosition | undefined): string {
  return position ? `${JSON.stringify(position.file)} ${position.line} ${position.column}` : "none";
}

function printShape({ bits, components }: Shape): string {
  return components === 1 ? String(bits) : `${bits}x${components}`;
}

/** Where an op does not say how it reads a constant, a short decimal of moderate size is probably meant. */
function looksLikeFloat(value: Instr): boolean {
  if (!value.isConstant || value.bits < 32) return false;
  const magnitude = Math.abs(value.floatValue);
  return magnitude > 1e-4 && magnitude < 1e6 && printFloat(value).length < 9;
}

/** The shortest decimal that reads back as the same bits. */
function printFloat({ floatValue, bits, low, high }: Instr): string {
  if (Object.is(floatValue, -0)) return "-0.0";
  for (let digits = 1; ; digits++) {
    const rounded = Number(floatValue.toPrecision(digits));
    if (floatLowWord(rounded, bits) !== low || floatHighWord(rounded, bits) !== high) continue;
    return /[.e]/.test(String(rounded)) ? String(rounded) : `${rounded}.0`;
  }
}

function printInteger({ signedValue, low, high }: Instr): string {
  return Math.abs(signedValue) < 1e6 ? String(signedValue) : `0x${u64FromWords(low, high).toString(16)}`;
}

function printAttributesOf({ attributes }: Attributed): string {
  const sorted = [...attributes].sort(([left], [right]) => left - right);
  return sorted.map(([attribute, value]) => printAttribute(attribute, value)).join("");
}

function printAttribute(attribute: Attribute, value: number): string {
  const { name, kind, members } = ATTRIBUTE_INFO[attribute];
  if (kind === "boolean") return value ? ` ${name}` : "";
  if (kind === "number") return ` ${name}=${value}`;
  if (kind === "enum" || value === 0) return ` ${name}=${members[value]}`;
  const flags: (string | number)[] = [];
  for (let flag = 1; flag <= value; flag *= 2) if (value & flag) flags.push(members[flag]);
  return ` ${name}=${flags.join("|")}`;
}
