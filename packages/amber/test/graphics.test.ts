import { expect, test } from "@jest/globals";
import { parseScript } from "../src/parse/script.ts";
import { fragmentState } from "../src/run/pipeline-state.ts";
import { outcome, run } from "./support.ts";

/** `flat` paints every pixel with the push constant `paint`; `placed` takes a colour with each vertex. */
const SHADERS = `SHADER vertex through PASSTHROUGH
SHADER fragment flat GLSL
#version 450
layout(push_constant) uniform Paint { vec4 paint; };
layout(location = 0) out vec4 colour;
void main() { colour = paint; }
END
SHADER vertex placed GLSL
#version 450
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 tint;
layout(location = 0) flat out vec4 paint;
void main() { gl_Position = position; gl_PointSize = 1; paint = tint; }
END
SHADER fragment tinted GLSL
#version 450
layout(location = 0) flat in vec4 paint;
layout(location = 0) out vec4 colour;
void main() { colour = paint; }
END
BUFFER red DATA_TYPE vec4<float> DATA 1 0 0 1 END
BUFFER green DATA_TYPE vec4<float> DATA 0 1 0 1 END
BUFFER frame FORMAT R8G8B8A8_UNORM
`;
const FIRST_LINE = SHADERS.split("\n").length + 1;

const flat = (name: string, paint: string, settings = "") => `PIPELINE graphics ${name}
  ATTACH through
  ATTACH flat
  FRAMEBUFFER_SIZE 4 2
  BIND BUFFER frame AS color LOCATION 0
  BIND BUFFER ${paint} AS push_constant
  ${settings}
END
`;

const placed = (settings: string) => `PIPELINE graphics p
  ATTACH placed
  ATTACH tinted
  FRAMEBUFFER_SIZE 4 1
  BIND BUFFER frame AS color LOCATION 0
  ${settings}
END
`;

const LETTERS = new Map([
  ["0,0,0,0", "."],
  ["255,0,0,255", "R"],
  ["0,255,0,255", "G"],
  ["0,0,255,255", "B"],
]);

/** The frame as rows of letters, with any other colour spelt out. */
async function picture(body: string) {
  const { status, message, frame } = await run(SHADERS + body, { keepFrame: true });
  expect({ status, message }).toEqual({ status: "pass", message: "" });
  const { width, height, data } = frame!;
  const pixels = Array.from({ length: width * height }, (_, index) => {
    const colour = data.subarray(4 * index, 4 * index + 4).join();
    return LETTERS.get(colour) ?? `(${colour})`;
  });
  return Array.from({ length: height }, (_, y) => pixels.slice(y * width, (y + 1) * width).join("")).join(
    "/",
  );
}

test.each([
  ["DRAW_RECT POS 1 0 SIZE 2 1", "", ".RR./...."],
  ["DRAW_GRID POS 1 0 SIZE 3 2 CELLS 2 3", "", ".RRR/.RRR"],
  ["DRAW_RECT POS 0 0 SIZE 4 2", "VIEWPORT 2 1 SIZE 2 1", "..../..RR"],
])("%s %s", async (draw, settings, wanted) => {
  expect(await picture(`${flat("p", "red", settings)}RUN p ${draw}`)).toBe(wanted);
});

test("each pipeline keeps its own clear colour, and a derived one shares the frame", async () => {
  const script = `${flat("p", "red")}DERIVE_PIPELINE q FROM p
      BIND BUFFER green AS push_constant
    END
    CLEAR_COLOR p 0 0 255 255
    CLEAR_COLOR q 9 9 9 9
    CLEAR p
    RUN p DRAW_RECT POS 0 0 SIZE 1 2
    RUN q DRAW_RECT POS 3 0 SIZE 1 2`;
  expect(await picture(script)).toBe("RBBG/RBBG");
});

test("the default colour attachment is 250 by 250", async () => {
  const script = `${SHADERS}PIPELINE graphics p\nATTACH through\nATTACH flat\nEND\nCLEAR_COLOR p 1 2 3 4\nCLEAR p`;
  const { frame } = await run(script, { keepFrame: true });
  expect([frame!.width, frame!.height, ...frame!.data.slice(-4)]).toEqual([250, 250, 1, 2, 3, 4]);
  expect(await run(script)).not.toHaveProperty("frame");
});

const POINTS = `BUFFER points DATA_TYPE vec3<float> DATA -0.75 0 0  -0.25 0 0  0.25 0 0  0.75 0 0 END
BUFFER tints DATA_TYPE R8G8B8A8_UNORM DATA 255 0 0 255  0 255 0 255  0 0 255 255  255 0 0 255 END
BUFFER indices DATA_TYPE uint16 DATA 2 0 1 END
`;

