export type * from "./binary.ts";
