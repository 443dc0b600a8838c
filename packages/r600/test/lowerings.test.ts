import { describe, expect, test } from "@jest/globals";
import { Op, parseShader, printShader, walk } from "@wavesmith/ir";
import { findChip } from "@wavesmith/isa/r600";
import { runPasses } from "@wavesmith/passes";
import { R600_FIX_KCACHE_INDIRECT, R600_LOWER_TRIG, r600Pipeline, targetOptions } from "@wavesmith/r600";
import { CLASSES, compileText, fragment, lines, runCompiled } from "./support.ts";

const ANGLES = [0, Math.PI / 2, -Math.PI / 2, Math.PI, 1, 100];

const PIXEL_BYTES = 16;

/** The colour target, which starts with its first row. */
function firstRow(...parameters: Parameters<typeof runCompiled>) {
  return runCompiled(...parameters)[0].view;
}

describe.each(CLASSES)("on %s", (target) => {
  const chip = findChip(target)!;
  const sine = fragment("%angle = fmul %x, 200.0\n%out = fsin %angle");

  describe.each([
    ["fsin", Math.sin],
    ["fcos", Math.cos],
  ])("%s", (op, expected) => {
    test("is right at run time", () => {
      const choices = lines(
        ANGLES.length,
        (i) => `%is${i} = ieq %id, ${i}\n%a${i + 1} = bcsel %is${i}, ${ANGLES[i].toExponential()}, %a${i}`,
      );
      const row = firstRow(
        fragment(`%a0 = fmul %x, 1.0\n${choices}\n%out = ${op} %a${ANGLES.length}`),
        target,
      );
      ANGLES.forEach((angle, i) =>
        expect(row.getFloat32(PIXEL_BYTES * i, true)).toBeCloseTo(expected(angle), 4),
      );
    });

    test("folds rightly when its angle becomes constant after the lowering", () => {
      for (const angle of ANGLES) {
        const shader = parseShader(`shader fragment
          var @angle private f32
          %place = deref_var @angle
          store_deref ${angle.toExponential()}, %place
          %angle = load_deref %place
          %out = ${op} %angle
          store_output %out, 0 slot=0`);
        runPasses(shader, r600Pipeline(chip));
        const [folded] = shader.body.last!.sources;
        expect(folded.isConstant).toBe(true);
        expect(folded.floatValue).toBeCloseTo(expected(angle), 4);
      }
    });
  });

  test("a second range reduction changes nothing", () => {
    const shader = parseShader(sine);
    const pass = R600_LOWER_TRIG.with(targetOptions(chip));
    expect([pass.run(shader), pass.run(shader)]).toEqual([true, false]);
  });

  test("without range reduction, the emulator rejects the angle", () => {
    expect(() => runCompiled(sine, target, { skip: ["r600-lower-trig"] })).toThrow(/SIN/);
  });

  test("a pair of halves packs and unpacks, but only once it is split", () => {
    const pack = "%one = fmul %x, 2.0\n%pair = vec %one, -2.0\n%packed = pack_half_2x16 %pair";
    const packing = fragment(`${pack}\n%out = iadd %packed, 0`);
    const unpacking = fragment(
      "%word = iadd %id, 0xc0003c00\n%pair = unpack_half_2x16 %word\n%a = extract %pair component=0\n%b = extract %pair component=1\n%out = fsub %a, %b",
    );
    expect(firstRow(packing, target).getUint32(0, true)).toBe(0xc0003c00);
    expect(firstRow(unpacking, target).getFloat32(0, true)).toBe(3);
    expect(() => compileText(packing, target, { skip: ["r600-lower-pack-2x16"] })).toThrow("pack_half_2x16");
  });
});

test("buffers are counted across bindings, and a second fix changes nothing", () => {
  const shader = parseShader(`shader fragment
    var @late ubo [4]{u32 at 0} set=1 binding=0
    var @early ubo [12]{u32 at 0} set=0 binding=3
    %i = load_input 0 slot=0 interpolation=flat
    %early = resource_index @early, %i
    %late = resource_index @late, %i
    %a = load_ubo %early, 0
    %b = load_ubo %late, 0
    %out = iadd %a, %b
    store_output %out, 0 slot=0`);
  const pass = R600_FIX_KCACHE_INDIRECT.with(targetOptions(findChip("cypress")!));
  expect([pass.run(shader), pass.run(shader)]).toEqual([true, false]);
  let loads = 0;
  walk(shader.body, ({ op }) => (loads += Number(op === Op.load_ubo)));
  expect(loads).toBe(4);
  expect(printShader(shader)).toMatch(/umin %0, 1\n[^]*@late, 2\n[^]*@late, 3\n/);
});
