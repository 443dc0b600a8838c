/** The attachments of graphics pipelines: binding them, clearing them and reading a picture back. */
import { clearColor, clearDepthStencil, type Framebuffer, type ImageView } from "@wavesmith/emulator";
import { texelFormats, writeTexel, type TexelFormat } from "@wavesmith/numerics";
import type { Picture } from "../host.ts";
import type { Attachment, ClearValues, Pipeline, SetClearValues } from "../script.ts";
import type { Buffers } from "./buffers.ts";

const DEFAULT_CLEAR: ClearValues = { color: [0, 0, 0, 0], depth: 1, stencil: 0 };

export class Framebuffers {
  private readonly buffers: Buffers;
  private readonly clearValues = new Map<Pipeline, ClearValues>();
  private lastUsed: Framebuffer | undefined;

  constructor(buffers: Buffers) {
    this.buffers = buffers;
  }

  use({ graphics }: Pipeline): Framebuffer {
    const { size, resolves, depthStencil, blend } = graphics;
    const viewOf = ({ buffer, level, line }: Attachment): ImageView =>
      this.buffers.imageView(buffer, level, line);
    const colors = [...graphics.colors].map(([location, attachment], index) => ({
      location,
      blend,
      view: viewOf(attachment),
      resolve: index < resolves.length ? viewOf(resolves[index]) : undefined,
    }));
    this.lastUsed = { ...size, colors, depthStencil: viewOf(depthStencil!) };
    return this.lastUsed;
  }

  setClearValues({ pipeline, values }: SetClearValues): void {
    this.clearValues.set(pipeline, { ...(this.clearValues.get(pipeline) ?? DEFAULT_CLEAR), ...values });
  }

  clear(pipeline: Pipeline): void {
    const { color, depth, stencil } = this.clearValues.get(pipeline) ?? DEFAULT_CLEAR;
    const { colors, depthStencil } = this.use(pipeline);
    const fractions = color.map((component) => component / 255);
    for (const view of colors.flatMap(({ view, resolve }) => (resolve ? [view, resolve] : [view]))) {
      clearColor(view, view.image.format.sampledType === "float" ? fractions : color);
    }
    clearDepthStencil(depthStencil!, depth, stencil);
  }

  lastFrame(): Picture | undefined {
    const color = this.lastUsed?.colors.toSorted((left, right) => left.location - right.location)[0];
    return color && pictureOf(color.resolve ?? color.view);
  }
}

/** The first sample of each pixel, clamped to eight bits a channel. */
function pictureOf(view: ImageView): Picture {
  const [{ width, height }] = view.levels;
  const { format } = view.image;
  const pixelFormat = pixelFormatFor(format);
  const data = new Uint8Array(width * height * pixelFormat.bytes);
  const pixels = new DataView(data.buffer);
  const words = new Uint32Array(4);
  const integers = new Int32Array(words.buffer);
  const lacksIntegerAlpha =
    format.sampledType !== "float" && format.channels.every(({ name }) => name !== "A");
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      view.read(view.texelOffset(x, y, 0, 0, 0), words);
      if (format.sampledType === "int")
        integers.forEach((value, index) => (words[index] = Math.max(value, 0)));
      // An integer's default alpha of 1 would leave the picture all but transparent.
      if (lacksIntegerAlpha) words[3] = 255;
      writeTexel(pixelFormat, pixels, (y * width + x) * pixelFormat.bytes, words);
    }
  }
  return { width, height, data };
}

/** An sRGB attachment keeps its encoding, which is what a viewer expects. */
function pixelFormatFor({ sampledType, channels }: TexelFormat): TexelFormat {
  const floatType = channels.some(({ type }) => type === "SRGB") ? "SRGB" : "UNORM";
  return texelFormats().get(`R8G8B8A8_${sampledType === "float" ? floatType : "UINT"}`)!;
}
