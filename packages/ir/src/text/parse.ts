import { validateShader, ValidationError } from "../analysis/validate.ts";
import { pathFault } from "../analysis/validate-memory.ts";
import { legacyAtomics, type UnifiedAtomic } from "../atomics.ts";
import { Builder } from "../build/builder.ts";
import { CompileError, MAX_INSTRUCTIONS, MAX_NESTING, type SourcePosition } from "../errors.ts";
import { Attribute, ImageFormat, Mode, Op, Stage } from "../generated/enums.ts";
import type { Instr } from "../instr.ts";
import { copyList } from "../list.ts";
import { findOp, opInfo } from "../ops.ts";
import { Shader, type Attributed, type Variable } from "../shader.ts";
import { parseAttribute, parseLiteral, parseShape, parseType } from "./parse-parts.ts";
import { impliedShape, TEXT_VERSION } from "./shape.ts";
import { LineTokens } from "./tokens.ts";

/** Reads and validates the text form. `file` is for messages. */
export function parseShader(text: string, file = "<text>"): Shader {
  checkLength(text, file);
  const lines = linesOf(text, file);
  const first = lines.next().value;
  if (!first)
    throw new CompileError("invalid", "there is no shader in the text", { file, line: 1, column: 1 });
  const header = acceptVersion(first) ? (lines.next().value ?? first) : first;
  return new Parser(parseHeader(header)).parse(lines);
}

/** Counts the lines that hold an instruction, since parsing as many as the limit allows takes many seconds. */
function checkLength(text: string, file: string): void {
  const instruction = /^[^\S\r\n]*(?!(?:version|shader|var|line)\b)[%\w]/gm;
  for (let count = 0; instruction.test(text); count++) {
    if (count < MAX_INSTRUCTIONS) continue;
    const message = `the shader has more than the limit of ${MAX_INSTRUCTIONS} instructions`;
    throw new CompileError("limit", message, { file, line: 0, column: 0 });
  }
}

/** The lines that are not blank. Each is split into tokens only when it is reached. */
function* linesOf(text: string, file: string): Generator<LineTokens, undefined> {
  let number = 0;
  for (const [, line] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const tokens = new LineTokens(file, ++number, line);
    if (tokens.peek() !== "") yield tokens;
  }
  return undefined;
}

function acceptVersion(tokens: LineTokens): boolean {
  if (!tokens.accept("version")) return false;
  const version = tokens.count();
  if (version > TEXT_VERSION)
    tokens.fail(`text IR version ${version} is newer than this release reads`, "unsupported");
  tokens.expect("");
  return true;
}

function parseHeader(tokens: LineTokens): Shader {
  tokens.expect("shader");
  const stage = tokens.member("a stage", Stage);
  const shader = new Shader(stage, tokens.peek().startsWith('"') ? tokens.string() : undefined);
  if (tokens.accept("workgroup")) {
    tokens.expect("=");
    for (let axis = 0; axis === 0 || (axis < 3 && tokens.accept(",")); axis++) {
      shader.workgroupSize[axis] = tokens.count() || tokens.fail("a workgroup cannot be empty");
    }
  }
  parseAttributesOf(shader, tokens);
  return shader;
}

function parseAttributesOf(owner: Attributed, tokens: LineTokens): void {
  while (tokens.peek() !== "") owner.attributes.set(...parseAttribute(tokens));
}

/** A phi's source that is defined further down. */
interface ForwardReference {
  readonly name: string;
  readonly place: SourcePosition;
  readonly position: number;
}

class Parser {
  private readonly shader: Shader;
  private readonly builder: Builder;
  private readonly values = new Map<string, Instr>();
  private readonly variables = new Map<string, Variable>();
  private readonly places = new Map<Instr, SourcePosition>();
  private readonly forwardReferences = new Map<Instr, ForwardReference[]>();
  private readonly legacyAtomics = legacyAtomics();
  private depth = 0;

  constructor(shader: Shader) {
    this.shader = shader;
    this.builder = new Builder(shader, { raw: true });
  }

