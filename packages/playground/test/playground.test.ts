import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { sourceTools } from "@wavesmith/compiler/node";
import { packText } from "@wavesmith/report";
import { readShaderFiles } from "../src/open-files.ts";
import type { DrawRequest } from "../src/protocol.ts";
import { fromLink, toLink, type State } from "../src/state.ts";
import { createJobs } from "../src/worker/jobs.ts";

const tools = sourceTools("wasm");
const jobs = createJobs(async ({ text, stage }) => ({
  spirv: await tools.compileGlsl(text, { stage }),
  log: [],
}));
const EXAMPLES = new URL("../examples/", import.meta.url);
const example = (file: string) => ({
  files: [{ file, text: readFileSync(new URL(file, EXAMPLES), "utf8") }],
});

describe("a link", () => {
  test("restores everything", async () => {
    const state: State = {
      shader: { files: [{ file: "<b>é#&.frag", text: "// 波 </script> %20\n" }], defines: "A B=2" },
      targets: [{ target: "gfx1100", waveSize: 32 }, { target: "gfx900" }],
      tab: "Graph",
      shape: "sphere",
      uniforms: [["__proto__", "1, 2"]],
    };
    const link = await toLink(state);
    expect(link).toMatch(/^#v1=[\w-]+$/);
    expect(await fromLink(link)).toEqual(state);
  });

  test("from the first release still opens", async () => {
    expect(
      await fromLink(
        "#v1=eJyrVirOSExJLVKyqlZKy8xJLVayioawlKyUEvWS83MLlHSUSlIrSpSslMryM1MUchMz8zQ0FaprlWpja2sBtBsVWg",
      ),
    ).toMatchObject({
      shader: { files: [{ file: "a.comp", text: "void main() {}" }] },
      targets: [{ target: "gfx1030" }],
    });
  });

  test("that is cut short, or of the wrong shape, is refused", async () => {
    const link = `#v1=${await packText('{"shader":{"files":[]}}')}`;
    await expect(fromLink(link)).rejects.toThrow("damaged");
    await expect(fromLink(link.slice(0, 20))).rejects.toThrow("damaged");
    await expect(fromLink("#v9=abc")).rejects.toThrow("version");
  });
});

describe("opened files", () => {
  test("compile with their headers, however they were saved", async () => {
    const main = '\uFEFF#version 450\r\n#include "../lib/data.h"\r\nvoid main() { x = triple(x); }\r\n';
    const header =
      "layout(binding = 0) buffer B { float x; };\nfloat triple(float v) { return v * FACTOR; }\n";
    const shader = await readShaderFiles([
      new File([header], "data.h"),
      new File([Buffer.from(main, "utf16le")], "a.comp"),
    ]);
    expect(shader).toMatchObject({ files: [{ file: "a.comp" }, { file: "data.h" }] });
    const request = {
      shader: { ...shader, defines: "-D UNUSED -DFACTOR=3.0" },
      targets: [{ target: "gfx1030" }],
    };
    const [result] = (await jobs.compile(request)).results;
    const multiply =
      "report" in result && result.report.instructions.find(({ opcode }) => opcode === "v_mul_f32");
    expect(multiply).toMatchObject({ file: "data.h", line: 2, text: expect.stringContaining("0x40400000") });
  });

  test("that are not one shader are refused by name", async () => {
    await expect(readShaderFiles([new File([Uint8Array.of(0x89, 0, 1)], "a.png")])).rejects.toThrow(
      "a.png is neither",
    );
    const shaders = ["a.vert", "b.frag"].map((name) => new File(["#version 450"], name));
    await expect(readShaderFiles(shaders)).rejects.toThrow("a.vert and b.frag are both shaders");
  });
});

test.each(readdirSync(EXAMPLES))("%s compiles for both of the first targets", async (file) => {
  const targets = [{ target: "gfx1100" }, { target: "gfx900" }];
  const { problems, results } = await jobs.compile({ shader: example(file), targets });
  expect(problems).toEqual([]);
  expect(results).toMatchObject(targets.map((report) => ({ report })));
});

test("one target's refusal leaves the other's code", async () => {
  const targets = [{ target: "gfx600" }, { target: "gfx1030" }];
  expect((await jobs.compile({ shader: example("interlock.frag"), targets })).results).toMatchObject([
    { problem: { message: expect.stringContaining("interlock") } },
    { report: { target: "gfx1030" } },
  ]);
});

describe("the preview", () => {
  const SIZE = 8;
  const draw = (shader: DrawRequest["shader"], settings: Partial<DrawRequest> = {}) =>
    jobs.draw({
      shader,
      target: { target: "gfx1030" },
      size: SIZE,
      stepLimit: 5000,
      time: 0.5,
      shape: "auto",
      uniforms: [],
      ...settings,
    });
  const glsl = (declarations: string, body: string) => ({
    files: [
      {
        file: "a.frag",
        text: `#version 450\nlayout(location = 0) out vec4 c;\n${declarations}\nvoid main() { ${body} }`,
      },
    ],
  });
  async function pixel(
    shader: DrawRequest["shader"],
    x: number,
    y: number,
    settings: Partial<DrawRequest> = {},
  ) {
    const drawing = await draw(shader, settings);
    if ("fault" in drawing) throw new Error(drawing.fault);
    return [...drawing.frame.pixels.subarray(4 * (y * SIZE + x)).subarray(0, 3)];
  }

  test.each(["rv670", "cayman", "gfx600", "gfx1030", "gfx1100"])(
    "has its origin at the top left, and faces us, on %s",
    async (target) => {
      const shader = glsl("layout(location = 3) in vec2 uv;", "c = vec4(uv, gl_FrontFacing, 0);");
      expect(await pixel(shader, 1, 6, { target: { target } })).toEqual([48, 207, 255]);
    },
  );

  test.each(["rv670", "cayman", "gfx1030"])("tells the quad's two triangles apart on %s", async (name) => {
    const shader = glsl("", "c = vec4(gl_PrimitiveID, 1, 0, 1);");
    const settings = { target: { target: name } };
    expect(await pixel(shader, 0, 0, settings)).toEqual([0, 255, 0]);
    expect(await pixel(shader, 7, 7, settings)).toEqual([255, 255, 0]);
  });

  test("fills uniforms by name, at their offsets, unless the user has typed a value", async () => {
    const shader = glsl(
      `layout(set = 1, binding = 2) uniform U { layout(row_major) mat4 m; vec2 resolution; float deltaTime; } u;
       layout(push_constant) uniform P { int count; float time; } p;`,
      "c = u.m * vec4(u.resolution.y / 40, p.time * u.deltaTime * 0.8, p.count / 5.0, 1);",
    );
    expect(await pixel(shader, 0, 0)).toEqual([51, 102, 204]);
    expect(await pixel(shader, 0, 0, { uniforms: [["u.resolution", "0, 24"]] })).toEqual([153, 102, 204]);
    expect(await draw(shader)).toMatchObject({ frame: { usesTime: true } });
    expect(await draw(shader, { uniforms: [["p.time", "1"]] })).toMatchObject({ frame: { usesTime: false } });
  });

  test("binds every kind of resource", async () => {
    const shader = glsl(
      `layout(binding = 0) uniform texture2D normalMaps[3];
       layout(binding = 1) uniform sampler plain;
       layout(binding = 2) uniform sampler2DArrayShadow shadowMap;
       layout(binding = 3, r32ui) uniform uimage2D hits;
       layout(binding = 4) buffer B { uint total; uint each[]; };
       layout(binding = 5) uniform usamplerCube shadowIds;`,
      `c.r = texture(sampler2D(normalMaps[2], plain), vec2(0.3)).r * texture(shadowMap, vec4(0.5, 0.5, 1, 0.9)) * 0.4;
       c.g = imageAtomicAdd(hits, ivec2(gl_FragCoord.xy), 1u) + each.length() / 160.0;
       c.b = texture(shadowIds, vec3(1, 0, 0)).r / 255.0;`,
    );
    const [red, green, blue] = await pixel(shader, 2, 2);
    expect([red, blue]).toEqual([51, 255]);
    expect(green).toBeGreaterThanOrEqual(102);
    expect(green).toBeLessThan(110);
  });

  test("gives the interlock example layers, which it blends where all three overlap", async () => {
    const screen = (...tints: number[]) => 255 * (1 - tints.reduce((rest, tint) => rest * (1 - tint), 1));
    const expected = [screen(0.85, 0.15, 0.15), screen(0.2, 0.7, 0.35), screen(0.15, 0.3, 0.9)];
    expect(await pixel(example("interlock.frag"), 4, 4)).toEqual(expected.map(Math.round));
  });

  test("stops a loop that never ends", async () => {
    const shader = glsl("layout(location = 0) in vec2 uv;", "c = vec4(0); while (c.x > -1) c.x += uv.x;");
    expect(await draw(shader)).toMatchObject({ fault: expect.stringContaining("limit") });
  });
});
