import { CompileError, type Shader, type Stage } from "@wavesmith/ir";

/** A number is converted to the constant's declared type; `{ bits }` is its bit pattern. */
export type SpecializationValue = number | bigint | boolean | { readonly bits: number | bigint };

export interface ReadOptions {
  readonly entryPoint?: string;
  readonly stage?: Stage;
  readonly specialization?: ReadonlyMap<number, SpecializationValue>;
  readonly raw?: boolean;
  readonly file?: string;
}

export interface EntryPoint {
  readonly name: string;
  /** Undefined for a stage that cannot be compiled. */
  readonly stage: Stage | undefined;
  /** SPIR-V's name for the stage, such as `GLCompute`. */
  readonly model: string;
}

export function isSpirv(bytes: Uint8Array): boolean {
  if (bytes.length < 4) return false;
  const view = new DataView(bytes.buffer, bytes.byteOffset, 4);
  return view.getUint32(0, true) === 0x07230203 || view.getUint32(0) === 0x07230203;
}

export function listEntryPoints(_bytes: Uint8Array): EntryPoint[] {
  throw new CompileError("unsupported", "SPIR-V cannot be read yet");
}

export function readSpirv(_bytes: Uint8Array, _options: ReadOptions = {}): Shader {
  throw new CompileError("unsupported", "SPIR-V cannot be read yet");
}
