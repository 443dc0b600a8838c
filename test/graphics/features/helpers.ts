/** Helper lanes beside stores, discards and control flow. */
import { SOME, type Feature } from "../feature.ts";

const DEMOTE = "GL_EXT_demote_to_helper_invocation";
const SUBGROUPS = ["basic", "ballot", "quad", "arithmetic", "vote"].map(
  (kind) => `GL_KHR_shader_subgroup_${kind}`,
);
const COUNT = "atomicAdd(words[PIXEL], 1);";
export const HELPERS: Feature[] = [
  {
    name: "derivatives",
    fragment: "colour = vec4(dFdxCoarse(v.x), dFdyCoarse(v.y), dFdxFine(v.z), dFdyFine(v.w)) + fwidth(v);",
  },
  {
    name: "a derivative of a derivative",
    fragment: "colour = dFdxFine(dFdyFine(v * v)) * 50;",
    tolerance: 2e-3,
  },
  {
    name: "stores around a derivative",
    fragment: `${COUNT} colour = dFdx(v); imageAtomicAdd(counts, ivec2(gl_FragCoord.xy), 2); colour += dFdy(v);`,
  },
  {
    name: "a returning atomic before a sample",
    fragment: "uint before = atomicOr(words[PIXEL], 0); colour = texture(plane, v.xy); colour.x += before;",
    tolerance: 2e-3,
  },
  {
    name: "stores in a branch and a loop, before a sample",
    fragment: `if (${SOME}) ${COUNT} for (uint i = 0; i < PIXEL % 3; i++) ${COUNT} colour = texture(plane, v.xy);`,
    tolerance: 2e-3,
  },
  {
    name: "a demote in a loop, before a derivative",
    extensions: [DEMOTE],
    fragment: `for (uint i = 0; i < 3; i++) { if (PIXEL % 5 == i) demote; ${COUNT} }
      colour = dFdx(v) + dFdyFine(float(helperInvocationEXT()));`,
  },
  {
    name: "a demote of everything",
    extensions: [DEMOTE],
    fragment: `${COUNT} if (gl_FrontFacing) demote; colour = dFdx(v);`,
  },
  {
    name: "discards in nested control flow",
    fragment: `for (uint i = 0; i < 4; i++) { if (PIXEL % 3 == 0) { if (PIXEL % 7 == i) discard; } else if (i == 2 && ${SOME}) discard; ${COUNT} }
      colour = v;`,
  },
  {
    name: "two discards around a sample, with a depth write",
    fragment: `if ((uint(gl_FragCoord.x) & 6) == 2) discard;
      vec4 texel = texture(plane, v.xy);
      if (PIXEL % 3 == 0) discard;
      colour = texel; gl_FragDepth = v.z;`,
    tolerance: 2e-3,
  },
  {
    name: "a wave wholly discarded before a descriptor load",
    header: "layout(binding = 15) uniform sampler2D several[4];",
    fragment: `if (gl_FragCoord.x < 8) discard;
      uint which = uint(gl_FragCoord.x < 8 ? 1e9 : pushed.x * 4);
      colour = textureLod(several[which], v.xy, 0) + constants[which]; ${COUNT}`,
    tolerance: 2e-3,
  },
  {
    name: "a sample that only a divergent branch uses",
    fragment: `vec4 texel = texture(plane, v.xy * v.zw); colour = v; if (${SOME}) { colour = texel; ${COUNT} }`,
    tolerance: 2e-3,
  },
  {
    name: "a sample in a branch that whole quads take",
    fragment: `colour = v; if ((uint(gl_FragCoord.x) & 2) == 0) { ${COUNT} colour = texture(plane, v.xy * v.zw); }`,
    tolerance: 2e-3,
  },
  {
    name: "samples and stores in a loop that quads leave at different times",
    fragment: `colour = vec4(0);
      for (uint i = 0; ; i++) { colour += texture(plane, v.xy * (i + 1)) / 4; ${COUNT} if (i >= uint(gl_FragCoord.x) / 4) break; }`,
    tolerance: 2e-3,
  },
  {
    name: "a non-uniform texture after a demote",
    extensions: [DEMOTE, "GL_EXT_nonuniform_qualifier"],
    header: "layout(binding = 15) uniform sampler2D several[4];",
    fragment: `if (${SOME}) demote; ${COUNT} colour = texture(several[nonuniformEXT(PIXEL % 4)], v.xy * 3);`,
    tolerance: 2e-3,
  },
  {
    name: "quad operations",
    extensions: SUBGROUPS,
    fragment:
      "colour = vec4(subgroupQuadBroadcast(v.x, 2), subgroupQuadSwapHorizontal(v.y), subgroupQuadSwapVertical(v.z), subgroupQuadSwapDiagonal(PIXEL % 3 == 0));",
  },
  {
    name: "subgroup operations that count pixels",
    extensions: SUBGROUPS,
    fragment: `colour = dFdx(v);
      if (!gl_HelperInvocation) {
        uint count = subgroupAdd(1u) + subgroupBallotBitCount(subgroupBallot(PIXEL % 3 == 0));
        if (subgroupElect()) atomicAdd(words[0], count);
      }`,
  },
];
