/** Ordered sections, with every way out of them. */
import { SOME, type Feature } from "../feature.ts";

const INTERLOCK = "GL_ARB_fragment_shader_interlock";
const BEGIN = "beginInvocationInterlockARB();";
const END = "endInvocationInterlockARB();";
const UPDATE = "words[PIXEL] = words[PIXEL] * 3 + gl_PrimitiveID + 1;";
const DISCARD = "if ((PIXEL + gl_PrimitiveID) % 3 == 0 || gl_PrimitiveID == 2) discard;";

function interlocked(name: string, body: string, more: Partial<Feature> = {}): Feature {
  const header = `layout(pixel_interlock_ordered) in; ${more.header ?? ""}`;
  return {
    name,
    fragment: `colour = v; ${body}`,
    extensions: [INTERLOCK],
    since: "gfx900",
    draw: { count: 45 },
    tolerance: 2e-3,
    ...more,
    header,
  };
}

export const INTERLOCKS: Feature[] = [
  interlocked("an interlock", `${BEGIN} ${UPDATE} ${END}`),
  interlocked("a discard before an interlock", `${DISCARD} ${BEGIN} ${UPDATE} ${END}`),
  interlocked("a discard inside an interlock", `${BEGIN} ${UPDATE} ${DISCARD} ${UPDATE} ${END}`),
  interlocked("a discard after an interlock", `${BEGIN} ${UPDATE} ${END} ${DISCARD}`),
  interlocked("an interlock around a called function", `${BEGIN} update(); ${END}`, {
    header: `void update() { if (${SOME}) return; ${UPDATE} }`,
  }),
  interlocked(
    "an interlock over an image, with a sample inside",
    `ivec2 at = ivec2(gl_FragCoord.xy); ${BEGIN} imageStore(counts, at, imageLoad(counts, at) * 3 + gl_PrimitiveID); colour = texture(plane, v.xy); ${END}`,
  ),
  interlocked("an interlock with no outputs", "", {
    hasNoColour: true,
    fragment: `${BEGIN} ${UPDATE} ${END}`,
  }),
];
