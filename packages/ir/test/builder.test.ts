import { expect, test } from "@jest/globals";
import {
  Access,
  AtomicOp,
  Attribute,
  Builder,
  identityOf,
  Op,
  OpSet,
  printShader,
  Shader,
  Stage,
  validateShader,
  walkOps,
} from "@wavesmith/ir";
import type { BuilderOptions } from "@wavesmith/ir";

function start(options?: BuilderOptions) {
  const shader = new Shader(Stage.compute);
  const builder = new Builder(shader, options);
  return { shader, builder, x: builder.loadLocalInvocationIndex() };
}

test("equal constants are one object, whatever their spelling", () => {
  const { shader } = start();
  expect(shader.int(-1, 8)).toBe(shader.int(255, 8));
  expect(shader.int(-1, 64)).toBe(shader.constant(64, 0xffffffff, 0xffffffff));
  expect(shader.float(1)).toBe(shader.int(0x3f800000));
  expect(shader.int(1, 16)).not.toBe(shader.int(1, 8));
  expect(shader.float(-0)).not.toBe(shader.float(0));
});

test("constants fold at their width, except in raw mode", () => {
  const { builder } = start();
  expect(builder.iadd(builder.int(200, 8), builder.int(100, 8))).toBe(builder.int(44, 8));
  const raw = start({ raw: true }).builder;
  expect(raw.iadd(raw.int(1), raw.int(2)).op).toBe(Op.iadd);
});

test("a constant goes second in a commutative op alone", () => {
  const { builder, x } = start();
  expect(builder.ixor(builder.int(5), x).sources).toEqual([x, builder.int(5)]);
  expect(builder.ishl(builder.int(5), x).sources[1]).toBe(x);
});

test("vectors cancel against their components", () => {
  const { builder, x } = start();
  const id = builder.loadWorkgroupId();
  expect(builder.extract(builder.vec([builder.int(1), x]), 1)).toBe(x);
  expect(builder.vec(builder.split(id))).toBe(id);
  expect(builder.vec(builder.split(id).reverse()).op).toBe(Op.vec);
});

test("numbering reuses a value only where it is visible", () => {
  const { builder, x } = start({ numbering: true });
  const outer = builder.bitCount(x);
  const branch = builder.beginIf(builder.elect());
  expect(builder.bitCount(x)).toBe(outer);
  const inner = builder.findLsb(x);
  builder.end(branch);
  expect(builder.findLsb(x)).not.toBe(inner);
});

test("numbering merges no atomic, subgroup op or load that may change", () => {
  const { builder, x } = start({ numbering: true });
  const isMerged = (make: () => unknown) => make() === make();
  expect(isMerged(() => builder.loadSsbo(32, 1, x, x, { access: Access.can_reorder }))).toBe(true);
  expect(isMerged(() => builder.loadSsbo(32, 1, x, x))).toBe(false);
  expect(isMerged(() => builder.sharedAtomic(x, x, { atomicOp: AtomicOp.iadd }))).toBe(false);
  expect(isMerged(() => builder.readFirstInvocation(x))).toBe(false);
});

test("a break added or removed keeps the phis after its loop in step", () => {
  const { shader, builder, x } = start({ raw: true });
  const loop = builder.beginLoop();
  const branch = builder.beginIf(builder.elect());
  const first = builder.break();
  builder.end(branch);
  const phi = builder.exitPhi(loop, [x]);
  builder.break();
  expect(phi.sources.map(({ op }) => op)).toEqual([x.op, Op.undef]);
  first.remove();
  expect(phi.sources.map(({ op }) => op)).toEqual([Op.undef]);
  expect(x.useCount).toBe(0);
  validateShader(shader);
});

test("a replacement that reads the old value goes on reading it", () => {
  const { shader, builder, x } = start({ raw: true });
  const user = builder.iadd(x, x);
  const replacement = builder.moveAfter(x).ineg(x);
  x.replaceUsesWith(replacement);
  expect(x.users().map(({ id }) => id)).toEqual([replacement.id]);
  expect(replacement.users().map(({ id }) => id)).toEqual([user.id]);
  validateShader(shader);
});

test("new code takes the position and exactness of the instruction at the cursor", () => {
  const { builder, x } = start({ raw: true });
  builder.position = { file: "a.comp", line: 3, column: 1 };
  builder.exact = true;
  const sum = builder.fadd(x, x);
  const product = new Builder(builder.shader).moveBefore(sum).fmul(x, x);
  expect([product.position?.line, product.exact, product.next?.id]).toEqual([3, true, sum.id]);
});

test("a twin keeps the attributes that it shares", () => {
  const { builder, x } = start();
  const atomic = builder.taskPayloadAtomic(x, x, { atomicOp: AtomicOp.umax, base: 8 });
  const twin = builder.intrinsicLike(atomic, Op.shared_atomic, [x, x]);
  expect([twin.get(Attribute.atomic_op), twin.get(Attribute.base)]).toEqual([AtomicOp.umax, 8]);
  expect(printShader(builder.shader)).toContain("shared_atomic %0, %0 atomic_op=umax base=8");
});

test("what an atomic stores comes from its table", () => {
  const { builder } = start();
  const stored = (old: number) =>
    builder.atomicResult(AtomicOp.dec_wrap, builder.int(old), builder.int(3)).low;
  expect([0, 1, 3, 4].map(stored)).toEqual([3, 0, 2, 3]);
});

test("a reduction's identity fits its type and width", () => {
  const { shader } = start();
  expect(identityOf(shader, Op.imin, 8).signedValue).toBe(127);
  expect(identityOf(shader, Op.imax, 64).signedValue).toBe(-(2 ** 63));
  expect(identityOf(shader, Op.iand, 1).low).toBe(1);
  expect(identityOf(shader, Op.fmax, 16).floatValue).toBe(-Infinity);
});

test("a wide phi loses every use of a replaced value, even once its sources have shifted", () => {
  const { shader, builder, x } = start({ raw: true });
  const values = Array.from({ length: 40 }, (_, i) => builder.iadd(x, builder.int(i)));
  const loop = builder.beginLoop();
  const jumps = values.map((value) => {
    const branch = builder.beginIf(builder.ieq(value, x));
    const jump = builder.break();
    builder.end(branch);
    return jump;
  });
  const phi = builder.exitPhi(loop, values.with(3, values[30]).with(35, values[30]));
  const positionsOfX = () => phi.sources.flatMap((source, position) => (source === x ? [position] : []));

  values[30].replaceWith(x);
  expect(positionsOfX()).toEqual([3, 30, 35]);
  jumps[0].remove();
  expect(values[20].users()).toContain(phi);
  values[20].replaceWith(x);
  expect(positionsOfX()).toEqual([2, 19, 29, 34]);
  validateShader(shader);
});

test("the only user of a value is found after a later one has gone", () => {
  const { builder, x } = start();
  const kept = builder.inot(x);
  const removed = builder.ineg(x);
  expect(x.onlyUser()).toBeUndefined();
  removed.remove();
  expect(x.onlyUser()).toBe(kept);
});

test("a set of ops says which shaders to skip and which instructions to visit", () => {
  const { shader, builder, x } = start();
  const negations = OpSet.of(Op.inot, Op.ineg);
  expect(shader.mayContainAny(negations)).toBe(false);
  const outer = builder.inot(x);
  builder.beginIf(builder.ult(outer, x));
  const inner = builder.ineg(x);
  expect(shader.mayContainAny(negations)).toBe(true);

  const visited: unknown[] = [];
  walkOps(shader.body, negations, (instr) => visited.push(instr.id));
  expect(visited).toEqual([outer.id, inner.id]);
});
