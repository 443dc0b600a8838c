/** An atomic op that exists only in a copy of defs/ goes through the real passes and the interpreter. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "@jest/globals";
import { build, type Plugin } from "esbuild";
import { generate } from "../../src/generate.ts";
import { original, ROOT, workspaceWith } from "../workspace.ts";

type Packages = typeof import("@wavesmith/ir") &
  typeof import("@wavesmith/passes") &
  Pick<typeof import("@wavesmith/emulator"), "observeShader">;

const ENTRY = `export * from "@wavesmith/ir";
export * from "@wavesmith/passes";
export { observeShader } from "@wavesmith/emulator";`;

const NEW_OP = 'take: { type: uint, legacy: take, stores: "bcsel(ult(old, data), old, isub(old, data))" }\n';

let packages: Packages;

beforeAll(async () => {
  const name = "ir/atomic-ops.yaml";
  const workspace = workspaceWith({ [name]: original(name) + NEW_OP });
  const { files, errors } = generate(join(workspace, "defs"));
  expect(errors).toEqual([]);
  const generated = new Map(files.map(({ path, text }) => [join(ROOT, path), text]));
  const regenerated: Plugin = {
    name: "regenerated",
    setup: (bundler) =>
      bundler.onLoad({ filter: /src.generated/ }, ({ path }) => ({
        contents: generated.get(path),
        loader: "ts",
      })),
  };
  const outfile = join(workspace, "packages.mjs");
  const stdin = { contents: ENTRY, resolveDir: ROOT };
  await build({
    stdin,
    outfile,
    bundle: true,
    format: "esm",
    tsconfig: join(ROOT, "tsconfig.json"),
    plugins: [regenerated],
  });
  packages = await import(pathToFileURL(outfile).href);
});

/** The text after some passes, which must leave the shader's behaviour as it was. */
function after(passes: string, text: string): string {
  const { observeShader, parsePass, parseShader, printShader, runPasses } = packages;
  const shader = parseShader(text);
  runPasses(
    shader,
    passes.split(" ").map((pass) => parsePass(pass)),
    { validate: true },
  );
  const before = parseShader(text);
  expect(observeShader(shader, { original: before })).toEqual(observeShader(before));
  return printShader(shader);
}

const BUFFER = `var @stock ssbo {u32 at 0, u32 at 4} binding=0
  %stock = deref_var @stock
  %left = deref_struct %stock member=0
  %copy = deref_struct %stock member=1`;

const TAKE_THREE = `shader compute workgroup=4
  ${BUFFER}
  store_deref 10, %left
  %old = deref_atomic_take %left, 3
  %now = load_deref %left
  store_deref %now, %copy`;

test("it is parsed in every family, under both names, and classified", () => {
  const { ALL_OPS, canRemove, canReorder, legacyAtomics, Operation, opInfo, parseShader, printShader } =
    packages;
  const families = ALL_OPS.map(opInfo).filter(({ operation }) => operation === Operation.atomic);
  expect(families.filter(({ name }) => legacyAtomics().has(`${name}_take`))).toHaveLength(8);
  const shader = parseShader("shader compute\n%0 = shared_atomic_take 0, 1");
  expect(printShader(shader)).toContain("shared_atomic 0, 1 atomic_op=take");
  expect([canRemove(shader.body.first!), canReorder(shader.body.first!)]).toEqual([false, false]);
  expect(() => parseShader("shader compute\n%0 = shared_atomic_swap 0, 1, 2 atomic_op=take")).toThrow(
    "other form",
  );
});

test("it runs as its entry says", () => {
  const { memory } = packages.observeShader(packages.parseShader(TAKE_THREE), { workgroups: [1, 1, 1] });
  expect([...memory["0:0"]]).toEqual([1, 1]);
});

test("the store passes and access inference see it read and write", () => {
  const text = after("opt-copy-prop-vars opt-combine-stores opt-access opt-dead-code", TAKE_THREE);
  expect(text).toMatch(/store_deref 10.*\n.*atomic_op=take\n.*load_deref/);
  expect(text).not.toMatch(/non_writeable|can_reorder/);
});

test("it is lowered to an explicit form, and to a loop where the target lacks it", () => {
  expect(after("lower-explicit-io", TAKE_THREE)).toMatch(/ssbo_atomic .* atomic_op=take/);
  const looped = after("lower-explicit-io lower-atomics:has=cmpxchg", TAKE_THREE);
  expect(looped).toMatch(/loop \{[^]*ult[^]*bcsel[^]*ssbo_atomic_swap/);
  expect(looped).not.toContain("take");
});

test("it counts as a write to memory, and is kept from helper lanes", () => {
  const fragment = "shader fragment\n%0 = global_atomic 0:64, 1 atomic_op=take";
  expect(after("gather-info", fragment)).toContain("writes_memory");
  expect(after("lower-helper-writes", fragment)).toMatch(/helper_invocation[^]*if [^]*atomic_op=take/);
});

test("it takes one buffer at a time where the buffer is not uniform", () => {
  const text = `shader compute workgroup=8
    var @stocks ssbo [2]{u32 at 0}
    %lane = load_local_invocation_index
    %which = iand %lane, 1
    %stock = resource_index @stocks, %which
    %old = ssbo_atomic %stock, 0, 1 atomic_op=take access=non_uniform`;
  expect(after("lower-non-uniform-access", text)).toMatch(
    /loop \{[^]*read_first_invocation[^]*atomic_op=take\n/,
  );
});

test("it follows a task payload into shared memory", () => {
  const text = `shader task workgroup=4 task_payload_size=4
    store_task_payload 10, 0
    %old = task_payload_atomic 0, 3 atomic_op=take
    %counts = vec 1, 1, 1
    launch_mesh_workgroups %counts payload_size=4`;
  expect(after("lower-task-shader:payloadToSharedForAtomics", text)).toMatch(
    /shared_atomic .* atomic_op=take/,
  );
});
