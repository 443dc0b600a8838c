import { CompileError, Shader } from "@wavesmith/ir";
import { applyExecutionModes, chooseEntryPoint, describeEntryPoint, interfaceOf } from "./entry-point.ts";
import { checkSize } from "./flow/size.ts";
import { declareInitialised } from "./handlers/variables.ts";
import { Module } from "./module/module.ts";
import type { EntryPoint, ReadOptions } from "./options.ts";
import { Reader } from "./reader.ts";

export function listEntryPoints(bytes: Uint8Array): EntryPoint[] {
  const module = new Module(bytes);
  return module.entryPoints.map((at) => describeEntryPoint(module, at));
}

/** Reads one entry point. Whatever is wrong with the module, or cannot be compiled, is a CompileError. */
export function readSpirv(bytes: Uint8Array, options: ReadOptions = {}): Shader {
  const module = new Module(bytes);
  const entry = chooseEntryPoint(module, options);
  module.checkSupported();
  const reader = new Reader(module, new Shader(entry.stage, entry.name), options);
  try {
    reader.readDeclarations();
    applyExecutionModes(reader, entry.functionId);
    const main = reader.functions.get(entry.functionId);
    checkSize(module, reader.values, main);
    if (reader.initialised.length > 0) declareInitialised(reader, interfaceOf(module, entry));
    reader.flow.emitEntryPoint(main);
  } catch (error) {
    throw error instanceof CompileError ? reader.locate(error) : error;
  }
  return reader.shader;
}
