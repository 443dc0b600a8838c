import { compileShader, targetOptions, type BackEndOptions } from "@wavesmith/aco";
import { GcnEngine, IrEngine, Bindings, BufferView, Memory, type Engine } from "@wavesmith/emulator";
import { parseShader } from "@wavesmith/ir";
import { disassemble, findChip } from "@wavesmith/isa";
import { defaultPipeline, runPasses } from "@wavesmith/passes";

/** A shader of 64 lanes that has `%id`, its own word `%in` of a buffer, and stores `%out` back there. */
export function kernel(body: string, header = "workgroup=64") {
  return `shader compute ${header}
    var @data ssbo {[stride 4]u32 at 0} set=0 binding=0
    %id = load_local_invocation_index
    %data = resource_index @data, 0
    %offset = ishl %id, 2
    %in = load_ssbo %data, %offset
    ${body}
    store_ssbo %out, %data, %offset`;
}

export function compileText(text: string, target = "gfx1030", options: Partial<BackEndOptions> = {}) {
  const chip = findChip(target)!;
  const waveSize = options.waveSize ?? 64;
  const shader = parseShader(text);
  runPasses(shader, defaultPipeline(targetOptions(chip, waveSize)));
  const compiled = compileShader(shader, { chip, waveSize, validate: true, ...options });
  return { ...compiled, listing: () => disassemble(compiled.binary.code, { target, waveSize }) };
}

/** The words of the buffers at binding 0 of the first `sets` sets, after a run. */
function run(engine: Engine, sets: number) {
  const memory = new Memory();
  const bindings = new Bindings();
  const buffers = Array.from({ length: sets }, (_, set) => {
    const buffer = memory.allocate(1024);
    for (let word = 0; word < 256; word++) buffer.view.setUint32(4 * word, (word * 7 + set) % 50, true);
    bindings.bind(set, 0, { buffer: new BufferView(buffer) });
    return buffer;
  });
  engine.dispatch({ memory, bindings, workgroups: [1, 1, 1] });
  return buffers.map(({ bytes }) => [...new Uint32Array(bytes.slice().buffer)]);
}

export function runBoth(text: string, { binary }: ReturnType<typeof compileText>, sets = 1) {
  return {
    expected: run(new IrEngine(parseShader(text), { waveSize: binary.waveSize }), sets),
    actual: run(new GcnEngine(binary), sets),
  };
}

export function lines(count: number, line: (index: number) => string) {
  return Array.from({ length: count }, (_, index) => line(index)).join("\n");
}

/** Loads `count` values, runs `between`, and only then mixes them with `first` into `%out`. */
export function manyLiveValues(count: number, first: string, between = "") {
  return `${lines(count, (i) => `%at${i} = iadd %offset, ${256 + 4 * (i % 128)}\n%v${i} = load_ssbo %data, %at${i} access=volatile`)}
    ${between}
    %s0 = iadd ${first}, 0
    ${lines(count, (i) => `%m${i} = imul %s${i}, 3\n%s${i + 1} = ixor %m${i}, %v${count - 1 - i}`)}
    %out = iadd %s${count}, 0`;
}
