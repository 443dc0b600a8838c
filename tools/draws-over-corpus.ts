/** Draws with each vertex and fragment module of a folder on seeded resources, on R600 chips and on the interpreter. */
import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { compile, CompileError, readShader, type R600Target } from "@wavesmith/compiler";
import {
  Bindings,
  BufferView,
  EmulatorError,
  Image,
  ImageView,
  IrGraphicsEngine,
  Memory,
} from "@wavesmith/emulator";
import type { GraphicsEngine, Resource } from "@wavesmith/emulator";
import { R600GraphicsEngine } from "@wavesmith/emulator/r600";
import {
  Attribute,
  Builder,
  BuiltInOutput,
  DataType,
  flatLength,
  Interpolation,
  Mode,
  numericType,
  Op,
  Shader,
  Stage,
  withoutArrays,
} from "@wavesmith/ir";
import type { Instr, Variable } from "@wavesmith/ir";
import { texelFormats } from "@wavesmith/numerics";
import { Command } from "commander";
import { seededResource } from "../packages/emulator/src/ir/observe/seeded-resources.ts";
import { SeededValues } from "../packages/emulator/src/ir/observe/seeded-values.ts";
import { LATITUDES, type Rewrite } from "./support/latitudes.ts";
import { R600_CLASSES } from "./support/targets.ts";
import { findFiles } from "./support/workspace.ts";

const SIDE = 4;
const COLOUR_TARGETS = 8;
/** The attribute that holds true positions, and the varying that takes those which a vertex shader computes. */
const SPARE_SLOT = 24;
const ELEMENTS_OF_RUNTIME_ARRAY = 16;
const TOLERANCE = 2e-3;
const VEC4 = numericType("float", 32, 4);
const FLOATS = texelFormats().get("R32G32B32A32_SFLOAT")!;

const TRIANGLE = [-1, -1, 0.25, 1, -2, 5, 1, 2, 4, -1.5, 0.5, 1.5];
const POINTS = Array.from({ length: SIDE * SIDE }, (_, pixel) =>
  [pixel % SIDE, Math.floor(pixel / SIDE)].map((at) => (2 * at + 1) / SIDE - 1).concat(0, 1),
).flat();

/** The module, and a made-up shader of the other stage that feeds it or shows what it gives. */
interface Pair {
  readonly vertex: Shader;
  readonly fragment: Shader;
  readonly subject: Shader;
}

function variablesOf(shader: Shader, mode: Mode): Variable[] {
  return shader.variables.filter(
    (variable) => variable.mode === mode && variable.get(Attribute.built_in) === BuiltInOutput.none,
  );
}

function slotsOf(variable: Variable): number[] {
  return Array.from(
    { length: flatLength(variable.type) ?? 1 },
    (_, element) => variable.get(Attribute.slot) + element,
  );
}

function declare(
  builder: Builder,
  mode: Mode,
  attributes: { slot?: number; builtIn?: BuiltInOutput; isFlat?: boolean },
  type = VEC4,
): Instr {
  const variable = builder.shader.addVariable(`added${builder.shader.variables.length}`, mode, type);
  variable.set(Attribute.slot, attributes.slot ?? 0);
  variable.set(Attribute.built_in, attributes.builtIn ?? BuiltInOutput.none);
  variable.set(Attribute.interpolation, attributes.isFlat ? Interpolation.flat : Interpolation.smooth);
  return builder.derefVar(variable);
}

function copy(builder: Builder, from: Instr, to: Instr, components = 4): void {
  builder.storeDeref(builder.loadDeref(32, components, from), to);
}

function passPosition(builder: Builder): void {
  copy(
    builder,
    declare(builder, Mode.input, { slot: SPARE_SLOT }),
    declare(builder, Mode.output, { builtIn: BuiltInOutput.position }),
  );
}

/** An output that some path leaves unwritten could otherwise hold anything. */
function clearOutputs(shader: Shader): void {
  const builder = new Builder(shader, { raw: true }).moveToStart(shader.body);
  for (const variable of variablesOf(shader, Mode.output)) {
    const { type } = variable;
    if (type.kind !== "numeric") continue;
    const zeros = Array.from({ length: type.components }, () => builder.int(0, type.bits));
    builder.storeDeref(builder.vec(zeros), builder.derefVar(variable));
  }
}

