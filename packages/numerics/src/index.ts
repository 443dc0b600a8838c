export * from "./bits.ts";
export * from "./float.ts";
export * from "./integer.ts";
