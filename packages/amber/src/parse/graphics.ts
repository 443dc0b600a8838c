/** The settings of a graphics pipeline. */
import type { Blend, BlendFactor, BlendOp, StencilFace, StencilOp, Viewport } from "@wavesmith/emulator";
import { texelFormats, type TexelFormat } from "@wavesmith/numerics";
import type { Buffer, GraphicsState, Script, VertexData } from "../script.ts";
import { COMPARE_OPS } from "./buffers.ts";
import { quote, type Reader } from "./reader.ts";

const DEFAULT_FACE: StencilFace = {
  compareOp: "always",
  failOp: "keep",
  passOp: "keep",
  depthFailOp: "keep",
  compareMask: 0xff,
  writeMask: 0xff,
  reference: 0,
};

export function defaultGraphics(): GraphicsState {
  return {
    size: { width: 250, height: 250 },
    viewport: undefined,
    colors: new Map(),
    resolves: [],
    depthStencil: undefined,
    vertexData: new Map(),
    indexData: undefined,
    depth: { test: false, write: false, clamp: false, compareOp: "always" },
    stencil: { test: false, front: DEFAULT_FACE, back: DEFAULT_FACE },
    blend: undefined,
  };
}

/** As in Amber, a derived pipeline names its own resolve attachments. */
export function inheritGraphics(parent: GraphicsState): GraphicsState {
  return { ...parent, colors: new Map(parent.colors), resolves: [], vertexData: new Map(parent.vertexData) };
}

/** Reads what follows `BIND BUFFER name AS`, if it makes the buffer an attachment. */
export function acceptAttachment(reader: Reader, buffer: Buffer, state: GraphicsState): boolean {
  const role = reader.acceptOneOf(["color", "depth_stencil", "resolve"]);
  if (!role) return false;
  const channels = buffer.type.format?.channels;
  const isDepthStencil = channels?.some(({ name }) => name === "D" || name === "S");
  if (isDepthStencil !== (role === "depth_stencil")) {
    reader.fail(`${buffer.name} is of ${buffer.type.name}, which cannot be a ${role} attachment`);
  }
  const attachment = { line: reader.line, buffer, level: 0 };
  if (role === "depth_stencil") {
    state.depthStencil = attachment;
  } else if (role === "resolve") {
    state.resolves.push(attachment);
  } else {
    const location = reader.countAfter("LOCATION");
    if (reader.accept("BASE_MIP_LEVEL")) attachment.level = reader.count(0, buffer.shape.levels - 1);
    state.colors.set(location, attachment);
  }
  return true;
}

/** Reads a statement, if it is a graphics setting. */
export function acceptGraphicsSetting(reader: Reader, script: Script, state: GraphicsState): boolean {
  if (reader.accept("FRAMEBUFFER_SIZE")) {
    state.size = { width: reader.count(1), height: reader.count(1) };
  } else if (reader.accept("VIEWPORT")) {
    state.viewport = parseViewport(reader);
  } else if (reader.accept("VERTEX_DATA")) {
    const buffer = reader.declared("buffer", script.buffers);
    state.vertexData.set(reader.countAfter("LOCATION"), parseVertexData(reader, buffer));
  } else if (reader.accept("INDEX_DATA")) {
    state.indexData = parseIndexData(reader, script);
  } else if (reader.accept("DEPTH")) {
    reader.untilEnd("DEPTH", () => (state.depth = { ...state.depth, ...parseDepthSetting(reader) }));
  } else if (reader.accept("STENCIL")) {
    state.stencil = parseStencil(reader, state.stencil);
  } else if (reader.accept("BLEND")) {
    state.blend = parseBlend(reader, state.blend);
  } else if (reader.accept("POLYGON_MODE")) {
    const mode = reader.oneOf(["fill", "line", "point"]);
    if (mode !== "fill") reader.unsupported(`polygons drawn as ${mode}s`);
  } else if (reader.accept("PATCH_CONTROL_POINTS")) {
    reader.unsupported("patches");
  } else {
    return false;
  }
  return true;
}

function parseViewport(reader: Reader): Viewport {
  const area = {
    x: reader.number(),
    y: reader.number(),
    width: reader.numberAfter("SIZE"),
    height: reader.number(),
  };
  const range = { minDepth: 0, maxDepth: 1 };
  while (!reader.atEnd) {
    const end = reader.lookUp({ MIN_DEPTH: "minDepth", MAX_DEPTH: "maxDepth" } as const);
    range[end] = reader.number();
  }
  const viewport = { ...area, ...range };
  return Object.values(viewport).every(Number.isFinite) ? viewport : reader.fail("a viewport must be finite");
}

function parseVertexData(reader: Reader, buffer: Buffer): VertexData {
  let rate: VertexData["rate"] = "vertex";
  let offset = 0;
  let givenFormat: TexelFormat | undefined;
  let givenStride: number | undefined;
  while (!reader.atEnd) {
    const setting = reader.oneOf(["RATE", "FORMAT", "OFFSET", "STRIDE"]);
    if (setting === "RATE") rate = reader.oneOf(["vertex", "instance"]);
    else if (setting === "FORMAT") givenFormat = parseFormat(reader);
    else if (setting === "OFFSET") offset = reader.count();
    else givenStride = reader.count(1);
  }
  const { name, type } = buffer;
  const format =
    givenFormat ?? type.vertexFormat ?? reader.fail(`${name} is of ${type.name}, so it needs a FORMAT`);
  return { buffer, rate, format, offset, stride: givenStride ?? givenFormat?.bytes ?? type.stride };
}

function parseFormat(reader: Reader): TexelFormat {
  const name = reader.word("a format");
  return texelFormats().get(name) ?? reader.fail(`there is no format named ${quote(name)}`);
}