test("indices may be of a signed type, as in Amber's reference", async () => {
  const settings = "VERTEX_DATA points LOCATION 0\nVERTEX_DATA tints LOCATION 1\nINDEX_DATA indices";
  const script = `${POINTS.replace("uint16", "int32")}${placed(settings)}RUN p DRAW_ARRAY AS POINT_LIST INDEXED`;
  expect(await picture(script)).toBe("RGB.");
});

test.each([
  ["", "", "RGBR"],
  ["", "START_IDX 1", ".GBR"],
  ["", "START_IDX 1 COUNT 2", ".GB."],
  ["", "INDEXED", "RGB."],
  ["", "INDEXED START_IDX 1 COUNT 2", ".G.R"],
  ["RATE instance", "START_INSTANCE 1 INSTANCE_COUNT 2", "BBBB"],
  ["FORMAT B8G8R8A8_UNORM", "", "BGRB"],
  ["OFFSET 4 STRIDE 8", "COUNT 2", "GR.."],
])("VERTEX_DATA %s, DRAW_ARRAY %s", async (tints, draw, wanted) => {
  const settings = `VERTEX_DATA points LOCATION 0\nVERTEX_DATA tints LOCATION 1 ${tints}\nINDEX_DATA indices`;
  expect(await picture(`${POINTS}${placed(settings)}RUN p DRAW_ARRAY AS POINT_LIST ${draw}`)).toBe(wanted);
});

test("the depth test uses a default buffer, which pipelines share", async () => {
  const at = (depth: number) =>
    `VIEWPORT 0 0 SIZE 4 2 MIN_DEPTH ${depth}\nDEPTH\nTEST on\nWRITE on\nCOMPARE_OP less\nEND`;
  const script = `${flat("near", "red", at(0.25))}${flat("far", "green", at(0.5))}CLEAR near
    RUN near DRAW_RECT POS 0 0 SIZE 2 2
    RUN far DRAW_RECT POS 1 0 SIZE 2 2`;
  expect(await picture(script)).toBe("RRG./RRG.");
  expect(await picture(script.replace("CLEAR near", "CLEAR_DEPTH near 0.4\nCLEAR near"))).toBe("RR../RR..");
});

test("the stencil test masks a later draw", async () => {
  const stencil = (face: string, settings: string) =>
    `BIND BUFFER mask AS depth_stencil\nSTENCIL ${face}\nTEST on\n${settings}\nEND`;
  const script = `BUFFER mask FORMAT S8_UINT
    ${flat("mark", "red", stencil("front_and_back", "PASS_OP increment_and_wrap"))}
    ${flat("fill", "green", stencil("front_and_back", "COMPARE_OP equal\nREFERENCE 7"))}
    CLEAR_STENCIL mark 7
    CLEAR mark
    RUN mark DRAW_RECT POS 1 0 SIZE 1 2
    RUN fill DRAW_RECT POS 0 0 SIZE 3 2`;
  expect(await picture(`${script}\nEXPECT mask IDX 0 EQ 7 8 7 7`)).toBe("GRG./GRG.");
  // A rectangle runs clockwise on the screen, so it shows its back.
  expect(await picture(script.replaceAll("front_and_back", "back"))).toBe("GRG./GRG.");
  expect(await picture(script.replaceAll("front_and_back", "front"))).toBe("GGG./GGG.");
});

test("blending has an equation for colour and one for alpha", async () => {
  const blend = "BLEND\nDST_COLOR_FACTOR one\nDST_ALPHA_FACTOR one\nALPHA_OP substract\nEND";
  const script = `${flat("p", "red", blend)}CLEAR_COLOR p 0 0 255 55\nCLEAR p\nRUN p DRAW_RECT POS 0 0 SIZE 4 2`;
  expect(await picture(script)).toMatch(/^(\(255,0,255,200\)\/?){8}$/);
});

test("the frame of a multisampled draw is the resolved one", async () => {
  const script = `IMAGE fine FORMAT R8G8B8A8_UNORM DIM_2D WIDTH 4 HEIGHT 2 SAMPLES 4
    ${flat("p", "red", "BIND BUFFER fine AS color LOCATION 0\nBIND BUFFER frame AS resolve")}
    RUN p DRAW_RECT POS 0 0 SIZE 1.25 1`;
  expect(await picture(script)).toBe("R(64,0,0,64)../....");
});

test.each([
  ["R8G8B8A8_SRGB", "(188,0,255,255)"],
  ["R32G32B32A32_SFLOAT", "(128,0,255,255)"],
  ["R16G16_UINT", "(128,0,0,255)"],
])("a frame of %s, at a mip level, becomes eight bits a channel", async (format, wanted) => {
  const settings = "FRAMEBUFFER_SIZE 1 1\nBIND BUFFER other AS color LOCATION 0 BASE_MIP_LEVEL 1";
  const script = `BUFFER other FORMAT ${format} MIP_LEVELS 2\n${flat("p", "red", settings)}`;
  expect(await picture(`${script}CLEAR_COLOR p 128 0 255 255\nCLEAR p`)).toBe(wanted);
});

