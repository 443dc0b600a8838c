export { describeSystemError, readInputFile, readInputStream } from "./files.ts";
export { includeFinder, readTextIfThere } from "./includes.ts";
export { compileGlsl, sourceTools, TOOL_CHOICES, type CompileGlslOptions, type ToolChoice } from "./tools.ts";
