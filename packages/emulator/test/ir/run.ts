import { Bindings, BufferView, IrEngine, Memory, type Dispatch } from "@wavesmith/emulator";
import { parseShader } from "@wavesmith/ir";

export interface RunOptions extends Partial<Dispatch> {
  readonly lanes?: number;
  readonly waveSize?: 32 | 64;
  /** Attributes of the shader. */
  readonly header?: string;
  /** The first words of the buffer. */
  readonly words?: readonly number[];
}

/**
 * Runs text IR that has %lane, and a buffer of 256 words as @data and as the handle %data.
 * If the text defines %result, each lane stores it in its own word. Gives one word for each lane.
 */
export function run(body: string, options: RunOptions = {}): number[] {
  return runWhole(body, options).slice(0, options.lanes ?? 4);
}

export function runWhole(body: string, options: RunOptions = {}): number[] {
  const {
    lanes = 4,
    waveSize,
    header = "",
    words = [],
    memory = new Memory(),
    bindings = new Bindings(),
  } = options;
  const shader = parseShader(`shader compute workgroup=${lanes} ${header}
    var @data ssbo {[stride 4]u32 at 0} set=0 binding=0
    %lane = load_local_invocation_index
    %data = resource_index @data, 0
    %own = ishl %lane, 2
    ${body}
    ${body.includes("%result =") ? "store_ssbo %result, %data, %own" : ""}`);
  const buffer = memory.allocate(1024);
  const contents = new Uint32Array(buffer.bytes.buffer);
  contents.set(words);
  bindings.bind(0, 0, { buffer: new BufferView(buffer) });
  new IrEngine(shader, { waveSize }).dispatch({ workgroups: [1, 1, 1], ...options, memory, bindings });
  return [...contents];
}
