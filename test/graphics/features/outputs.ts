/** Export formats, depth, stencil, masks and the tests. */
import type { ColorExport } from "@wavesmith/isa";
import { SOME, type Feature } from "../feature.ts";

function exported(colorExport: ColorExport, format: string, tolerance?: number): Feature {
  const type = { UINT: "uvec4", SINT: "ivec4" }[format.split("_")[1]] ?? "vec4";
  const value = {
    vec4: "v * 3 - 1.25",
    uvec4: "PIXEL * uvec4(1, 400, 7, 30)",
    ivec4: "int(PIXEL) * ivec4(1, -200, 7, -30)",
  };
  return {
    name: `${colorExport} exports to ${format}`,
    header: `layout(location = 0) out ${type} colour; layout(location = 2) out vec4 third;`,
    fragment: `colour = ${value[type as keyof typeof value]}; third = v;`,
    colorExports: { 0: colorExport },
    format,
    tolerance,
  };
}

const STENCIL_EXPORT = { extensions: ["GL_ARB_shader_stencil_export"], needsNewGlslang: true } as const;
const DEPTH = "gl_FragDepth = fract(PIXEL * 0.3) / 2 + v.x / 2;";
const STENCIL = "gl_FragStencilRefARB = int(PIXEL);";
const MASK = "gl_SampleMask[0] = int(PIXEL);";

export const OUTPUTS: Feature[] = [
  exported("r32", "R32_SFLOAT"),
  exported("ra32", "R32_SFLOAT"),
  exported("rg32", "R32G32_UINT"),
  exported("rgba32", "R32G32B32A32_SINT"),
  exported("float16", "R16G16B16A16_SFLOAT", 2e-3),
  exported("float16", "B8G8R8A8_UNORM", 5e-3),
  exported("unorm16", "R16G16B16A16_UNORM"),
  exported("snorm16", "R16G16B16A16_SNORM"),
  exported("uint16", "R16G16B16A16_UINT"),
  exported("sint16", "R16G16B16A16_SINT"),
  { name: "no outputs", hasNoColour: true, fragment: "" },
  { name: "no outputs, and a discard", hasNoColour: true, fragment: `if (${SOME}) discard;` },
  {
    name: "a target that is not exported",
    fragment: `colour = v; if (${SOME}) discard;`,
    colorExports: { 1: "none" },
  },
  { name: "a depth", fragment: `colour = v; ${DEPTH}` },
  { name: "a depth alone", hasNoColour: true, fragment: `if (${SOME}) discard; ${DEPTH}` },
  { name: "a sample mask", fragment: `colour = v; ${MASK}`, samples: 4 },
  { name: "a depth and a sample mask", fragment: `colour = v; ${DEPTH} ${MASK}`, samples: 4 },
  { name: "a stencil reference", fragment: `colour = v; ${STENCIL}`, ...STENCIL_EXPORT },
  { name: "a depth and a stencil reference", fragment: `colour = v; ${DEPTH} ${STENCIL}`, ...STENCIL_EXPORT },
  {
    name: "a stencil reference and a mask",
    fragment: `colour = v; ${STENCIL} ${MASK}`,
    samples: 4,
    ...STENCIL_EXPORT,
  },
  { name: "late tests with a store", fragment: "colour = v; atomicAdd(words[PIXEL], 1);" },
  {
    name: "early tests",
    header: "layout(early_fragment_tests) in;",
    fragment: `colour = v; atomicAdd(words[PIXEL], 1); if (${SOME}) discard;`,
  },
  {
    name: "early tests that ignore the shader's depth",
    header: "layout(early_fragment_tests) in;",
    fragment: "colour = v; gl_FragDepth = v.x;",
  },
  {
    name: "early tests that a discard does not undo",
    header: "layout(early_fragment_tests) in;",
    fragment: `colour = v; if (${SOME}) discard;`,
  },
  {
    name: "coverage after the tests",
    extensions: ["GL_ARB_post_depth_coverage"],
    header: "layout(early_fragment_tests, post_depth_coverage) in;",
    fragment: "colour = vec4(gl_SampleMaskIn[0]);",
    samples: 4,
    since: "gfx1030",
    needsNewGlslang: true,
  },
];
