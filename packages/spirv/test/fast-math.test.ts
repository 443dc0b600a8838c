import { expect, test } from "@jest/globals";
import { assemble, moduleText, textOf } from "./support.ts";

const EVERYTHING = 0x7000f;
const CONTRACT = 0x10000;

/** The assembler is older than FloatControls2, so its enumerants are given by number. */
async function productWith(byDefault: number | undefined, own: number | undefined) {
  const text = moduleText(
    `%x = OpConvertUToF %float %lane
    %square = OpFMul %float %x %x
    %bits = OpBitcast %uint %square
    OpStore %own %bits`,
    {
      capabilities: "OpCapability !6029",
      annotations: own === undefined ? "" : `OpDecorate %square !40 !${own}`,
      declarations: `%flags = OpConstant %uint ${byDefault ?? 0}`,
    },
  );
  const mode = byDefault === undefined ? "" : "OpExecutionModeId %main !6028 %float %flags";
  const shader = textOf(await assemble(text.replace("OpDecorate", `${mode}\nOpDecorate`)));
  return {
    exact: /fmul .* exact/.test(shader),
    special: shader.includes("float32_controls=preserve_special"),
  };
}

test.each([
  [undefined, undefined, false, false],
  [EVERYTHING, undefined, false, false],
  [CONTRACT, undefined, false, true],
  [0, undefined, true, true],
  [EVERYTHING, 0, true, true],
  [0, EVERYTHING, false, true],
  [undefined, EVERYTHING & ~1, false, true],
])("fast-math flags of %s by default and %s on a product", async (byDefault, own, exact, special) => {
  expect(await productWith(byDefault, own)).toEqual({ exact, special });
});
