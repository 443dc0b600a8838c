import { R600Engine, R600GraphicsEngine } from "@wavesmith/emulator/r600";
import { cloneShader, parseShader } from "@wavesmith/ir";
import { decodeProgram, findChip, type R600Binary } from "@wavesmith/isa/r600";
import { compileR600, type R600Options } from "@wavesmith/r600";
import { firstDifference, referenceRun, run } from "../../../test/random/compare.ts";
import { VERTEX_SHADER } from "../../../test/random/frame.ts";

export { R600_CLASSES as CLASSES } from "../../../tools/support/targets.ts";
export const COMPUTE_CLASSES = ["cypress", "cayman"];

const BUFFERS = `
  var @results ssbo {[stride 4]u32 at 0} set=0 binding=0
  var @work ssbo {[stride 4]u32 at 0} set=0 binding=1
  var @integers ssbo {[stride 4]u32 at 0} set=0 binding=3
  var @uniforms ubo {[512 stride 4]u32 at 0} set=0 binding=4
  var @several ubo [4]{[512 stride 4]u32 at 0} set=0 binding=8`;

/** A fragment shader that has `%id`, which is below 256, and a random `%in`, and exports `%out`. */
export function fragment(body: string, declarations = "") {
  return `shader fragment ${BUFFERS}
    var @colour output u32 slot=0
    ${declarations}
    %coord = load_frag_coord
    %x = extract %coord component=0
    %y = extract %coord component=1
    %column = f2u32 %x
    %row = f2u32 %y
    %first = ishl %row, 4
    %id = iadd %first, %column
    %uniforms = resource_index @uniforms, 0
    %offset = ishl %id, 2
    %in = load_ubo %uniforms, %offset
    ${body}
    %colour = deref_var @colour
    store_deref %out, %colour`;
}

/** The same as a compute shader, which stores `%out`. */
export function kernel(body: string) {
  return `shader compute workgroup=128 ${BUFFERS}
    %ids = load_global_invocation_id
    %id = extract %ids component=0
    %uniforms = resource_index @uniforms, 0
    %offset = ishl %id, 2
    %in = load_ubo %uniforms, %offset
    ${body}
    %results = resource_index @results, 0
    store_ssbo %out, %results, %offset`;
}

export function compileText(text: string, target: string, options: R600Options = {}) {
  const chip = findChip(target)!;
  const compiled = compileR600(parseShader(text), chip, { validate: true, ...options });
  return { ...compiled, program: () => decodeProgram(chip, compiled.binary.code) };
}

const vertexShaders = new Map<string, R600Binary>();

/** The colour targets of a fragment shader, then the buffers, after a run of the compiled code. */
export function runCompiled(text: string, target: string, options: R600Options = {}) {
  const { binary } = compileText(text, target, options);
  if (binary.stage === "compute") return run(new R600Engine(binary), 1);
  const vertex =
    vertexShaders.get(target) ?? compileR600(cloneShader(VERTEX_SHADER), findChip(target)!).binary;
  vertexShaders.set(target, vertex);
  return run(new R600GraphicsEngine(vertex, binary), 1);
}

/** How the compiled code differs from the IR as it was written, on the first target where it does. */
export function difference(text: string, targets: readonly string[]) {
  const expected = referenceRun({ seed: 1, shader: parseShader(text) }, 64);
  if (!expected[0].bytes.some(Boolean)) return "the shader has no effect";
  for (const target of targets) {
    const found = firstDifference(expected, runCompiled(text, target));
    if (found) return `${target}: ${found}`;
  }
  return undefined;
}

export function lines(count: number, line: (index: number) => string) {
  return Array.from({ length: count }, (_, index) => line(index)).join("\n");
}

/** Fills a private array, overwrites a computed element, and reads another. */
export function indexedArray(length: number, filled = length) {
  return fragment(
    `%array = deref_var @array
    ${lines(filled, (i) => `%e${i} = deref_array %array, ${i}\n%v${i} = iadd %in, ${i}\nstore_deref %v${i}, %e${i}`)}
    %i = umod %id, ${length}
    %j = umod %in, ${length}
    %written = deref_array %array, %i
    store_deref %id, %written
    %read = deref_array %array, %j
    %a = load_deref %read
    %k = umod %a, ${length}
    %next = deref_array %array, %k
    %out = load_deref %next`,
    `var @array private [${length}]u32`,
  );
}

/** Loads `count` values that must all be live at once. */
export function manyLiveValues(count: number) {
  return kernel(`%integers = resource_index @integers, 0
    ${lines(count, (i) => `%v${i} = load_ssbo %integers, ${4 * (i % 512)} access=volatile`)}
    %work = resource_index @work, 0
    %s0 = ssbo_atomic %work, %offset, %in atomic_op=iadd
    ${lines(count, (i) => `%m${i} = imul %s${i}, 3\n%s${i + 1} = ixor %m${i}, %v${count - 1 - i}`)}
    %out = iadd %s${count}, 0`);
}
