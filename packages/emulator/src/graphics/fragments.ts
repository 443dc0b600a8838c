/** The quads that one wave shades, what it exports for them, and its turn at their pixels' critical sections. */
import { lowestBit } from "@wavesmith/numerics";
import type { Quad } from "./quads.ts";
import { PIXEL_CENTER, type PixelPlace } from "./samples.ts";
import type { FragmentNeeds } from "./stages.ts";

export class FragmentBatch {
  /** Four lanes each, in primitive order. Under an interlock, no two overlap. */
  readonly quads: readonly Quad[];
  readonly samplePlaces: readonly PixelPlace[];
  /** Each lane's depth, if the shader gives one. */
  depths: Float32Array | undefined = undefined;
  /** Each lane's stencil reference, if the shader gives one. */
  stencils: Uint8Array | undefined = undefined;
  /** The samples that each lane's results may reach; none once it is discarded. */
  readonly sampleMasks: Int32Array;
  isShaded = false;
  /** By location, four words for each lane, as `writeTexel` takes them. */
  readonly colors: (Uint32Array | undefined)[] = [];
  private section: "before" | "inside" | "after" = "before";
  /** The batches that may keep this one out of its section. */
  private readonly rivals: FragmentBatch[] = [];
  private isOrdered = false;

  constructor(quads: readonly Quad[], samplePlaces: readonly PixelPlace[]) {
    this.quads = quads;
    this.samplePlaces = samplePlaces;
    this.sampleMasks = new Int32Array(4 * quads.length).fill(-1);
  }

  quadOf(lane: number): Quad {
    return this.quads[lane >> 2];
  }

  isHelper(lane: number): boolean {
    return this.quadOf(lane).live[lane & 3] === 0;
  }

  /** The lane's own sample if it has one, or else its pixel's centre. */
  shadedPlace(lane: number): PixelPlace {
    const { sample } = this.quadOf(lane);
    return sample === undefined ? PIXEL_CENTER : this.samplePlaces[sample];
  }

  /** The first covered sample of a pixel that is partly covered, or else its centre. */
  centroid(lane: number): PixelPlace {
    const mask = this.quadOf(lane).coverage[lane & 3];
    if (mask === 0 || mask === (1 << this.samplePlaces.length) - 1) return PIXEL_CENTER;
    return this.samplePlaces[lowestBit(mask)];
  }

  /** Where to export a colour. An attachment whose location is never asked for is left as it was. */
  colorWords(location: number): Uint32Array {
    return (this.colors[location] ??= new Uint32Array(16 * this.quads.length));
  }

  /** Notes the unfinished batches that came before this one and share a quad with it. */
  follow(earlier: readonly FragmentBatch[], interlock: FragmentNeeds["interlock"]): void {
    this.isOrdered = interlock === "ordered";
    for (const other of earlier) {
      if (other.isShaded || !other.quads.some((quad) => overlapsAny(quad, this.quads))) continue;
      this.rivals.push(other);
      if (!this.isOrdered) other.rivals.push(this);
    }
  }

  /** False while the wave must wait. */
  enterSection(): boolean {
    if (this.section !== "before") return true;
    const blocks = ({ section }: FragmentBatch): boolean =>
      section === "inside" || (section === "before" && this.isOrdered);
    if (this.rivals.some(blocks)) return false;
    this.section = "inside";
    return true;
  }

  leaveSection(): void {
    this.section = "after";
    this.rivals.length = 0;
  }
}

export function overlapsAny({ x, y }: Quad, quads: readonly Quad[]): boolean {
  return quads.some((other) => other.x === x && other.y === y);
}
