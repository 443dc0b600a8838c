export { GcnGraphicsEngine } from "../gcn/graphics/engine.ts";
export { IrGraphicsEngine } from "../ir/graphics/engine.ts";
export { clearColor, clearDepthStencil } from "./attachments.ts";
export type {
  Blend,
  BlendEquation,
  BlendFactor,
  BlendOp,
  ColorAttachment,
  DepthTest,
  Draw,
  Framebuffer,
  GraphicsEngine,
  IndexInput,
  StencilFace,
  StencilOp,
  Topology,
  VertexInput,
  Viewport,
} from "./draw.ts";
