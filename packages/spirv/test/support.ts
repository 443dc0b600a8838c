import { sourceTools } from "@wavesmith/compiler/node";
import { Bindings, BufferView, IrEngine, Memory } from "@wavesmith/emulator";
import { CompileError, printShader, validateShader, type Shader } from "@wavesmith/ir";
import { readSpirv, type ReadOptions } from "@wavesmith/spirv";

const tools = sourceTools("wasm");

export function assemble(text: string): Promise<Uint8Array> {
  return tools.assembleSpirv(text, { spirvVersion: "1.5" });
}

export function glsl(
  text: string,
  stage: "compute" | "vertex" | "fragment" = "compute",
): Promise<Uint8Array> {
  return tools.compileGlsl(`#version 460\n${text}`, { stage, file: "test.glsl" });
}

/** A compute shader with `lane`, and a buffer `data` of `type`. */
export function kernel(body: string, { type = "uint", before = "", lanes = 8 } = {}): Promise<Uint8Array> {
  return glsl(`${before}
    layout(local_size_x = ${lanes}) in;
    layout(binding = 0) buffer Data { ${type} data[]; };
    void main() {
      uint lane = gl_LocalInvocationIndex;
      ${body}
    }`);
}

export interface ModuleParts {
  readonly capabilities?: string;
  readonly annotations?: string;
  readonly declarations?: string;
  readonly functions?: string;
  /** The Function variables of main. */
  readonly locals?: string;
}

/** Assembly for eight lanes, with %lane, constants %c0 to %c9, and %own, a pointer to the lane's word of a buffer. */
export function moduleText(body: string, parts: ModuleParts = {}): string {
  const constants = Array.from({ length: 10 }, (_, i) => `%c${i} = OpConstant %uint ${i}`);
  return `OpCapability Shader
    ${parts.capabilities ?? ""}
    %glsl = OpExtInstImport "GLSL.std.450"
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" %index %data
    OpExecutionMode %main LocalSize 8 1 1
    OpDecorate %index BuiltIn LocalInvocationIndex
    OpDecorate %Words ArrayStride 4
    OpDecorate %Data Block
    OpMemberDecorate %Data 0 Offset 0
    OpDecorate %data DescriptorSet 0
    OpDecorate %data Binding 0
    ${parts.annotations ?? ""}
    %void = OpTypeVoid
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %float = OpTypeFloat 32
    %Main = OpTypeFunction %void
    %Words = OpTypeRuntimeArray %uint
    %Data = OpTypeStruct %Words
    %DataPointer = OpTypePointer StorageBuffer %Data
    %WordPointer = OpTypePointer StorageBuffer %uint
    %Input = OpTypePointer Input %uint
    %Local = OpTypePointer Function %uint
    %data = OpVariable %DataPointer StorageBuffer
    %index = OpVariable %Input Input
    %true = OpConstantTrue %bool
    %false = OpConstantFalse %bool
    ${constants.join("\n")}
    ${parts.declarations ?? ""}
    %main = OpFunction %void None %Main
    %entry = OpLabel
    ${parts.locals ?? ""}
    %lane = OpLoad %uint %index
    %own = OpAccessChain %WordPointer %data %c0 %lane
    ${body}
    OpReturn
    OpFunctionEnd
    ${parts.functions ?? ""}`;
}

export function asm(body: string, parts?: ModuleParts): Promise<Uint8Array> {
  return assemble(moduleText(body, parts));
}

export function read(bytes: Uint8Array, options?: ReadOptions): Shader {
  const shader = readSpirv(bytes, options);
  validateShader(shader);
  return shader;
}

/** The shader's text, less its source positions. */
export function textOf(bytes: Uint8Array, options?: ReadOptions): string {
  return printShader(read(bytes, options)).replace(/^ *line .*\n/gm, "");
}

/** Only the ifs, loops and breaks, on one line. */
export function outline(bytes: Uint8Array): string {
  const lines = textOf(bytes).match(/^ *(if|loop|break|\}).*/gm) ?? [];
  return lines.map((line) => line.trim().replace(/ %\d+/, "")).join(" ");
}

export function refusal(bytes: Uint8Array, options?: ReadOptions): string {
  try {
    readSpirv(bytes, options);
  } catch (error) {
    if (error instanceof CompileError) return `${error.kind}: ${error.message}`;
    throw error;
  }
  return "accepted";
}

/** Runs the shader, both raw and folded, on a buffer that starts with `input`. Gives the buffer if they agree. */
function runBuffer(bytes: Uint8Array, input: ArrayBufferView, options: ReadOptions = {}): ArrayBuffer {
  const [plain, folded] = [true, false].map((raw) => runOnce(read(bytes, { ...options, raw }), input));
  const differs = new Uint8Array(plain).some((byte, i) => byte !== new Uint8Array(folded)[i]);
  if (differs) throw new Error(`raw gives ${new Uint32Array(plain)}, but folded ${new Uint32Array(folded)}`);
  return plain;
}

export function runOnce(shader: Shader, input: ArrayBufferView, waveSize: 32 | 64 = 64): ArrayBuffer {
  const memory = new Memory();
  const buffer = memory.allocate(input.byteLength);
  buffer.bytes.set(new Uint8Array(input.buffer));
  const bindings = new Bindings();
  bindings.bind(0, 0, { buffer: new BufferView(buffer) });
  const pushConstants = new Uint8Array(BigUint64Array.of(BigInt(buffer.address)).buffer);
  new IrEngine(shader, { waveSize }).dispatch({ memory, bindings, pushConstants, workgroups: [1, 1, 1] });
  return buffer.bytes.slice().buffer;
}

export function run(
  bytes: Uint8Array,
  words: readonly number[] = Array(8).fill(0),
  options?: ReadOptions,
): number[] {
  return [...new Uint32Array(runBuffer(bytes, Uint32Array.from(words), options))];
}

/** An instruction that is newer than the assembler, by its opcode. Each operand must be one word. */
export function byOpcode(opcode: number, operands: string): string {
  return `OpNop\n!${((operands.split(" ").length + 1) << 16) | opcode} ${operands}\nOpNop`;
}
