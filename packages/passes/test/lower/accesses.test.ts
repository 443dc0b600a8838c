/** Random loads and stores through derefs keep their meaning when they are made explicit, shrunk and merged. */
import { expect, test } from "@jest/globals";
import {
  Attribute,
  Builder,
  derefType,
  Op,
  parseShader,
  type Instr,
  type NumericType,
  type Shader,
} from "@wavesmith/ir";
import {
  LOWER_EXPLICIT_IO,
  OPT_MERGE_ACCESSES,
  OPT_OFFSETS,
  OPT_SHRINK_LOADS,
  targetOptions,
} from "@wavesmith/passes";
import { Random } from "../../../../test/random/random.ts";
import { runAndCompare } from "./compare.ts";

const TARGET = targetOptions();
const BLOCK =
  "{[4 stride 4]u32 at 0, u32x3 at 16, u32 at 28, [2 stride 4]u32x2(stride 8) at 32, [2 stride 8]u64 at 48}";
const DECLARATIONS = `shader compute
  var @out ssbo {[64 stride 4]u32 at 0} binding=0 access=restrict
  var @data ssbo ${BLOCK} binding=1
  var @alias ssbo ${BLOCK} binding=1
  var @shared shared ${BLOCK} zero_initialised
  var @constants ubo ${BLOCK} binding=2
  var @push push_constant ${BLOCK}`;
const WRITABLE = 3;

function randomShader(seed: number): Shader {
  const random = new Random(seed);
  const shader = parseShader(DECLARATIONS);
  const b = new Builder(shader, { numbering: true });
  const [out, ...variables] = shader.variables;
  const zeroOrOne = b.iand(b.extract(b.loadNumWorkgroups(), 0), b.int(seed & 1 ? 1 : 2));
  // Most shaders keep to a few variables, so that their accesses meet.
  const favourites = [random.below(WRITABLE), random.below(variables.length)];

  const randomDeref = (choices: number): Instr => {
    const favourite = favourites[random.below(2)];
    let deref = b.derefVar(variables[favourite < choices ? favourite : favourites[0]]);
    for (let type = derefType(deref); type.kind !== "numeric"; type = derefType(deref)) {
      if (type.kind === "struct")
        deref = b.derefStruct(deref, random.below(2) ? 0 : random.below(type.members.length));
      if (type.kind !== "array") continue;
      const index = b.int(random.below(type.length! - 1));
      deref = b.derefArray(
        deref,
        random.below(3) ? b.iadd(index, b.int(random.below(2))) : b.iadd(zeroOrOne, index),
      );
    }
    return deref;
  };

  const seen: Instr[] = [b.int(77)];
  for (let step = 0; step < 14; step++) {
    const isStore = random.below(2) === 0;
    const deref = randomDeref(isStore ? WRITABLE : variables.length);
    const { bits, components } = derefType(deref) as NumericType;
    if (isStore) {
      const part = (_: unknown, i: number) =>
        b.convert(b.iadd(seen[random.below(seen.length)], b.int(100 * step + i)), "uint", "uint", bits);
      b.storeDeref(b.vec(Array.from({ length: components }, part)), deref, {
        writeMask: random.below(2 ** components),
      });
    } else {
      const value = b.loadDeref(bits, components, deref);
      for (let i = 0; i < components; i++)
        if (random.below(4)) seen.push(b.convert(b.extract(value, i), "uint", "uint", 32));
    }
  }
  const results = b.derefStruct(b.derefVar(out), 0);
  seen.forEach((value, i) => b.storeDeref(value, b.derefArray(results, b.int(i))));
  return shader;
}

const isExplicit = (instr: Instr) => instr.has(Attribute.align);

test("random accesses keep their meaning and claim only true alignments", () => {
  const explicit = LOWER_EXPLICIT_IO.with(TARGET);
  let before = 0;
  let after = 0;
  for (let seed = 0; seed < 150; seed++) {
    const shader = randomShader(seed);
    const lowered = runAndCompare(shader, [explicit]);
    expect(lowered.filter((instr) => instr.info.kind === "deref" || instr.get(Attribute.write_mask))).toEqual(
      [],
    );
    const merged = runAndCompare(shader, [
      explicit,
      ...(seed % 4 < 2 ? [OPT_OFFSETS.with(TARGET)] : []),
      OPT_SHRINK_LOADS.with(TARGET),
      OPT_MERGE_ACCESSES.with(TARGET),
    ]);
    for (const access of merged.filter(isExplicit)) {
      const offset = access.sources[access.info.offsetSource!];
      if (offset.op === Op.const)
        expect((offset.low + access.get(Attribute.base)) % access.get(Attribute.align)).toBe(0);
    }
    before += lowered.filter(isExplicit).length;
    after += merged.filter(isExplicit).length;
  }
  expect(after).toBeLessThan(0.8 * before);
});