  parse(lines: Iterable<LineTokens>): Shader {
    for (const tokens of lines) {
      this.line(tokens);
      tokens.expect("");
    }
    const unclosed = this.builder.block.owner;
    if (unclosed)
      throw new CompileError(
        "invalid",
        `this ${unclosed.info.name} is never closed`,
        this.places.get(unclosed),
      );
    this.resolveForwardReferences();
    try {
      validateShader(this.shader);
    } catch (error) {
      if (!(error instanceof ValidationError)) throw error;
      throw new CompileError(
        "invalid",
        `${error.instr.info.name}: ${error.fault}`,
        this.places.get(error.instr),
      );
    }
    return this.shader;
  }

  private line(tokens: LineTokens): void {
    if (tokens.accept("var")) this.variable(tokens);
    else if (tokens.accept("line")) this.builder.position = parsePosition(tokens);
    else if (tokens.peek() === "}") this.close(tokens);
    else {
      const place = tokens.position;
      this.places.set(this.statement(tokens), place);
    }
  }

  private variable(tokens: LineTokens): void {
    if (this.variables.has(tokens.peek())) tokens.fail(`${tokens.peek()} is declared twice`);
    const name = tokens.take("a name such as @data", (token) => (/^@./.test(token) ? token : undefined));
    if (tokens.peek() === "none") tokens.failExpecting("a mode");
    const variable = this.shader.addVariable(name.slice(1), tokens.member("a mode", Mode), parseType(tokens));
    parseAttributesOf(variable, tokens);
    this.variables.set(name, variable);
  }

  private close(tokens: LineTokens): void {
    const { block } = this.builder;
    const construct = block.owner ?? tokens.fail("there is no if or loop to close");
    tokens.expect("}");
    if (construct.op === Op.if && block === construct.bodies[0] && tokens.accept("else")) {
      tokens.expect("{");
      this.builder.beginElse(construct);
    } else {
      this.builder.end(construct);
      this.depth--;
    }
  }

  private statement(tokens: LineTokens): Instr {
    if (tokens.peek() === "if" || tokens.peek() === "loop") {
      if (++this.depth > MAX_NESTING)
        tokens.fail(`control flow nests deeper than the limit of ${MAX_NESTING}`, "limit");
      if (tokens.accept("loop")) {
        tokens.expect("{");
        return this.builder.beginLoop();
      }
      tokens.expect("if");
      const construct = this.builder.beginIf(this.value(tokens));
      tokens.expect("{");
      return construct;
    }
    if (tokens.peek() === "break") {
      if (!this.builder.block.innermostLoop()) tokens.fail("a break must be in a loop");
      tokens.expect("break");
      return this.builder.break();
    }
    if (!tokens.peek().startsWith("%")) return this.instruction(tokens);

    const name = tokens.peek();
    if (this.values.has(name)) tokens.fail(`${name} is defined twice`);
    tokens.expect(name);
    tokens.expect("=");
    const instr = this.instruction(tokens);
    if (instr.bits === 0) tokens.fail(`${instr.info.name} has no result`);
    this.values.set(name, instr);
    return instr;
  }

  private instruction(tokens: LineTokens): Instr {
    const name = tokens.peek();
    const legacy = this.legacyAtomics.get(name) ?? this.signlessImageAtomic(name, "u");
    const op = legacy?.op ?? findOp(name) ?? tokens.fail(`there is no op "${name}"`);
    const info = opInfo(op);
    if (op === Op.if || op === Op.loop || op === Op.break) tokens.fail(`${name} has no result`);
    tokens.expect(name);
    const written = parseShape(tokens);

    const variable =
      info.names === "variable"
        ? tokens.take("a declared variable", (token) => this.variables.get(token))
        : undefined;
    const type = info.names === "type" ? parseType(tokens) : undefined;
    if (info.names) tokens.accept(",");
    const forward: ForwardReference[] = [];
    const sources =
      op === Op.phi || op === Op.vec ? this.sourceList(tokens, op, forward) : this.sources(tokens, op);
    const { bits, components } = written ?? impliedShape(op, sources);

    const attributes = copyList<number>(info.attributes).fill(0);
    const instr = this.builder.insert(op, bits, components, copyList(sources), attributes);
    instr.variable = variable;
    instr.type = type;
    this.attributes(tokens, instr, legacy && name);
    if (info.kind === "deref") checkStep(tokens, instr);
    if (forward.length > 0) this.forwardReferences.set(instr, forward);
    if (legacy) {
      const isSigned = /\di$/.test(ImageFormat[instr.get(Attribute.format)]);
      instr.set(Attribute.atomic_op, ((isSigned && this.signlessImageAtomic(name, "i")) || legacy).atomicOp);
    }
    return instr;
  }