test("a fault in a shader names its line in the script", async () => {
  const script = `SHADER fragment unbound GLSL
    #version 450
    layout(binding = 0) buffer Data { uint value; };
    void main() { value = 1; }
    END
    ${flat("p", "red", "ATTACH unbound")}RUN p DRAW_RECT POS 0 0 SIZE 1 1`;
  expect(await outcome(SHADERS + script)).toContain(`t:${FIRST_LINE + 3}: no buffer is bound`);
});

test.each([
  ["POLYGON_MODE line", "", "unsupported", "polygons drawn as lines are not supported"],
  ["DEPTH BIAS constant 1 clamp 0 slope 0 END", "", "unsupported", "depth biases are not supported"],
  ["BLEND COLOR_OP multiply END", "", "unsupported", "advanced blend operations are not supported"],
  ["BLEND SRC_COLOR_FACTOR src1_color END", "", "unsupported", "dual-source blend factors are not supported"],
  ["", "RUN p DRAW_ARRAY AS LINE_LIST", "unsupported", "LINE_LIST draws are not supported"],
  ["", "RUN p DRAW_ARRAY AS POINT_LIST INDEXED", "fail", "pipeline p has no INDEX_DATA"],
  ["", "RUN p DRAW_ARRAY AS POINT_LIST", "fail", "needs a COUNT"],
  [
    "VERTEX_DATA red LOCATION 0",
    "RUN p DRAW_ARRAY AS POINT_LIST COUNT 2",
    "fail",
    "needs 2 vertices, but has 1",
  ],
  [
    "VERTEX_DATA red LOCATION 0 OFFSET 99",
    "RUN p DRAW_ARRAY AS POINT_LIST",
    "fail",
    "OFFSET 99 lies beyond red",
  ],
  ["INDEX_DATA red", "", "fail", "indices are integers of 16 or 32 bits, not vec4<float>"],
  ["BIND BUFFER frame AS depth_stencil", "", "fail", "cannot be a depth_stencil attachment"],
  ["BIND BUFFER frame AS resolve", "", "fail", "frame has no multisampled attachment to resolve"],
  ["BIND BUFFER green AS color LOCATION 1", "", "fail", "must be 4 by 2 for this framebuffer, but it has 1"],
  ["", "DERIVE_PIPELINE q FROM p\nFRAMEBUFFER_SIZE 2 4\nEND", "fail", "but 4 by 2 for another"],
  ["", "PIPELINE compute c\nATTACH flat\nEND", "fail", "a fragment shader cannot be attached to a compute"],
  ["", "CLEAR_COLOR p 0 0 0 256", "fail", 'expected an integer from 0 to 255, not "256"'],
  ["FRAMEBUFFER_SIZE 100000 100000", "", "fail", "limit"],
  ["", "RUN p DRAW_GRID POS 0 0 SIZE 4 2 CELLS 100000 100000", "fail", "limit"],
])("%j, %j is refused", async (settings, commands, status, message) => {
  expect(await run(SHADERS + flat("p", "red", settings) + commands)).toMatchObject({
    status,
    message: expect.stringContaining(message),
  });
});

test.each([
  ["R8G8B8A8_UNORM", "", "float16"],
  ["R16G16_UNORM", "", "unorm16"],
  ["R16G16_UNORM", "BLEND END", "rgba32"],
  ["R16_SNORM", "", "snorm16"],
  ["R8_UINT", "", "uint16"],
  ["R16G16_SINT", "", "sint16"],
  ["R32_SFLOAT", "", "r32"],
  ["R32_SFLOAT", "BLEND END", "ra32"],
  ["R32G32_UINT", "", "rg32"],
  ["R32G32B32A32_SFLOAT", "", "rgba32"],
])("a %s attachment with `%s` is exported as %s", (format, settings, wanted) => {
  const script = parseScript(
    `#!amber\n${SHADERS.replace("R8G8B8A8_UNORM", format)}${flat("p", "red", settings)}`,
  );
  const { colorExports } = fragmentState(script.pipelines.get("p")!);
  expect([colorExports?.[0], colorExports?.[1]]).toEqual([wanted, "none"]);
});

test("a long run reports its steps, and the line that is running", async () => {
  const pipeline = flat("p", "red").replace("SIZE 4 2", "SIZE 8 8");
  const spinning = SHADERS.replace("colour = paint;", "for (int i = 0; i < 5000; i++) colour += paint;");
  const reports: number[][] = [];
  const { steps } = await run(`${spinning}${pipeline}RUN p DRAW_RECT POS 0 0 SIZE 8 8`, {
    target: "gfx900",
    onProgress: (...report) => reports.push(report),
  });
  expect(reports[0][0]).toBeLessThan(steps);
  expect(reports[0][1]).toBe(FIRST_LINE + pipeline.split("\n").length - 1);
});
