import { expect, test } from "@jest/globals";
import { asm, outline, read, run, textOf } from "./support.ts";

const LENGTH = 1100;
const COUNTING = Array.from({ length: 2 * LENGTH }, (_, i) => i);

/** The buffer is also `%rows`, two arrays, of which `%first` and `%second` point at one each. */
function withRows(body: string, { length = LENGTH, annotations = "" } = {}) {
  const pointers = `%first = OpAccessChain %RowPointer %rows %c0 %c0
    %second = OpAccessChain %RowPointer %rows %c0 %c1`;
  return asm(`${pointers}\n${body}`, {
    annotations: `OpDecorate %Row ArrayStride 4
      OpDecorate %Pair ArrayStride ${4 * length}
      OpDecorate %Rows Block
      OpMemberDecorate %Rows 0 Offset 0
      OpDecorate %rows DescriptorSet 0
      OpDecorate %rows Binding 0
      ${annotations}`,
    declarations: `%length = OpConstant %uint ${length}
      %Row = OpTypeArray %uint %length
      %Pair = OpTypeArray %Row %c2
      %Rows = OpTypeStruct %Pair
      %RowsPointer = OpTypePointer StorageBuffer %Rows
      %RowPointer = OpTypePointer StorageBuffer %Row
      %zeros = OpConstantNull %Row
      %rows = OpVariable %RowsPointer StorageBuffer`,
  });
}

const LOAD_AND_STORE = "%row = OpLoad %Row %second\nOpStore %first %row";

test.each([
  ["a load and a store", LOAD_AND_STORE, COUNTING.slice(LENGTH)],
  ["OpCopyMemory", "OpCopyMemory %first %second", COUNTING.slice(LENGTH)],
  ["a store of null", "OpStore %first %zeros", Array(LENGTH).fill(0)],
])("%s of a large array is a loop, whatever its length", async (_, body, expected) => {
  expect(run(await withRows(body), COUNTING)).toEqual([...expected, ...COUNTING.slice(LENGTH)]);
  expect(read(await withRows(body, { length: 100_000_000 })).idBound).toBeLessThan(50);
});

test("a part of a large load is loaded alone, where the load stood", async () => {
  const bytes = await withRows(`%all = OpLoad %Rows %rows
    OpStore %own %c9
    %row = OpCompositeExtract %Row %all 0 0
    %word = OpCompositeExtract %uint %row 5
    OpStore %own %word`);
  expect(run(bytes, COUNTING).slice(0, 9)).toEqual([...Array(8).fill(5), 8]);
  expect(read(bytes).idBound).toBeLessThan(50);
});

test("a large load keeps what memory held before a later store", async () => {
  const bytes = await withRows("%row = OpLoad %Row %first\nOpStore %own %c9\nOpStore %second %row");
  expect(run(bytes, COUNTING).slice(LENGTH)).toEqual(COUNTING.slice(0, LENGTH));
});

test("a large array is loaded whole if it may overlap its copy, or is volatile", async () => {
  const aliased = await withRows(LOAD_AND_STORE, { annotations: "OpDecorate %rows Aliased" });
  expect(outline(aliased)).toBe("");
  const unused = await withRows("%row = OpLoad %Row %second Volatile");
  expect(textOf(unused).match(/load_deref/g)).toHaveLength(LENGTH);
});
