/** PIPELINE and DERIVE_PIPELINE. */
import type { SpecializationValue } from "@wavesmith/compiler";
import { f32ToBits } from "@wavesmith/numerics";
import type { AttachedShader, Binding, Buffer, Pipeline, Script } from "../script.ts";
import { acceptAttachment, acceptGraphicsSetting, defaultGraphics, inheritGraphics } from "./graphics.ts";
import type { Reader } from "./reader.ts";
import { parseStage } from "./shaders.ts";

const DESCRIPTOR_KINDS = {
  uniform: "buffer",
  storage: "buffer",
  uniform_dynamic: "buffer",
  storage_dynamic: "buffer",
  uniform_texel_buffer: "texel-buffer",
  storage_texel_buffer: "texel-buffer",
  storage_image: "image",
  sampled_image: "image",
  combined_image_sampler: "image",
} as const;
type DescriptorType = keyof typeof DESCRIPTOR_KINDS;

export function parsePipeline(reader: Reader, script: Script): Pipeline {
  const { line } = reader;
  const type = reader.oneOf(["compute", "graphics", "ray_tracing"]);
  if (type === "ray_tracing") reader.unsupported("ray tracing pipelines");
  const name = reader.newName("pipeline", script.pipelines);
  return parseBody(reader, script, {
    line,
    name,
    type,
    shaders: new Map(),
    graphics: defaultGraphics(),
    bindings: [],
    pushConstants: undefined,
    subgroupSize: undefined,
  });
}

export function parseDerivedPipeline(reader: Reader, script: Script): Pipeline {
  const { line } = reader;
  const name = reader.newName("pipeline", script.pipelines);
  reader.expect("FROM");
  const parent = reader.declared("pipeline", script.pipelines);
  return parseBody(reader, script, {
    ...parent,
    line,
    name,
    shaders: new Map(parent.shaders),
    graphics: inheritGraphics(parent.graphics),
    bindings: [...parent.bindings],
  });
}

function parseBody(reader: Reader, script: Script, pipeline: Pipeline): Pipeline {
  reader.untilEnd("PIPELINE", () => {
    parseSetting(reader, script, pipeline);
    reader.expectEnd();
  });
  const { name, type, shaders } = pipeline;
  if (shaders.size === 0) reader.fail(`pipeline ${name} has no shader attached`);
  if (type === "graphics") {
    if (!shaders.has("vertex")) reader.fail(`pipeline ${name} has no vertex shader attached`);
    if (!shaders.has("fragment")) reader.unsupported("graphics pipelines with no fragment shader");
  }
  return pipeline;
}

function parseSetting(reader: Reader, script: Script, pipeline: Pipeline): void {
  if (reader.accept("ATTACH")) {
    const attached = parseAttach(reader, script, pipeline);
    pipeline.shaders.set(attached.stage, attached);
  } else if (reader.accept("BIND")) {
    parseBind(reader, script, pipeline);
  } else if (reader.accept("SUBGROUP")) {
    parseSubgroup(reader, script, pipeline);
  } else if (reader.accept("SHADER_OPTIMIZATION")) {
    // These are spirv-opt's passes, which keep a shader's meaning.
    reader.declared("shader", script.shaders);
    reader.untilEnd("SHADER_OPTIMIZATION", () => reader.word("a pass"));
  } else if (!acceptGraphicsSetting(reader, script, pipeline.graphics)) {
    reader.unexpected("a pipeline setting or END");
  }
}

