/** `@wavesmith/emulator/r600`: an entry of its own, so that runs on other targets never load the family's tables. */
export { R600Engine, R600GraphicsEngine } from "./engine.ts";
