/** A fragment shader's inputs and built-ins. */
import { SOME, type Feature } from "../feature.ts";

function interpolated(qualifiers: string): Feature {
  return {
    name: `${qualifiers} inputs`,
    vertexHeader: `layout(location = 1) ${qualifiers} out vec3 other;`,
    vertex: "other = tint.zyx;",
    header: `layout(location = 1) ${qualifiers} in vec3 other;`,
    fragment: "colour = vec4(other, v.w);",
    samples: 4,
  };
}

export const INPUTS: Feature[] = [
  ...[
    "smooth",
    "flat",
    "noperspective",
    "centroid",
    "sample",
    "noperspective centroid",
    "noperspective sample",
  ].map(interpolated),
  {
    name: "interpolation at the centroid",
    fragment: "colour = interpolateAtCentroid(v) - v / 2;",
    samples: 4,
  },
  // Hardware follows the quad's slope from the centre, which is exact only with no perspective.
  ...[
    "interpolateAtSample(other, int(PIXEL & 3))",
    "interpolateAtSample(other, 2)",
    "interpolateAtOffset(other, v.xy / 2 - 0.25)",
  ].map((call): Feature => ({
    ...interpolated("noperspective"),
    name: call,
    fragment: `colour = vec4(${call}, 1);`,
  })),
  {
    name: "interpolation at an offset, in a branch",
    vertex: "gl_Position /= gl_Position.w;",
    fragment: `colour = vec4(0); if (${SOME}) colour = interpolateAtOffset(v, vec2(0.25, -0.125));`,
  },
  {
    name: "interpolation at an offset, after a discard",
    vertex: "gl_Position /= gl_Position.w;",
    fragment: `if (${SOME}) discard; colour = interpolateAtOffset(v, vec2(0.25, -0.125));`,
  },
  {
    name: "inputs in a divergent loop",
    vertexHeader: "layout(location = 1) flat out float step;",
    vertex: "step = tint.x;",
    header: "layout(location = 1) flat in float step;",
    fragment:
      "colour = vec4(0); for (uint i = 0; i < PIXEL % 4; i++) colour += (i == 1 ? v : v.wzyx * step);",
  },
  {
    name: "per-vertex inputs and barycentrics",
    extensions: ["GL_EXT_fragment_shader_barycentric"],
    header: "layout(location = 0) in pervertexEXT vec4 v[3]; layout(location = 2) out vec4 third;",
    fragment: `colour = v[0] * gl_BaryCoordEXT.x + v[1] * gl_BaryCoordEXT.y + v[2] * gl_BaryCoordEXT.z;
      third = vec4(gl_BaryCoordNoPerspEXT, v[PIXEL % 3].y);`,
    draw: { topology: "triangle_strip" },
    since: "gfx1030",
    needsNewGlslang: true,
  },
  { name: "the position", fragment: "colour = gl_FragCoord;" },
  { name: "the position of a sample", fragment: "colour = gl_FragCoord + gl_SampleID;", samples: 4 },
  { name: "the facing", fragment: "colour = gl_FrontFacing ? v : -v;" },
  { name: "the coverage", fragment: "colour = vec4(gl_SampleMaskIn[0]);", samples: 4 },
  {
    name: "a sample's built-ins",
    fragment: "colour = vec4(gl_SamplePosition, gl_SampleID, gl_SampleMaskIn[0]);",
    samples: 4,
  },
  {
    name: "a sample's number that goes unused",
    fragment: "int unused = gl_SampleID; atomicAdd(words[PIXEL], 1); colour = v;",
    samples: 4,
  },
  {
    name: "the only sample's built-ins",
    fragment: "colour = vec4(gl_SamplePosition, gl_SampleID, gl_SampleMaskIn[0]);",
  },
  {
    name: "helper lanes",
    fragment:
      "float helper = float(gl_HelperInvocation); colour = vec4(dFdxFine(helper), dFdyFine(helper), helper, 1);",
    // The hardware may test early, which makes more helpers.
    draw: { depthTest: undefined },
  },
  {
    name: "an input attachment",
    header: "layout(input_attachment_index = 0, binding = 16) uniform subpassInput before;",
    fragment: "colour = subpassLoad(before) + v;",
  },
  {
    name: "a multisampled input attachment",
    header: "layout(input_attachment_index = 0, binding = 16) uniform subpassInputMS before;",
    fragment: "colour = subpassLoad(before, int(PIXEL & 3));",
    samples: 4,
  },
];
