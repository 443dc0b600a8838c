/** The stencil test and the depth test, with their writes. */
import { COMPARISONS } from "../resources/footprint.ts";
import { Aspect } from "./attachments.ts";
import type { Draw, StencilFace, StencilOp, Viewport } from "./draw.ts";
import { pixelX, pixelY, type Quad } from "./quads.ts";
import type { PixelPlace } from "./samples.ts";

/** Bits above the eighth are dropped afterwards. */
const STENCIL_OPS: Record<StencilOp, (stored: number, reference: number) => number> = {
  keep: (stored) => stored,
  zero: () => 0,
  replace: (_, reference) => reference,
  invert: (stored) => ~stored,
  increment_and_clamp: (stored) => Math.min(stored + 1, 0xff),
  decrement_and_clamp: (stored) => Math.max(stored - 1, 0),
  increment_and_wrap: (stored) => stored + 1,
  decrement_and_wrap: (stored) => stored - 1,
};

export class DepthStencilTests {
  private readonly draw: Draw;
  private readonly places: readonly PixelPlace[];
  /** Each is absent when its test is off. */
  private readonly depth: Aspect | undefined;
  private readonly stencil: Aspect | undefined;
  private readonly leastDepth: number;
  private readonly mostDepth: number;

  constructor(draw: Draw, { minDepth, maxDepth }: Required<Viewport>, places: readonly PixelPlace[]) {
    this.draw = draw;
    this.places = places;
    this.depth = draw.depthTest && Aspect.of(draw.framebuffer.depthStencil, "D");
    this.stencil = draw.stencilTest && Aspect.of(draw.framebuffer.depthStencil, "S");
    this.leastDepth = draw.depthClamp ? Math.min(minDepth, maxDepth) : 0;
    this.mostDepth = draw.depthClamp ? Math.max(minDepth, maxDepth) : 1;
  }

  /** Tests a mask of a lane's samples, and gives those that pass. */
  apply(quad: Quad, lane: number, mask: number, shaderDepth?: number, shaderStencil?: number): number {
    if (!this.depth && !this.stencil) return mask;
    const { primitive } = quad;
    const x = pixelX(quad, lane);
    const y = pixelY(quad, lane);
    const face = this.stencil && this.draw.stencilTest![primitive.facesFront ? "front" : "back"];
    for (let sample = 0; mask >> sample !== 0; sample++) {
      if (!(mask & (1 << sample))) continue;
      const place = this.places[sample];
      const offset = this.draw.framebuffer.depthStencil!.texelOffset(x, y, 0, 0, sample);
      const depth = shaderDepth ?? primitive.depth(x + place[0], y + place[1]);
      const passes = face
        ? this.testBoth(face, shaderStencil ?? face.reference, offset, depth)
        : this.testDepth(offset, depth);
      if (!passes) mask &= ~(1 << sample);
    }
    return mask;
  }

  private testBoth(face: StencilFace, reference: number, offset: number, depth: number): boolean {
    const { compareMask, writeMask } = face;
    const stored = this.stencil!.read(offset);
    const passesStencil = COMPARISONS[face.compareOp](reference & compareMask & 0xff, stored & compareMask);
    const passes = passesStencil && this.testDepth(offset, depth);
    const failOp = passesStencil ? face.depthFailOp : face.failOp;
    const fresh = STENCIL_OPS[passes ? face.passOp : failOp](stored, reference);
    this.stencil!.write(offset, ((fresh & writeMask) | (stored & ~writeMask)) & 0xff);
    return passes;
  }

  private testDepth(offset: number, unclamped: number): boolean {
    if (!this.depth) return true;
    const { compareOp, write } = this.draw.depthTest!;
    const depth = this.depth.quantise(
      Math.fround(Math.min(Math.max(unclamped, this.leastDepth), this.mostDepth)),
    );
    const passes = COMPARISONS[compareOp](depth, this.depth.read(offset));
    if (passes && write) this.depth.write(offset, depth);
    return passes;
  }
}