function parseAttach(reader: Reader, script: Script, { type }: Pipeline): AttachedShader {
  const shader = reader.declared("shader", script.shaders);
  const stage = reader.accept("TYPE") ? parseStage(reader) : shader.stage;
  if (stage === "multi") reader.unexpected("TYPE");
  if ((stage === "compute") !== (type === "compute")) {
    reader.fail(`a ${stage} shader cannot be attached to a ${type} pipeline`);
  }
  const entryPoint = reader.accept("ENTRY_POINT") ? reader.word("an entry point") : "main";
  const specialization = new Map<number, SpecializationValue>();
  while (reader.accept("SPECIALIZE")) {
    const id = reader.count();
    reader.expect("AS");
    const isFloat = reader.oneOf(["uint32", "int32", "float"]) === "float";
    const bits = isFloat ? f32ToBits(reader.number()) : Number(reader.value("int"));
    specialization.set(id, { bits: bits >>> 0 });
  }
  return { shader, stage, entryPoint, specialization };
}

function parseSubgroup(reader: Reader, script: Script, pipeline: Pipeline): void {
  reader.declared("shader", script.shaders);
  reader.untilEnd("SUBGROUP", () => {
    // Waves are always filled in order and have one size, which meets either answer to the first two.
    const setting = reader.oneOf(["FULLY_POPULATED", "VARYING_SIZE", "REQUIRED_SIZE"]);
    if (setting === "REQUIRED_SIZE")
      pipeline.subgroupSize = reader.acceptOneOf(["MIN", "MAX"]) ?? reader.count(1);
    else reader.onOrOff();
  });
}

function parseBind(reader: Reader, script: Script, pipeline: Pipeline): void {
  const what = reader.oneOf(["BUFFER", "BUFFER_ARRAY", "SAMPLER", "SAMPLER_ARRAY"]);
  const isArray = what.endsWith("_ARRAY");
  if (what.startsWith("SAMPLER")) {
    const samplers = [reader.declared("sampler", script.samplers)];
    while (isArray && reader.peek() !== "DESCRIPTOR_SET")
      samplers.push(reader.declared("sampler", script.samplers));
    pipeline.bindings.push({ ...parsePlace(reader), kind: "sampler", buffers: [], samplers, baseLevel: 0 });
    return;
  }
  const buffers = [reader.declared("buffer", script.buffers)];
  while (isArray && reader.peek() !== "AS") buffers.push(reader.declared("buffer", script.buffers));
  reader.expect("AS");
  if (!isArray && reader.accept("push_constant")) pipeline.pushConstants = buffers[0];
  else if (isArray || !acceptAttachment(reader, buffers[0], pipeline.graphics)) {
    pipeline.bindings.push(parseDescriptors(reader, script, buffers));
  }
}

function parsePlace(reader: Reader): Pick<Binding, "line" | "set" | "binding"> {
  return {
    line: reader.line,
    set: reader.countAfter("DESCRIPTOR_SET"),
    binding: reader.countAfter("BINDING"),
  };
}

function parseDescriptors(reader: Reader, script: Script, buffers: readonly Buffer[]): Binding {
  const type = reader.oneOf(Object.keys(DESCRIPTOR_KINDS) as DescriptorType[]);
  const samplers = [];
  if (type === "combined_image_sampler") {
    reader.expect("SAMPLER");
    samplers.push(reader.declared("sampler", script.samplers));
  }
  const place = parsePlace(reader);
  const baseLevel = reader.accept("BASE_MIP_LEVEL") ? reader.count() : 0;

  const forEachBuffer = <Item>(keyword: string, read: () => Item): Item[] =>
    reader.accept(keyword) ? buffers.map(read) : [];
  const dynamicOffsets = type.endsWith("_dynamic") ? forEachBuffer("OFFSET", () => reader.count()) : [];
  const offsets = forEachBuffer("DESCRIPTOR_OFFSET", () => reader.count());
  const ranges = forEachBuffer("DESCRIPTOR_RANGE", () => (reader.accept("-1") ? undefined : reader.count()));
  const bound = buffers.map((buffer, index) => ({
    buffer,
    offset: (dynamicOffsets[index] ?? 0) + (offsets[index] ?? 0),
    range: ranges[index],
  }));
  return { ...place, kind: DESCRIPTOR_KINDS[type], buffers: bound, samplers, baseLevel };
}
