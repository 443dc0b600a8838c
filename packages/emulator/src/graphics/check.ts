/** Refuses, by name, a draw that makes no sense or that the rasteriser does not model. */
import type { TexelFormat } from "@wavesmith/numerics";
import { EmulatorError } from "../core/error.ts";
import type { ImageView } from "../resources/image.ts";
import type { Draw, Framebuffer, Viewport } from "./draw.ts";
import { GUARD_BAND } from "./primitive.ts";
import { LARGEST_FRAME } from "./quads.ts";
import { SAMPLE_PLACES } from "./samples.ts";
import { ASSEMBLIES } from "./vertices.ts";

const MOST_VERTICES = 2 ** 20;

export function checkDraw(draw: Draw): void {
  const { topology, count, first = 0, instanceCount = 1, firstInstance = 0 } = draw;
  if (!Object.hasOwn(ASSEMBLIES, topology)) {
    throw new EmulatorError("unsupported", `the rasteriser cannot draw a ${topology}`);
  }
  for (const [name, value] of Object.entries({ first, firstInstance }))
    checkRange(`a draw's ${name}`, value, 0, 2 ** 32 - 1);
  for (const [name, value] of Object.entries({ count, instanceCount }))
    checkRange(`a draw's ${name}`, value, 0, MOST_VERTICES);
  checkRange("the vertices of all instances", count * instanceCount, 0, MOST_VERTICES);
  for (const { format } of draw.vertexInputs ?? []) checkNarrow(format, "vertex data");
  checkFramebuffer(draw.framebuffer);
  if (draw.viewport) checkViewport(draw.viewport);
}

export function sampleCount({ colors, depthStencil }: Framebuffer): number {
  return (colors[0]?.view ?? depthStencil)?.image.samples ?? 1;
}

function checkFramebuffer(framebuffer: Framebuffer): void {
  const { width, height, colors, depthStencil } = framebuffer;
  checkRange("a framebuffer's width", width, 1, LARGEST_FRAME);
  checkRange("a framebuffer's height", height, 1, LARGEST_FRAME);
  const samples = sampleCount(framebuffer);
  if (!SAMPLE_PLACES[samples]) {
    throw new EmulatorError("unsupported", `the rasteriser draws 1 or 4 samples, not ${samples}`);
  }
  const checkAttachment = (name: string, { image, levels: [level] }: ImageView, wanted: number): void => {
    if (level.width < width || level.height < height) {
      const reason = `${name} is ${level.width} x ${level.height}, but the framebuffer is ${width} x ${height}`;
      throw new EmulatorError("bad-binding", reason);
    }
    if (image.samples !== wanted) {
      throw new EmulatorError("bad-binding", `${name} has a sample count of ${image.samples}, not ${wanted}`);
    }
    checkNarrow(image.format, "an attachment");
  };
  for (const { location, view, resolve } of colors) {
    checkAttachment(`colour attachment ${location}`, view, samples);
    if (resolve) checkAttachment(`resolve attachment ${location}`, resolve, 1);
  }
  if (depthStencil) checkAttachment("the depth and stencil attachment", depthStencil, samples);
}

function checkViewport({ x, y, width, height }: Viewport): void {
  if (width > 0 && height !== 0 && [x, y, width, height].every((value) => Math.abs(value) <= GUARD_BAND))
    return;
  const reason = `a viewport of ${width} x ${height} at ${x}, ${y} is empty, or passes the limit of ${GUARD_BAND}`;
  throw new EmulatorError("limit", reason);
}

function checkNarrow(format: TexelFormat, use: string): void {
  if (format.componentBits === 64) throw new EmulatorError("unsupported", `${use} cannot be ${format.name}`);
}

function checkRange(what: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new EmulatorError("limit", `${what} must be from ${least} to ${most}, not ${value}`);
}
