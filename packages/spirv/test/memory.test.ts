import { expect, test } from "@jest/globals";
import { asm, kernel, run, textOf } from "./support.ts";

const REFERENCES = `#extension GL_EXT_buffer_reference2 : require
  #extension GL_EXT_shader_explicit_arithmetic_types : require`;

test("only variables with a dynamically indexed array stay in memory, even when it is through a call", async () => {
  const before = `uint counter = 5;
    uint table[3] = { 10, 20, 30 };
    uint pick(inout uint items[2], uint which) { counter++; return items[which]++; }`;
  const module = await kernel(
    `uint fixedOnly[2] = { 1, 2 }, passed[2] = { 100, 200 };
    uvec4 vector = uvec4(0);
    vector[lane % 4] = pick(passed, lane % 2);
    data[lane] = fixedOnly[1] + vector[lane / 2 % 4] + table[lane % 3] + passed[0] + counter;`,
    { before },
  );
  expect(run(module)).toEqual([219, 128, 139, 118, 129, 138, 119, 328]);
  expect(textOf(module).match(/^var @(\w+) private/gm)).toEqual(["var @param private", "var @table private"]);
});

test("a struct is copied between layouts, with a row-major matrix in it", async () => {
  const before = `struct Item { mat2x3 m; uint tag[2]; };
    layout(binding = 0, std140, row_major) buffer Wide { Item wide; };
    layout(binding = 0, std430) buffer Tight { layout(offset = 80) Item tight; };`;
  const input = Array.from({ length: 32 }, (_, i) => i);
  const words = run(await kernel("tight = wide;", { before, lanes: 1 }), input);
  expect(words.slice(20, 30)).toEqual([0, 4, 8, 23, 1, 5, 9, 27, 12, 16]);
});

test("a list is walked by device addresses, and pointers take arithmetic", async () => {
  const before = `${REFERENCES}
    layout(buffer_reference) buffer Node;
    layout(buffer_reference, buffer_reference_align = 16) buffer Node { Node next; uint value; uint sum; };
    layout(push_constant) uniform Root { Node root; };`;
  const module = await kernel(
    `root.next = root + 2;
    (root + 2).next = root + 1;
    uint sum = 0;
    for (Node node = root; uint64_t(node) != 0; node = node.next) node.sum = sum += node.value;`,
    { before, lanes: 1 },
  );
  const words = run(module, [0, 0, 1, 0, 0, 0, 20, 0, 0, 0, 300, 0]);
  expect([words[3], words[7], words[11]]).toEqual([1, 321, 301]);
  expect(textOf(module)).toMatch(/store_deref .* align=16/);
});

test("OpPtrAccessChain steps by the pointer's stride, backwards too", async () => {
  const module = await asm(
    `%slot = OpAccessChain %PushedAddress %push %c0
    %base = OpLoad %Address %slot
    %last = OpPtrAccessChain %Address %base %c7
    %back = OpSNegate %uint %lane
    %target = OpPtrAccessChain %Address %last %back
    OpStore %target %lane Aligned 4`,
    {
      capabilities: "OpCapability PhysicalStorageBufferAddresses",
      annotations: "OpDecorate %Address ArrayStride 4\nOpMemberDecorate %Push 0 Offset 0",
      declarations: `%Address = OpTypePointer PhysicalStorageBuffer %uint
        %Push = OpTypeStruct %Address
        %PushPointer = OpTypePointer PushConstant %Push
        %PushedAddress = OpTypePointer PushConstant %Address
        %push = OpVariable %PushPointer PushConstant`,
    },
  );
  expect(run(module)).toEqual([7, 6, 5, 4, 3, 2, 1, 0]);
});

test("qualifiers of a block and of its members reach the variable and each access", async () => {
  const before = "layout(binding = 1) restrict buffer Mixed { readonly uint source; coherent uint target; };";
  const text = textOf(await kernel("target = source;", { before }));
  expect(text).toMatch(/^var @Mixed .* access=restrict$/m);
  expect(text).toMatch(/load_deref.* access=restrict\|non_writeable/);
  expect(text).toMatch(/store_deref.* access=coherent\|restrict/);
});