function pairForFragment(fragment: Shader): Pair {
  const builder = new Builder(new Shader(Stage.vertex), { raw: true });
  passPosition(builder);
  for (const slot of new Set(variablesOf(fragment, Mode.input).flatMap(slotsOf)))
    copy(builder, declare(builder, Mode.input, { slot }), declare(builder, Mode.output, { slot }));
  return { vertex: builder.shader, fragment, subject: fragment };
}

/** Each vertex becomes a point of its own, whose colours are its position and its first varyings. */
function pairForVertex(vertex: Shader): Pair {
  const position = vertex.variables.find(
    (variable) => variable.get(Attribute.built_in) === BuiltInOutput.position,
  );
  position?.set(Attribute.built_in, BuiltInOutput.none);
  position?.set(Attribute.slot, SPARE_SLOT);
  const shown = variablesOf(vertex, Mode.output).sort(
    (a, b) => b.get(Attribute.slot) - a.get(Attribute.slot),
  );
  passPosition(new Builder(vertex, { raw: true }).moveToStart(vertex.body));
  const builder = new Builder(new Shader(Stage.fragment), { raw: true });
  shown.slice(0, COLOUR_TARGETS).forEach((variable, target) => {
    const element = withoutArrays(variable.type);
    if (element.kind !== "numeric") return;
    const type = numericType("float", 32, element.components);
    const input = declare(builder, Mode.input, { slot: variable.get(Attribute.slot), isFlat: true }, type);
    copy(builder, input, declare(builder, Mode.output, { slot: target }, type), type.components);
  });
  return { vertex, fragment: builder.shader, subject: vertex };
}

/** Gives the colour targets, as floats. */
function draw(engine: GraphicsEngine, { subject }: Pair, seed: number): Float32Array[] {
  const memory = new Memory();
  const bindings = new Bindings();
  let pushConstants: Uint8Array | undefined;
  for (const variable of subject.variables) {
    const resource = (element: number): Resource =>
      seededResource(variable, new SeededValues(seed, `${variable.name}[${element}]`), memory);
    if (variable.mode === Mode.push_constant) pushConstants = resource(0).buffer!.buffer.bytes;
    if (!(variable.mode & (Mode.ubo | Mode.ssbo | Mode.uniform | Mode.image))) continue;
    const place = [variable.get(Attribute.set), variable.get(Attribute.binding)] as const;
    // In HLSL a texture and a sampler often share a binding.
    const elements = Array.from(
      { length: flatLength(variable.type) ?? ELEMENTS_OF_RUNTIME_ARRAY },
      (_, element) => {
        const [earlier = {}, own] = [bindings.elements(...place).at(element), resource(element)];
        return { ...earlier, ...own, sampler: own.sampler ?? earlier.sampler };
      },
    );
    bindings.bind(...place, ...elements);
  }

  const positions =
    subject.stage === Stage.vertex || subject.mayContain(Op.load_point_coord) ? POINTS : TRIANGLE;
  const vertexInputs = Array.from({ length: SPARE_SLOT + 1 }, (_, location) => {
    const input = variablesOf(subject, Mode.input).find((variable) => slotsOf(variable).includes(location));
    const element = input && withoutArrays(input.type);
    const isFloat = element?.kind !== "numeric" || element.base === "float";
    const values = new SeededValues(seed, `attribute ${location}`);
    // Floats change little between vertices, so that samples do not all reach the smallest level.
    const float = (at: number): number =>
      0.37 * values.number(DataType.float, at % 4) + values.number(DataType.float, 4 + at) / 101;
    const numbers =
      location === SPARE_SLOT
        ? positions
        : positions.map((_, at) => (isFloat ? float(at) : values.number(DataType.uint, at)));
    const buffer = memory.allocate(4 * numbers.length);
    buffer.bytes.set(new Uint8Array((isFloat ? Float32Array : Uint32Array).from(numbers).buffer));
    return { location, buffer: new BufferView(buffer), format: FLOATS };
  });
  const colors = Array.from({ length: COLOUR_TARGETS }, (_, location) => ({
    location,
    view: new ImageView(new Image(memory, { type: "2d", format: FLOATS, width: SIDE, height: SIDE })),
  }));
  engine.draw({
    memory,
    bindings,
    pushConstants,
    vertexInputs,
    topology: positions === POINTS ? "point_list" : "triangle_list",
    count: positions.length / 4,
    framebuffer: { width: SIDE, height: SIDE, colors },
    stepLimit: 100_000,
  });
  return colors.map(({ view }) => new Float32Array(view.image.buffer.bytes.buffer));
}

