/** The two store passes on seeded random programs, in which few locations make aliasing common. */
import { expect, test } from "@jest/globals";
import { Op } from "@wavesmith/ir";
import { parsePass, runPasses } from "@wavesmith/passes";
import { Random } from "../../../../test/random/random.ts";
import { apply, applyAndRun, findAll } from "./support.ts";

const ARRAYS = ["left", "right", "own", "spare", "group"];

/** @left and @right are one buffer. */
const PRELUDE = `shader compute
  var @left ssbo [2 stride 8]u32x2 set=0 binding=0
  var @right ssbo [2 stride 8]u32x2 set=0 binding=0
  var @table ubo [2 stride 8]u32x2 set=0 binding=1
  var @log ssbo [stride 4]u32 access=restrict set=0 binding=2
  var @own private [2]u32x2
  var @spare private [2]u32x2
  var @group shared [2]u32x2
  ${[...ARRAYS, "table", "log"].map((name) => `%${name} = deref_var @${name}`).join("\n")}
  %first = load_push_constant 0
  %second = load_push_constant 4
  copy_deref %own, %table
  copy_deref %spare, %left
  copy_deref %group, %table`;

class RandomProgram {
  private readonly lines = [PRELUDE];
  private readonly random: Random;
  private names = 0;
  private logged = 0;

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  text() {
    const bits = ["%first", "%second", "%first"].map((word, bit) =>
      this.define(`iand ${this.define(`ushr ${word}, ${bit}`)}, 1`),
    );
    this.block(["71", "72"], ["0", "1", ...bits], 24, 0);
    for (const array of ARRAYS) this.log(this.define(`load_deref ${this.path(`%${array}`, 2, ["0", "1"])}`));
    return this.lines.join("\n");
  }

  private define(instr: string) {
    const name = `%v${this.names++}`;
    this.lines.push(`${name} = ${instr}`);
    return name;
  }

  private path(root: string, depth: number, indices: readonly string[]): string {
    return depth === 0
      ? root
      : this.define(`deref_array ${this.path(root, depth - 1, indices)}, ${this.random.pick(indices)}`);
  }

  private log(value: string) {
    this.lines.push(`store_deref ${value}, ${this.define(`deref_array %log, ${this.logged++}`)}`);
  }

  private block(outerValues: string[], indices: string[], length: number, nesting: number) {
    const values = [...outerValues];
    const place = (depth: number) => this.path(`%${this.random.pick(ARRAYS)}`, depth, indices);
    const emit = (line: string) => this.lines.push(line);
    const observe = (value: string) => {
      values.push(value);
      this.log(value);
    };
    const storeComponents = () => {
      const array = `%${this.random.pick(ARRAYS)}`;
      const vector = this.path(array, 1, indices);
      const storeTo = (component: string) => emit(`store_deref ${100 + this.names}, ${component}`);
      const first = this.path(vector, 1, ["0"]);
      storeTo(first);
      this.random.pick([() => storeTo(this.path(array, 2, indices)), this.random.pick(simple), () => {}])();
      storeTo(this.path(vector, 1, ["1"]));
      if (this.random.pick([true, false])) observe(this.define(`load_deref ${first}`));
    };
    const simple: (() => unknown)[] = [
      () => observe(this.define(`load_deref ${place(2)}`)),
      () =>
        observe(
          this.define(
            `extract ${this.define(`load_deref ${place(1)}`)} component=${this.random.pick([0, 1])}`,
          ),
        ),
      () => emit(`store_deref ${this.define(`load_deref ${place(1)}`)}, ${place(1)}`),
      () => emit(`store_deref ${100 + this.names}, ${place(2)}`),
      () => {
        const pair = this.define(`vec ${this.random.pick(values)}, ${100 + this.names}`);
        emit(`store_deref ${pair}, ${place(1)} write_mask=${this.random.pick([0, 1, 2])}`);
      },
      () => {
        const depth = this.random.pick([0, 1, 2]);
        emit(`copy_deref ${place(depth)}, ${place(depth)}`);
      },
      () => observe(this.define(`deref_atomic ${this.path("%right", 2, indices)}, 1 atomic_op=iadd`)),
    ];
    const branch = () => {
      emit(`if ${this.define(`ieq ${this.random.pick(indices)}, 0`)} {`);
      this.block(values, indices, 3, nesting + 1);
      emit("} else {");
      this.block(values, indices, 2, nesting + 1);
      emit("}");
    };
    const loop = () => {
      const next = `%next${this.names}`;
      emit("loop {");
      const round = this.define(`phi 0, ${next}`);
      this.block(values, [...indices, round], 4, nesting + 1);
      emit(`${next} = iadd ${round}, 1`);
      emit(`if ${this.define(`ieq ${next}, 2`)} {\nbreak\n}\n}`);
    };
    const choices = [
      ...simple,
      ...simple,
      storeComponents,
      storeComponents,
      ...(nesting < 2 ? [branch, loop] : []),
    ];
    for (let i = 0; i < length; i++) this.random.pick(choices)();
  }
}

const SEEDS = Array.from({ length: 100 }, (_, index) => index + 1);

test.each(["opt-copy-prop-vars", "opt-combine-stores"])("%s keeps the meaning of random programs", (pass) => {
  const changed = SEEDS.filter((seed) => applyAndRun(pass, new RandomProgram(seed).text()).changed);
  expect(changed.length).toBeGreaterThan(SEEDS.length / 2);
});

test("past their bounds, the passes forget the oldest and still handle the newest", () => {
  const each = (line: (index: number) => string) =>
    Array.from({ length: 200 }, (_, index) => line(index)).join("\n");
  const text = `shader compute
    var @data ssbo [200 stride 8]u32x2 set=0 binding=0
    %data = deref_var @data
    ${each((i) => `%pair${i} = deref_array %data, ${i}\n%x${i} = deref_array %pair${i}, 0\nstore_deref ${i}, %x${i}`)}
    %newest = load_deref %x199
    %oldest = load_deref %x0
    %y = deref_array %pair198, 1
    store_deref %oldest, %y`;
  const { shader } = applyAndRun("opt-copy-prop-vars", text);
  expect(findAll(shader, ({ op }) => op === Op.load_deref)).toHaveLength(1);
  const combined = applyAndRun("opt-combine-stores", text).shader;
  expect(findAll(combined, ({ op }) => op === Op.store_deref)).toHaveLength(200);
});

test("opt-combine-stores leaves nothing for a second run", () => {
  for (const seed of SEEDS.slice(0, 10)) {
    const { shader } = apply("opt-combine-stores", new RandomProgram(seed).text());
    expect([seed, runPasses(shader, [parsePass("opt-combine-stores")])]).toEqual([seed, false]);
  }
});
