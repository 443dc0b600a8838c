/** Seeded programs that are mostly control flow: early exits, flags, short loops and small arrays, all in variables. */
import {
  arrayType,
  Attribute,
  Builder,
  Mode,
  numericType,
  Op,
  Shader,
  Stage,
  type Instr,
} from "@wavesmith/ir";
import { Random } from "../../../../test/random/random.ts";

const LANES = 16;
const WORD = numericType("uint", 32);
const ARITHMETIC = [
  Op.iadd,
  Op.iadd,
  Op.isub,
  Op.imul,
  Op.iand,
  Op.ior,
  Op.ixor,
  Op.ishl,
  Op.ushr,
  Op.ishr,
  Op.umin,
  Op.imax,
];
const COMPARISONS = [Op.ieq, Op.ine, Op.ult, Op.uge, Op.ilt, Op.ige];

export function tangledShader(seed: number) {
  return new Tangler(seed).shader;
}

class Tangler {
  readonly shader = new Shader(Stage.compute);
  private readonly b = new Builder(this.shader, { raw: true });
  private readonly id = this.b.loadLocalInvocationIndex();
  private readonly words = [0, 1, 2].map((i) => this.local(`word${i}`, this.b.iadd(this.id, this.b.int(i))));
  private readonly flags = [0, 1].map((i) => this.local(`flag${i}`, this.b.bool(false)));
  private readonly counters: Instr[] = [];
  private readonly array: Instr;
  private readonly trace: Instr;

  private readonly random: Random;

  constructor(seed: number) {
    this.random = new Random(seed);
    const { b, shader } = this;
    shader.workgroupSize = [LANES, 1, 1];
    const out = shader.addVariable("out", Mode.ssbo, arrayType(WORD, LANES, 4));
    this.trace = b.derefArray(b.derefVar(out.set(Attribute.set, 0).set(Attribute.binding, 0)), this.id);
    this.array = b.derefVar(shader.addVariable("array", Mode.private, arrayType(WORD, 8)));
    for (let i = 0; i < 8; i++) this.store(b.int(i * i), b.derefArray(this.array, b.int(i)));
    this.statements(4, false, 4);
    for (const word of this.words) this.record(this.load(word));
  }

  private local(name: string, initial: Instr) {
    const type = initial.bits === 1 ? numericType("bool", 1) : WORD;
    const place = this.b.derefVar(this.shader.addVariable(name, Mode.private, type));
    this.store(initial, place);
    return place;
  }

  private load(place: Instr, bits = 32) {
    return this.b.intrinsic(Op.load_deref, bits, 1, [place], [0, 0]);
  }

  private store(value: Instr, place: Instr) {
    this.b.intrinsic(Op.store_deref, 0, 0, [value, place], [0, 0, 0]);
  }

  /** Mixes a value into the lane's output, so that the order of effects shows. */
  private record(value: Instr) {
    const { b } = this;
    this.store(b.iadd(b.imul(this.load(this.trace), b.int(31)), value), this.trace);
  }

  private element() {
    return this.b.derefArray(this.array, this.b.iand(this.word(0), this.b.int(7)));
  }

  private word(depth: number): Instr {
    const { b } = this;
    const leaves = [
      () => b.int(this.random.below(9)),
      () => this.load(this.random.pick(this.words)),
      () => this.load(this.random.pick(this.counters) ?? this.words[0]),
      () => this.id,
    ];
    const operations = [
      () => b.alu(this.random.pick(ARITHMETIC), [this.word(depth - 1), this.word(depth - 1)]),
      () => b.alu(this.random.pick(ARITHMETIC), [this.word(depth - 1), b.int(this.random.below(9))]),
      () => b.bcsel(this.condition(depth - 1), this.word(depth - 1), this.word(0)),
      () => this.load(this.element()),
    ];
    return this.random.pick(depth > 0 ? [...leaves, ...operations] : leaves)();
  }

  private condition(depth: number): Instr {
    const { b } = this;
    const compare = () => b.alu(this.random.pick(COMPARISONS), [this.word(depth), this.word(0)]);
    const leaves = [compare, compare, () => this.load(this.random.pick(this.flags), 1)];
    const operations = [
      () => b.inot(this.condition(depth - 1)),
      () =>
        b.alu(this.random.pick([Op.iand, Op.ior]), [this.condition(depth - 1), this.condition(depth - 1)]),
    ];
    return this.random.pick(depth > 0 ? [...leaves, ...operations] : leaves)();
  }

  private statements(depth: number, inLoop: boolean, count = this.random.below(4)) {
    const { b } = this;
    const plain = [
      () => this.store(this.word(2), this.random.pick(this.words)),
      () =>
        this.store(
          this.random.below(3) > 0 ? b.bool(this.random.below(2) > 0) : this.condition(0),
          this.random.pick(this.flags),
        ),
      () => (this.random.below(2) > 0 ? this.record(this.word(1)) : this.store(this.word(1), this.element())),
    ];
    const branch = () => this.branch(this.condition(1), depth - 1, inLoop);
    const nested = [
      branch,
      branch,
      branch,
      () => this.flagged(depth - 1, inLoop),
      () => this.scope(depth - 1),
      () => this.loop(depth - 1),
    ];
    for (let i = 0; i < count; i++) this.random.pick(depth > 0 ? [...plain, ...nested] : plain)();
  }

  private branch(condition: Instr, depth: number, inLoop: boolean, finish = () => {}) {
    const branch = this.b.beginIf(condition);
    for (const body of branch.bodies) {
      this.b.moveToEnd(body);
      if (this.random.below(3) > 0) this.statements(depth, inLoop);
      finish();
      if (inLoop && this.random.below(4) === 0) this.b.break();
    }
    this.b.end(branch);
  }

  /** An if that sets a flag, and one that tests it. */
  private flagged(depth: number, inLoop: boolean) {
    const flag = this.random.pick(this.flags);
    const set = () =>
      this.store(this.random.below(3) > 0 ? this.b.bool(this.random.below(2) > 0) : this.condition(0), flag);
    this.branch(this.condition(0), depth, false, set);
    const value = this.load(flag, 1);
    this.branch(this.random.below(2) > 0 ? value : this.b.inot(value), this.random.below(depth + 1), inLoop);
  }

  private scope(depth: number) {
    const loop = this.b.beginLoop();
    this.statements(depth, true, 1 + this.random.below(4));
    this.b.break();
    this.b.end(loop);
  }

  private loop(depth: number) {
    const { b } = this;
    const counter = this.local(`counter${this.shader.variableBound}`, b.int(this.random.below(2)));
    const limit = this.random.below(2) > 0 ? b.int(this.random.below(4)) : b.iand(this.word(0), b.int(3));
    const loop = b.beginLoop();
    this.counters.push(counter);
    if (this.random.below(3) === 0) this.statements(depth, true);
    const exit = b.beginIf(b.uge(this.load(counter), limit));
    b.break();
    b.end(exit);
    this.statements(depth, true);
    this.store(b.iadd(this.load(counter), b.int(1)), counter);
    this.counters.pop();
    b.end(loop);
  }
}
