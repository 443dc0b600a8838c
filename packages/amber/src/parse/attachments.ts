/** What attachments take from their pipelines, once the whole script is read. */
import { findDataType } from "../data-type.ts";
import { ScriptError } from "../error.ts";
import type { Attachment, Buffer, Pipeline, Script, Size } from "../script.ts";

const DEFAULT_COLOR = { name: "framebuffer", format: "B8G8R8A8_UNORM" };
const DEFAULT_DEPTH_STENCIL_FORMAT = "D32_SFLOAT_S8_UINT";

/** Gives each graphics pipeline the attachments that it lacks, and each attachment its size. */
export function completeAttachments(script: Script): void {
  const sized = new Set<Buffer>();
  for (const pipeline of script.pipelines.values()) {
    if (pipeline.type !== "graphics") continue;
    addDefaults(script, pipeline);
    const { size, colors, resolves, depthStencil } = pipeline.graphics;
    for (const attachment of [...colors.values(), ...resolves, depthStencil!]) {
      resize(attachment, size, sized.has(attachment.buffer));
      sized.add(attachment.buffer);
    }
    checkSamples(pipeline);
  }
}

/** Pipelines share a default depth and stencil buffer if their frames are alike. */
function addDefaults(script: Script, { line, graphics }: Pipeline): void {
  const attach = (name: string, format: string, samples: number): Attachment => {
    const shape = { type: "2d", width: 0, height: 1, depth: 1, levels: 1, samples } as const;
    const buffer = script.buffers.get(name) ?? {
      line,
      name,
      shape,
      type: findDataType(format)!,
      initializer: undefined,
    };
    script.buffers.set(name, buffer);
    return { line, buffer, level: 0 };
  };
  const { colors, size } = graphics;
  if (colors.size === 0) colors.set(0, attach(DEFAULT_COLOR.name, DEFAULT_COLOR.format, 1));
  const [color] = colors.values();
  const { samples } = color.buffer.shape;
  // No script can use this name, as # starts a comment.
  const name = `depth buffer #${size.width}x${size.height}x${samples}`;
  graphics.depthStencil ??= attach(name, DEFAULT_DEPTH_STENCIL_FORMAT, samples);
}

function resize({ buffer, level, line }: Attachment, frame: Size, isShared: boolean): void {
  const { name, shape, initializer } = buffer;
  const width = frame.width * 2 ** level;
  const height = frame.height * 2 ** level;
  const conflict = (other: string): ScriptError =>
    new ScriptError("fail", line, `${name} must be ${width} by ${height} for this framebuffer, but ${other}`);
  if (isShared && (shape.width !== width || shape.height !== height)) {
    throw conflict(`${shape.width} by ${shape.height} for another`);
  }
  if (initializer?.kind === "data" && shape.width * shape.height !== width * height) {
    throw conflict(`it has ${shape.width * shape.height} elements`);
  }
  shape.width = width;
  shape.height = height;
}

function checkSamples({ graphics: { colors, resolves, depthStencil } }: Pipeline): void {
  const [first] = colors.values();
  const { samples } = first.buffer.shape;
  const expectSamples = ({ line, buffer }: Attachment, wanted: number): void => {
    const { name, shape } = buffer;
    if (shape.samples === wanted) return;
    throw new ScriptError("fail", line, `${name} has SAMPLES ${shape.samples}, but needs ${wanted} here`);
  };
  for (const attachment of [...colors.values(), depthStencil!]) expectSamples(attachment, samples);
  for (const attachment of resolves) expectSamples(attachment, 1);
  const spare = resolves.at(samples > 1 ? colors.size : 0);
  if (spare) {
    throw new ScriptError(
      "fail",
      spare.line,
      `${spare.buffer.name} has no multisampled attachment to resolve`,
    );
  }
}
