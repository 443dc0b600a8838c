export { describeSystemError, readInputFile, readInputStream } from "./files.ts";
export { compileGlsl, sourceTools, TOOL_CHOICES, type CompileGlslOptions, type ToolChoice } from "./tools.ts";
