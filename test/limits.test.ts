import { describe, expect, test } from "@jest/globals";
import { compile, readShader } from "@wavesmith/compiler";
import { Bindings, BufferView, GcnEngine, IrEngine, Memory, type Engine } from "@wavesmith/emulator";
import { MAX_NESTING } from "@wavesmith/ir";
import { assemble } from "../packages/spirv/test/support.ts";
import { DEEP_MODULES } from "./deep-modules.ts";

function wordsAfter(engine: Engine) {
  const memory = new Memory();
  const bindings = new Bindings();
  const buffer = memory.allocate(32);
  bindings.bind(0, 0, { buffer: new BufferView(buffer) });
  engine.dispatch({ memory, bindings, workgroups: [1, 1, 1] });
  return [...new Uint32Array(buffer.bytes.slice().buffer)];
}

describe.each(Object.entries(DEEP_MODULES))("nested %s", (_, moduleOf) => {
  test("just inside the limit compile, and run as the IR does", async () => {
    const module = await assemble(moduleOf(MAX_NESTING));
    const expected = wordsAfter(new IrEngine(readShader(module, { raw: true })));
    expect(expected.at(-1)).toBeGreaterThanOrEqual(MAX_NESTING);
    expect(wordsAfter(new GcnEngine(compile(module).binary))).toEqual(expected);
  });

  test("one level more is refused by name", async () => {
    const module = await assemble(moduleOf(MAX_NESTING + 1));
    expect(() => compile(module)).toThrow("past the limit of 1,023 levels");
  });
});