function parseIndexData(reader: Reader, script: Script): Buffer {
  const buffer = reader.declared("buffer", script.buffers);
  const format = buffer.type.format?.name ?? "";
  if (/^R8_[US]INT$/.test(format)) reader.unsupported("8-bit indices");
  if (/^R(16|32)_[US]INT$/.test(format)) return buffer;
  return reader.fail(`indices are integers of 16 or 32 bits, not ${buffer.type.name}`);
}

function parseDepthSetting(reader: Reader): Partial<GraphicsState["depth"]> {
  switch (reader.oneOf(["TEST", "WRITE", "CLAMP", "COMPARE_OP", "BOUNDS", "BIAS"])) {
    case "TEST":
      return { test: reader.onOrOff() };
    case "WRITE":
      return { write: reader.onOrOff() };
    case "CLAMP":
      return { clamp: reader.onOrOff() };
    case "COMPARE_OP":
      return { compareOp: reader.oneOf(COMPARE_OPS) };
    case "BOUNDS":
      // AmberScript has no way to turn the bounds test on.
      reader.numberAfter("min");
      reader.numberAfter("max");
      return {};
    case "BIAS": {
      const [constant, , slope] = ["constant", "clamp", "slope"].map((term) => reader.numberAfter(term));
      return constant === 0 && slope === 0 ? {} : reader.unsupported("depth biases");
    }
  }
}

const STENCIL_OPS: readonly StencilOp[] = [
  "keep",
  "zero",
  "replace",
  "invert",
  "increment_and_clamp",
  "decrement_and_clamp",
  "increment_and_wrap",
  "decrement_and_wrap",
];

function parseStencil(reader: Reader, before: GraphicsState["stencil"]): GraphicsState["stencil"] {
  const faces = reader.lookUp({
    front: ["front"],
    back: ["back"],
    front_and_back: ["front", "back"],
  } as const);
  const stencil = { ...before };
  reader.untilEnd("STENCIL", () => {
    if (reader.accept("TEST")) {
      stencil.test = reader.onOrOff();
    } else {
      const setting = parseFaceSetting(reader);
      for (const face of faces) stencil[face] = { ...stencil[face], ...setting };
    }
  });
  return stencil;
}

function parseFaceSetting(reader: Reader): Partial<StencilFace> {
  if (reader.accept("COMPARE_OP")) return { compareOp: reader.oneOf(COMPARE_OPS) };
  if (reader.accept("FAIL_OP")) return { failOp: reader.oneOf(STENCIL_OPS) };
  if (reader.accept("PASS_OP")) return { passOp: reader.oneOf(STENCIL_OPS) };
  if (reader.accept("DEPTH_FAIL_OP")) return { depthFailOp: reader.oneOf(STENCIL_OPS) };
  if (reader.accept("COMPARE_MASK")) return { compareMask: reader.byte() };
  if (reader.accept("WRITE_MASK")) return { writeMask: reader.byte() };
  return reader.accept("REFERENCE")
    ? { reference: reader.byte() }
    : reader.unexpected("a stencil setting or END");
}

const BLEND_FACTORS: readonly BlendFactor[] = [
  "zero",
  "one",
  "src_alpha_saturate",
  ...(["src", "dst", "constant"] as const).flatMap(
    (of) => [`${of}_color`, `${of}_alpha`, `one_minus_${of}_color`, `one_minus_${of}_alpha`] as const,
  ),
];
const DUAL_SOURCE_FACTORS = ["src1_color", "src1_alpha", "one_minus_src1_color", "one_minus_src1_alpha"];

/** The keys are spelt as Amber spells them. */
const BLEND_OPS: Readonly<Record<string, BlendOp>> = {
  add: "add",
  substract: "subtract",
  reverse_substract: "reverse_subtract",
  min: "min",
  max: "max",
};
const ADVANCED_BLEND_OPS = `zero src dst src_over dst_over src_in dst_in src_out dst_out src_atop dst_atop xor
  multiply screen overlay darken lighten color_dodge color_burn hard_light soft_light difference exclusion
  invert invert_rgb linear_dodge linear_burn vivid_light linear_light pin_light hard_mix hsl_hue hsl_saturation
  hsl_color hsl_luminosity plus plus_clamped plus_clamped_alpha plus_darker minus minus_clamped contrast
  invert_org red green blue`.split(/\s+/);

const BLEND_SETTINGS = {
  SRC_COLOR_FACTOR: ["color", "source"],
  DST_COLOR_FACTOR: ["color", "destination"],
  COLOR_OP: ["color", "op"],
  SRC_ALPHA_FACTOR: ["alpha", "source"],
  DST_ALPHA_FACTOR: ["alpha", "destination"],
  ALPHA_OP: ["alpha", "op"],
} as const;
const REPLACE = { source: "one", destination: "zero", op: "add" } as const;

function parseBlend(reader: Reader, before: Blend = { color: REPLACE, alpha: REPLACE }): Blend {
  const blend = { color: { ...before.color }, alpha: { ...before.alpha } };
  reader.untilEnd("BLEND", () => {
    const [equation, part] = reader.lookUp(BLEND_SETTINGS);
    if (part === "op") {
      if (reader.acceptOneOf(ADVANCED_BLEND_OPS)) reader.unsupported("advanced blend operations");
      blend[equation].op = reader.lookUp(BLEND_OPS);
    } else {
      if (reader.acceptOneOf(DUAL_SOURCE_FACTORS)) reader.unsupported("dual-source blend factors");
      blend[equation][part] = reader.oneOf(BLEND_FACTORS);
    }
  });
  return blend;
}