/** Where the interpreter's number is not finite, the shader has left the domain of some function. */
function difference(wanted: readonly Float32Array[], found: readonly Float32Array[]): string | undefined {
  for (const [target, numbers] of wanted.entries()) {
    const scale = Math.max(1, ...numbers.filter(Number.isFinite).map(Math.abs));
    const at = numbers.findIndex(
      (value, index) =>
        Number.isFinite(value) && !(Math.abs(found[target][index] - value) <= TOLERANCE * scale),
    );
    if (at >= 0)
      return `number ${at} of target ${target} is ${found[target][at]}, but ${numbers[at]} on the interpreter`;
  }
  return undefined;
}

/** What a chip draws otherwise than the interpreter. */
function problemOn(target: R600Target, pair: Pair, wanted: readonly Float32Array[]): string | undefined {
  const [vertex, fragment] = [pair.vertex, pair.fragment].map((shader) => compile(shader, { target }).binary);
  try {
    return difference(wanted, draw(new R600GraphicsEngine(vertex, fragment), pair, seed));
  } catch (error) {
    return String(error);
  }
}

function pairFrom(file: string, rewrite?: Rewrite): Pair {
  const shader = readShader(readFileSync(file), { raw: true });
  clearOutputs(shader);
  rewrite?.(shader);
  return shader.stage === Stage.vertex ? pairForVertex(shader) : pairForFragment(shader);
}

function interpret(pair: Pair): Float32Array[] {
  return draw(new IrGraphicsEngine(pair.vertex, pair.fragment), pair, seed);
}

/** Says how the draw went, and prints a difference that no latitude explains. */
function outcomeOn(target: R600Target, file: string, pair: Pair, wanted: readonly Float32Array[]): string {
  const problem = problemOn(target, pair, wanted);
  if (problem === undefined) return "agree";
  for (const [cause, rewrite] of Object.entries(LATITUDES)) {
    const pinned = pairFrom(file, rewrite);
    if (problemOn(target, pinned, interpret(pinned)) === undefined) return `agree but for ${cause}`;
  }
  console.log(`${relative(folder, file)} on ${target}: ${problem}`);
  return "differ";
}

const program = new Command("draws-over-corpus")
  .argument("<folder>", "holds NAME.vert.spv and NAME.frag.spv")
  .option("-t, --target <names>", "chips of the R600 family, with commas between", R600_CLASSES.join())
  .option("--filter <pattern>", "only modules whose path matches", "")
  .option("--seed <number>", "chooses the resources' contents", "0")
  .parse();
const flags = program.opts<{ target: string; filter: string; seed: string }>();
const folder = resolve(program.args[0]);
const seed = Number(flags.seed);
const targets = flags.target.split(",") as R600Target[];
const filter = new RegExp(flags.filter);
const counts = new Map<string, number>();
const count = (outcome: string, times = 1): unknown =>
  counts.set(outcome, (counts.get(outcome) ?? 0) + times);

for (const file of findFiles(folder, /\.(vert|frag)\.spv$/).filter((path) => filter.test(path))) {
  let pair: Pair;
  let wanted: Float32Array[];
  try {
    pair = pairFrom(file);
    wanted = interpret(pair);
  } catch (error) {
    if (!(error instanceof CompileError || error instanceof EmulatorError)) throw error;
    console.error(`${relative(folder, file)} is not drawn: ${error.message}`);
    count("not drawn by the interpreter", targets.length);
    continue;
  }
  for (const target of targets) {
    try {
      count(outcomeOn(target, file, pair, wanted));
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      count("refused");
    }
  }
}
console.log([...counts].map(([outcome, times]) => `${times} ${outcome}`).join(", "));
process.exitCode = counts.has("differ") || !counts.has("agree") ? 1 : 0;
