import { expect, test } from "@jest/globals";
import { countInstructions, parseShader } from "@wavesmith/ir";
import { R600_LOWER_NARROW_ACCESS, targetOptions } from "@wavesmith/passes";

function loweredSize(scratchBytes: number) {
  const shader = parseShader(`shader compute scratch_size=${scratchBytes}
    %id = load_local_invocation_index
    %byte = u2u8 %id
    store_scratch %byte, %id`);
  R600_LOWER_NARROW_ACCESS.with(targetOptions()).run(shader);
  return countInstructions(shader.body);
}

test("scratch is cleared a word at a time, but no further than an R600's registers reach", () => {
  expect(loweredSize(2048) - loweredSize(1024)).toBe(256);
  expect(loweredSize(400_000)).toBe(loweredSize(2048));
});
