/** Inputs of any size, in each language. */
import { sourceTools } from "@wavesmith/compiler/node";

const OP_I_ADD = (5 << 16) | 128;

export function repeat(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join("\n");
}

export function kernel(body: string, before = ""): string {
  return `#version 450
    layout(local_size_x = 64) in;
    layout(binding = 0) buffer Data { uint word; vec4 vector; };
    ${before}
    void main() { ${body} }`;
}

export function spirvOf(glsl: string): Promise<Uint8Array> {
  return sourceTools().compileGlsl(glsl, { stage: "compute" });
}

/** Inlining makes 2^depth copies of the statements, which change the vector `x`. */
export function callTree(depth: number, statements: string): string {
  const callers = repeat(depth, (i) => `vec4 f${i + 1}(vec4 x) { return f${i}(f${i}(x)); }`);
  return kernel(`vector = f${depth}(vector);`, `vec4 f0(vec4 x) { ${statements} return x; }\n${callers}`);
}

/** SPIR-V assembly with `%uint`, `%bool`, `%one` and `%true`. */
export function assembly(body: string, declarations = "", annotations = ""): string {
  return `OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    ${annotations}
    %void = OpTypeVoid
    %Main = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %bool = OpTypeBool
    %one = OpConstant %uint 1
    %true = OpConstantTrue %bool
    ${declarations}
    %main = OpFunction %void None %Main
    %entry = OpLabel
    ${body}
    OpReturn
    OpFunctionEnd`;
}

export function assembled(text: string): Promise<Uint8Array> {
  return sourceTools().assembleSpirv(text, {});
}

export function nestedAssembly(depth: number): string {
  const open = (i: number): string =>
    `OpSelectionMerge %merge${i} None\nOpBranchConditional %true %then${i} %merge${i}\n%then${i} = OpLabel`;
  const close = (i: number): string => `OpBranch %merge${depth - 1 - i}\n%merge${depth - 1 - i} = OpLabel`;
  return assembly(`${repeat(depth, open)}\n${repeat(depth, close)}`);
}

async function wordsOf(text: string): Promise<Uint32Array> {
  return new Uint32Array(new Uint8Array(await assembled(text)).buffer);
}

export async function moduleWithBound(bound: number): Promise<Uint32Array> {
  const words = await wordsOf(assembly(""));
  words[3] = bound;
  return words;
}

/** One block of additions. It is written word by word, since an assembler would take seconds. */
export async function longModule(additions: number): Promise<Uint32Array> {
  const short = await wordsOf(assembly("%sum = OpIAdd %uint %one %one"));
  const at = short.indexOf(OP_I_ADD);
  const words = new Uint32Array(short.length + 5 * additions);
  words.set(short.subarray(0, at));
  for (let i = 0; i < additions; i++) {
    words.set(short.subarray(at, at + 5), at + 5 * i);
    words[at + 5 * i + 2] = words[3]++;
  }
  words.set(short.subarray(at), at + 5 * additions);
  return words;
}

/** An AmberScript that runs one workgroup of a kernel. */
export function script(glsl: string, buffers = "", bindings = ""): string {
  return `#!amber
SHADER compute kernel GLSL\n${glsl}\nEND
BUFFER data DATA_TYPE uint32 SIZE 8 FILL 0
${buffers}
PIPELINE compute pipeline
  ATTACH kernel
  BIND BUFFER data AS storage DESCRIPTOR_SET 0 BINDING 0
  ${bindings}
END
RUN pipeline 1 1 1\n`;
}

/** An AmberScript that covers a square frame with a fragment shader. */
export function drawScript(body: string, side: number): string {
  return `#!amber
SHADER vertex corners PASSTHROUGH
SHADER fragment paint GLSL
#version 450
layout(location = 0) out vec4 colour;
void main() { ${body} }
END
BUFFER frame FORMAT R32G32B32A32_SFLOAT
PIPELINE graphics pipeline
  ATTACH corners
  ATTACH paint
  BIND BUFFER frame AS color LOCATION 0
  FRAMEBUFFER_SIZE ${side} ${side}
END
RUN pipeline DRAW_RECT POS 0 0 SIZE ${side} ${side}\n`;
}
