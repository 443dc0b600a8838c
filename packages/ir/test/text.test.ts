import { expect, test } from "@jest/globals";
import { cloneShader, parseShader, printShader } from "@wavesmith/ir";

const SAMPLE = `version 1
shader compute "main" workgroup=64,1,1
var @data ssbo {f32x4 at 0, [stride 4]u32 at 16} set=0 binding=1
var @picture uniform [2]combined(2d arrayed) set=1 binding=0

line "sum.comp" 7 0
%0 = load_global_invocation_id
%1 = extract %0 component=0
loop {
  %2 = phi 0, %7
  %3 = phi 1.5, %8
  %4 = uge %2, %1
  if %4 {
    break
  }
  line none
  %5 = u2f32 %2
  %6 = fmul %3, 0.1 exact
  %7 = iadd %2, -1
  %8 = fadd %5, %6
}
%9 = phi %3
%10 = deref_var @data
%11 = deref_struct %10 member=1
%12 = deref_array %11, %1
store_deref %9, %12 access=coherent|restrict
%13 = deref_atomic %12, 1 atomic_op=umax
%14 = resource_index @picture, 1
%15 = vec 0.5, 0.5, 0
%16 = tex_sample_lod:32x4 texture: %14, sampler: %14, coord: %15, lod: 0 dim=2d array data_type=float
%17 = iadd 0x123456789:64, undef:64
`;

test("text reads back as it was printed", () => {
  expect(printShader(parseShader(SAMPLE))).toBe(SAMPLE);
});

test("a clone prints as its original", () => {
  expect(printShader(cloneShader(parseShader(SAMPLE)))).toBe(SAMPLE);
});
