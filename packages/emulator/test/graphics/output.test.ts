import { expect, test } from "@jest/globals";
import {
  Bindings,
  clearColor,
  clearDepthStencil,
  Image,
  ImageView,
  Memory,
  type Blend,
  type StencilFace,
} from "@wavesmith/emulator";
import { attachment, bufferOf, bytesOf, cover, draw, floatsOf, format, type Scene } from "./scene.ts";

/** Draws to one pixel whose depth starts at 0.5 and whose stencil starts at 0x1f. */
function drawTested(scene: Scene) {
  const view = attachment("R32_SFLOAT", 1, 1);
  const depthStencil = attachment("D32_SFLOAT_S8_UINT", 1, 1);
  clearDepthStencil(depthStencil, 0.5, 0x1f);
  const framebuffer = { width: 1, height: 1, colors: [{ location: 0, view }], depthStencil };
  draw({ framebuffer, depthTest: { compareOp: "less", write: true }, ...scene });
  const depth = depthStencil.image.buffer.view.getFloat32(0, true);
  return { color: floatsOf(view)[0], depth, stencil: bytesOf(depthStencil)[4] };
}

test("the depth test keeps the nearest fragment, and the first of equals", () => {
  const vertices = [...cover(1, 0.75), ...cover(2, 0.25), ...cover(3, 0.25), ...cover(4, 0.375)];
  expect(drawTested({ vertices })).toMatchObject({ color: 2, depth: 0.25 });
  const depthTest = { compareOp: "less", write: false } as const;
  expect(drawTested({ vertices, depthTest })).toMatchObject({ color: 4, depth: 0.5 });
});

test("late tests see the shader's depth and discards, and early ones do not", () => {
  const vertices = cover(0.125, 0.25);
  const header = "early_fragment_tests";
  const fragment = "store_output %value, 0 built_in=frag_depth data_type=float";
  expect(drawTested({ vertices, fragment }).depth).toBe(0.125);
  expect(drawTested({ vertices, fragment, header }).depth).toBe(0.25);
  for (const kill of ["demote", "terminate"]) {
    const killed = `%result = fmul %value, 2.0\n${kill}`;
    expect(drawTested({ vertices, fragment: killed })).toMatchObject({ color: 0, depth: 0.5 });
    expect(drawTested({ vertices, fragment: killed, header })).toMatchObject({ color: 0, depth: 0.25 });
  }
});

test("only early tests keep a hidden fragment from writing memory, and helpers never write", () => {
  const count = (header: string) => {
    const buffer = bufferOf(new Uint32Array(1));
    drawTested({
      vertices: cover(1, 0.75),
      header,
      bindings: new Bindings().bind(0, 0, { buffer }),
      fragment: "%data = resource_index @data, 0\n%0 = ssbo_atomic %data, 0, 1 atomic_op=iadd",
    });
    return buffer.buffer.bytes[0];
  };
  expect([count(""), count("early_fragment_tests")]).toEqual([1, 0]);
});

test("each outcome has its stencil operation, under the masks of the primitive's face", () => {
  const front: StencilFace = {
    compareOp: "equal",
    reference: 0xaf,
    compareMask: 0x0f,
    writeMask: 0xff,
    passOp: "increment_and_wrap",
    depthFailOp: "invert",
    failOp: "replace",
  };
  const stencilTest = { front, back: { ...front, compareMask: 0xff, writeMask: 0xc0 } };
  expect(drawTested({ stencilTest, vertices: cover(1, 0) })).toEqual({ color: 1, depth: 0, stencil: 0x20 });
  expect(drawTested({ stencilTest, vertices: cover(1, 1) })).toEqual({ color: 0, depth: 0.5, stencil: 0xe0 });
  expect(drawTested({ stencilTest, vertices: cover().toReversed() })).toEqual({
    color: 0,
    depth: 0.5,
    stencil: 0x9f,
  });
});

