/** ALU ops, by the evaluator that the constant folder uses, under the shader's float controls. */
import { Attribute, evaluateAlu, FloatControl, Op, opInfo, type Instr, type Shader } from "@wavesmith/ir";
import type { ValueInfo } from "@wavesmith/ir";
import { EmulatorError } from "../../core/error.ts";
import type { Program } from "../program.ts";
import type { Step } from "../wave.ts";

/** Works as `evaluateAlu` does. */
export type Evaluation = (operands: Uint32Array) => void;

const operands = new Uint32Array(32);

export function aluStep(instr: Instr, program: Program): Step {
  const result = program.register(instr);
  const sources = instr.sources.map((source) => program.register(source));
  const evaluate = evaluation(program.shader, instr.op, sources[instr.info.widthSource].bits);
  return ({ words, lanes }) => {
    for (const lane of lanes) {
      for (let i = 0; i < sources.length; i++) {
        const at = sources[i].at(lane);
        operands[2 * i] = words[at];
        operands[2 * i + 1] = words[at + 1];
      }
      evaluate(operands);
      const at = result.at(lane);
      words[at] = operands[0];
      words[at + 1] = operands[1];
    }
  };
}

/** An op at a shared width, as the shader's float controls have it. */
export function evaluation(shader: Shader, op: Op, bits: number): Evaluation {
  const { name, sources, result } = opInfo(op);
  const asks = (value: ValueInfo, control: FloatControl): boolean =>
    value.base === "float" && (floatControls(shader, value.bits ?? bits) & control) !== 0;

  if (op !== Op.f2f16_rtz && asks(result!, FloatControl.round_to_zero)) {
    if (op === Op.f2f16 && bits === 32) return evaluation(shader, Op.f2f16_rtz, bits);
    throw new EmulatorError("unsupported", `the interpreter cannot round ${name} towards zero`);
  }
  const flushed = [...sources.keys()].filter((position) =>
    asks(sources[position], FloatControl.denorm_flush),
  );
  const flushesResult = asks(result!, FloatControl.denorm_flush);
  if (flushed.length === 0 && !flushesResult) return (words) => evaluateAlu(op, bits, words);
  return (words) => {
    for (const position of flushed) flushDenormal(words, 2 * position, sources[position].bits ?? bits);
    evaluateAlu(op, bits, words);
    if (flushesResult) flushDenormal(words, 0, result!.bits ?? bits);
  };
}

function floatControls(shader: Shader, bits: number): FloatControl {
  if (bits === 16) return shader.get(Attribute.float16_controls);
  return shader.get(bits === 32 ? Attribute.float32_controls : Attribute.float64_controls);
}

/** Where the exponent is zero, only the sign stays. */
function flushDenormal(words: Uint32Array, at: number, bits: number): void {
  if (bits === 16 && !(words[at] & 0x7c00)) words[at] &= 0x8000;
  else if (bits === 32 && !(words[at] & 0x7f800000)) words[at] &= 0x80000000;
  else if (bits === 64 && !(words[at + 1] & 0x7ff00000)) {
    words[at] = 0;
    words[at + 1] &= 0x80000000;
  }
}
