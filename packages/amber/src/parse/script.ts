import { ScriptError } from "../error.ts";
import type { Script } from "../script.ts";
import { completeAttachments } from "./attachments.ts";
import { parseBuffer, parseSampler } from "./buffers.ts";
import { parseCommand } from "./commands.ts";
import { parseDerivedPipeline, parsePipeline } from "./pipelines.ts";
import { Reader } from "./reader.ts";
import { parseShader } from "./shaders.ts";

/** Throws a ScriptError at the first mistake, or at the first thing that cannot be run. */
export function parseScript(text: string): Script {
  if (!/^\uFEFF?#!amber/.test(text)) throw new ScriptError("fail", 1, "an AmberScript starts with #!amber");
  const script: Script = {
    requirements: [],
    buffers: new Map(),
    samplers: new Map(),
    shaders: new Map(),
    pipelines: new Map(),
    virtualFiles: new Map(),
    commands: [],
  };
  const reader = new Reader(text);
  while (reader.nextStatement()) parseStatement(reader, script);
  completeAttachments(script);
  return script;
}

function parseStatement(reader: Reader, script: Script): void {
  const { line } = reader;
  if (reader.accept("SHADER")) {
    declare(script.shaders, parseShader(reader, script));
  } else if (reader.acceptOneOf(["BUFFER", "IMAGE"])) {
    declare(script.buffers, parseBuffer(reader, script));
  } else if (reader.accept("SAMPLER")) {
    script.samplers.set(reader.newName("sampler", script.samplers), parseSampler(reader));
  } else if (reader.accept("PIPELINE")) {
    declare(script.pipelines, parsePipeline(reader, script));
  } else if (reader.accept("DERIVE_PIPELINE")) {
    declare(script.pipelines, parseDerivedPipeline(reader, script));
  } else if (reader.accept("VIRTUAL_FILE")) {
    const path = reader.newName("virtual file", script.virtualFiles);
    script.virtualFiles.set(path, reader.inlineText("VIRTUAL_FILE"));
  } else if (reader.accept("DEVICE_FEATURE")) {
    script.requirements.push({ line, kind: "feature", name: reader.word("a feature") });
  } else if (reader.accept("DEVICE_EXTENSION")) {
    script.requirements.push({ line, kind: "extension", name: reader.word("an extension") });
  } else if (reader.accept("INSTANCE_EXTENSION")) {
    // Instance extensions and timeouts concern the driver, and change nothing that a shader sees.
    reader.word("an extension");
  } else if (reader.accept("SET")) {
    reader.expect("ENGINE_DATA");
    reader.countAfter("fence_timeout_ms");
  } else if (reader.accept("DEVICE_PROPERTY")) {
    reader.unsupported("device properties");
  } else if (reader.accept("ACCELERATION_STRUCTURE")) {
    reader.unsupported("acceleration structures");
  } else {
    script.commands.push(parseCommand(reader, script));
  }
}

function declare<Thing extends { readonly name: string }>(things: Map<string, Thing>, thing: Thing): void {
  things.set(thing.name, thing);
}