test("each target has its own format and blend", () => {
  const over: Blend = {
    color: { source: "src_alpha", destination: "one_minus_src_alpha", op: "add" },
    alpha: { source: "one", destination: "one", op: "reverse_subtract" },
  };
  const views = ["B8G8R8A8_UNORM", "R8G8_UINT", "R8_UNORM"].map((name) => attachment(name, 1, 1));
  for (const view of views) clearColor(view, [1, 0.2, 0, 1]);
  draw({
    vertices: cover(),
    framebuffer: {
      width: 1,
      height: 1,
      colors: views.map((view, location) => ({ location, view, blend: over })),
    },
    fragment: `%0 = vec 0.0, 0.6, 5.0, 0.25
      store_output %0, 0 slot=0 data_type=float
      %1 = vec 7, 9
      store_output %1, 0 slot=1 data_type=uint`,
  });
  // Blue is clamped to 1 before it is blended. Green is 0.3, which is 76.5 and a little.
  expect(views.map(bytesOf)).toEqual([[64, 77, 191, 191], [7, 9], [255]]);
});

test("a clear fills its own level and no other", () => {
  const image = new Image(new Memory(), { type: "2d", format: format("R8G8B8_UINT"), width: 6, levels: 3 });
  const view = new ImageView(image, { baseLevel: 1 });
  clearColor(view, [1, 2, 3, 4]);
  expect(bytesOf(view).slice(15)).toEqual([0, 0, 0, 1, 2, 3, 1, 2, 3, 1, 2, 3, 0, 0, 0]);
});

const LAYERS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const SEEDS = [0, 1, 2, 3, 4];

/** Each layer changes its pixel's word to `word * scale + layer`. */
function drawLayers(scene: Partial<Scene>, { scale = 3, locked = true } = {}) {
  const buffer = bufferOf(new Uint32Array(16 * 6));
  const frame = draw({
    ...scene,
    size: [16, 6],
    vertices: LAYERS.flatMap((layer) => cover(layer)),
    bindings: new Bindings().bind(0, 0, { buffer }),
    fragment: `%data = resource_index @data, 0
      %coord = load_frag_coord
      %0 = extract %coord component=0
      %1 = extract %coord component=1
      %x = f2u32 %0
      %y = f2u32 %1
      %row = imul %y, 16
      %pixel = iadd %row, %x
      %at = imul %pixel, 4
      %layer = f2u32 %value
      ${locked ? "begin_interlock" : ""}
      %old = load_ssbo:32 %data, %at
      %scaled = imul %old, ${scale}
      %new = iadd %scaled, %layer
      store_ssbo %new, %data, %at
      ${locked ? "end_interlock" : ""}
      %result = u2f32 %layer`,
  });
  return { frame: new Set(frame), words: new Set(new Uint32Array(buffer.buffer.bytes.buffer)) };
}

const IN_ORDER = new Set([LAYERS.reduce((word, layer) => 3 * word + layer)]);

test.each([32, 64] as const)(
  "an ordered interlock runs sections in primitive order, in waves of %d",
  (waveSize) => {
    for (const seed of SEEDS) {
      expect(drawLayers({ seed, waveSize, header: "pixel_interlock_ordered" }).words).toEqual(IN_ORDER);
    }
  },
);

test("an unordered interlock runs sections one at a time, in any order", () => {
  const header = "pixel_interlock_unordered";
  for (const seed of SEEDS) expect(drawLayers({ seed, header }, { scale: 1 }).words).toEqual(new Set([45]));
  expect(drawLayers({ header }).words).not.toEqual(IN_ORDER);
});

test("without an interlock memory sees a hostile order, but the frame still sees primitive order", () => {
  for (const seed of SEEDS) {
    const { frame, words } = drawLayers({ seed }, { locked: false });
    expect(words).not.toEqual(IN_ORDER);
    expect(frame).toEqual(new Set([9]));
  }
});