  /** The oldest image minimum and maximum have no sign in their names, and take it from the format. */
  private signlessImageAtomic(name: string, sign: "i" | "u"): UnifiedAtomic | undefined {
    const signed = name.replace(/_(min|max)$/, `_${sign}$1`);
    const atomic = signed === name ? undefined : this.legacyAtomics.get(signed);
    return atomic && opInfo(atomic.op).imageForm ? atomic : undefined;
  }

  private sourceList(tokens: LineTokens, op: Op, forward: ForwardReference[]): Instr[] {
    const sources: Instr[] = [];
    while (sources.length === 0 ? tokens.peek() !== "" : tokens.accept(",")) {
      const name = tokens.peek();
      if (op === Op.phi && name.startsWith("%") && !this.values.has(name)) {
        forward.push({ name, place: tokens.position, position: sources.length });
        tokens.expect(name);
        sources.push(this.shader.undef(32));
      } else sources.push(this.value(tokens));
    }
    return sources;
  }

  /** The required sources in order, then the optional ones as `name: value`. */
  private sources(tokens: LineTokens, op: Op): Instr[] {
    const wanted = opInfo(op).sources;
    let count = 0;
    const sources = wanted.map(({ optional }) => {
      if (optional) return this.shader.absent;
      if (count++ > 0) tokens.expect(",");
      return this.value(tokens);
    });
    while (count++ > 0 ? tokens.accept(",") : tokens.peek(1) === ":") {
      const position = wanted.findIndex(({ name, optional }) => optional && name === tokens.peek());
      if (position < 0) tokens.fail(`${opInfo(op).name} takes no further source "${tokens.peek()}"`);
      tokens.expect(wanted[position].name);
      tokens.expect(":");
      sources[position] = this.value(tokens);
    }
    return sources;
  }

  /** An older atomic's name already says what its op is. */
  private attributes(tokens: LineTokens, instr: Instr, legacyName: string | undefined): void {
    while (tokens.peek() !== "") {
      if (tokens.accept("exact")) {
        instr.exact = true;
        continue;
      }
      const slot = instr.info.attributes.findIndex((attribute) => Attribute[attribute] === tokens.peek());
      if (slot < 0 || (legacyName && tokens.peek() === "atomic_op"))
        tokens.fail(`${legacyName ?? instr.info.name} has no attribute "${tokens.peek()}"`);
      instr.attributes[slot] = parseAttribute(tokens)[1];
    }
  }

  private value(tokens: LineTokens): Instr {
    const name = tokens.peek();
    if (!name.startsWith("%")) return parseLiteral(tokens, this.shader);
    const value = this.values.get(name) ?? tokens.fail(`${name} is not defined above`);
    tokens.expect(name);
    return value;
  }

  private resolveForwardReferences(): void {
    for (const [phi, references] of this.forwardReferences) {
      for (const { name, place, position } of references) {
        const value = this.values.get(name);
        if (!value) throw new CompileError("invalid", `${name} is not defined`, place);
        phi.setSource(position, value);
      }
    }
  }
}

function parsePosition(tokens: LineTokens): SourcePosition | undefined {
  return tokens.accept("none")
    ? undefined
    : { file: tokens.string(), line: tokens.count(), column: tokens.count() };
}

/** Later lines take their shapes from a path's type, so a wrong step cannot wait for the validator. */
function checkStep(tokens: LineTokens, deref: Instr): void {
  if (deref.info.names) return;
  const fault = deref.sources[0].info.kind === "deref" ? pathFault(deref) : "its parent must be a deref";
  if (fault) tokens.fail(`${deref.info.name}: ${fault}`);
}
