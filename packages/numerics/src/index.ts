export * from "./amd-division.ts";
export * from "./amd.ts";
export * from "./bits.ts";
export * from "./float.ts";
export * from "./integer.ts";
export * from "./texel.ts";
export { hardwareFormatOf, hardwareFormats, texelFormats } from "./texel-format.ts";
export type { Channel, ChannelName, ChannelType, HardwareFormat, TexelFormat } from "./texel-format.ts";