test("each atomic gives the old value and stores the new", async () => {
  const ops = ["IIncrement", "IDecrement", "ISub", "SMin", "UMax", "Xor", "Exchange", "CompareExchange"];
  const operands = ["", "", "%c3", "%c3", "%c9", "%c3", "%c3", "%c0 %c2 %c5"];
  const steps = ops.map(
    (op, i) => `%pointer${i} = OpAccessChain %WordPointer %data %c0 %c${i}
    %old${i} = OpAtomic${op} %uint %pointer${i} %c1 %c0 ${operands[i]}`,
  );
  const module = await asm(`%first = OpIEqual %bool %lane %c0
    OpSelectionMerge %done None
    OpBranchConditional %first %once %done
    %once = OpLabel
    ${steps.join("\n")}
    %spare = OpAccessChain %WordPointer %data %c0 %c8
    OpAtomicStore %spare %c1 %c0 %old7
    OpBranch %done
    %done = OpLabel`);
  expect(run(module, [5, 5, 5, 5, 5, 5, 5, 5, 0])).toEqual([6, 4, 2, 3, 9, 6, 3, 2, 5]);
});

test("an atomic's semantics become barriers on the side where they act", async () => {
  const before = "#extension GL_KHR_memory_scope_semantics : require";
  const module = await kernel(
    `uint seen = atomicLoad(data[0], gl_ScopeDevice, gl_StorageSemanticsImage, gl_SemanticsAcquire);
    atomicStore(data[1], seen, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsRelease);`,
    { before },
  );
  expect(textOf(module).match(/(barrier|load_deref|store_deref).*/g)).toEqual([
    expect.stringMatching(/^load_deref.*access=coherent\|volatile/),
    "barrier execution_scope=none memory_scope=device semantics=acquire modes=ssbo|image",
    "barrier execution_scope=none memory_scope=workgroup semantics=release modes=shared|ssbo|task_payload",
    expect.stringMatching(/^store_deref.*access=coherent\|volatile/),
  ]);
});

test.each(["%element", "%copy", "%pointer", "%value", "nothing"])(
  "NonUniform is found on %s",
  async (target) => {
    const module = await asm(
      `%element = OpBitwiseAnd %uint %lane %c1
    %copy = OpCopyObject %uint %element
    %pointer = OpAccessChain %WordPointer %buffers %copy %c0 %c0
    %value = OpLoad %uint %pointer
    OpStore %own %value`,
      {
        annotations: target === "nothing" ? "" : `OpDecorate ${target} NonUniform`,
        declarations: `%Buffers = OpTypeArray %Data %c2
        %BuffersPointer = OpTypePointer StorageBuffer %Buffers
        %buffers = OpVariable %BuffersPointer StorageBuffer`,
      },
    );
    const flagged = textOf(module).match(/\w+_deref(?=.*non_uniform)/g);
    expect(flagged).toEqual(target === "nothing" ? null : ["load_deref"]);
  },
);

test("a pointer into a buffer may be chosen, and moved along its array", async () => {
  const module = await asm(
    `%low = OpULessThan %bool %lane %c4
    %ninth = OpAccessChain %WordPointer %data %c0 %c8
    %tenth = OpAccessChain %WordPointer %data %c0 %c9
    %chosen = OpSelect %WordPointer %low %ninth %tenth
    %odd = OpBitwiseAnd %uint %lane %c1
    %moved = OpPtrAccessChain %WordPointer %chosen %odd
    %value = OpLoad %uint %moved
    OpStore %own %value`,
    { capabilities: "OpCapability VariablePointers", annotations: "OpDecorate %WordPointer ArrayStride 4" },
  );
  expect(run(module, [...Array(8).fill(0), 10, 20, 30]).slice(0, 8)).toEqual([
    10, 20, 10, 20, 20, 30, 20, 30,
  ]);
});
