/** The validator and the allocation checker must catch machine IR that is broken on purpose. */
import { expect, test } from "@jest/globals";
import { findChip, Opcode, VGPR0 } from "@wavesmith/isa";
import { Inst, Pseudo } from "../src/machine/inst.ts";
import { addEdge, MachineBlock, Program } from "../src/machine/program.ts";
import { validateProgram } from "../src/machine/validate.ts";
import { constant, Kind } from "../src/machine/value.ts";
import { allocateRegisters } from "../src/regalloc/allocate.ts";
import { checkAllocation } from "../src/regalloc/check.ts";
import { computeLiveness } from "../src/regalloc/liveness.ts";
import { Emitter } from "../src/select/emitter.ts";

function startProgram() {
  const emitter = new Emitter(new Program(findChip("gfx1030")!, 64));
  const startBlock = () => {
    emitter.block = new MachineBlock();
    emitter.block.index = emitter.program.blocks.push(emitter.block) - 1;
    return emitter.block;
  };
  startBlock();
  return { emitter, program: emitter.program, startBlock };
}

/** A loop whose two phis swap on every iteration, allocated. */
function swappingLoop() {
  const { emitter, program, startBlock } = startProgram();
  const entry = emitter.block;
  const initial = [1, 2].map((word) => emitter.toVgprs(constant(word)));
  const loop = startBlock();
  const [a, b] = [emitter.vgprs(1), emitter.vgprs(1)];
  loop.phis = [
    new Inst(undefined, Pseudo.Phi, [a], [initial[0], b]),
    new Inst(undefined, Pseudo.Phi, [b], [initial[1], a]),
  ];
  const store = emitter.add(Opcode.ds_write_b32, [], [a, b]);
  addEdge(entry, loop);
  addEdge(loop, loop);
  computeLiveness(program);
  allocateRegisters(program, { sgprs: 8, vgprs: 8 });
  return { program, loop, store };
}

test("the checker accepts phis that swap through a parallel copy", () => {
  const { program, loop } = swappingLoop();
  expect(loop.logicalMoves).toHaveLength(2);
  expect(() => checkAllocation(program)).not.toThrow();
});

test("the checker sees a copy missing from a back edge", () => {
  const { program, loop } = swappingLoop();
  loop.logicalMoves.pop();
  expect(() => checkAllocation(program)).toThrow(/holds %\d+.0, not %\d+.0/);
});

test("the checker sees an operand in the wrong register", () => {
  const { program, store } = swappingLoop();
  store.operandRegisters[0] = VGPR0 + 7;
  expect(() => checkAllocation(program)).toThrow("v7 holds nothing known");
});

test("a tuple fits exactly by moving the values that fragment the registers", () => {
  const { emitter, program } = startProgram();
  const values = Array.from({ length: 8 }, (_, word) => emitter.toVgprs(constant(word)));
  for (const pair of [0, 4]) emitter.add(Opcode.ds_write_b32, [], [values[pair], values[pair + 2]]);
  const load = emitter.add(Opcode.ds_read_b128, [emitter.vgprs(4)], [values[1]]);
  for (const odd of [1, 3, 5, 7]) emitter.add(Opcode.ds_write_b128, [], [values[odd], load.result]);
  computeLiveness(program);
  allocateRegisters(program, { sgprs: 8, vgprs: 8 });
  expect(program.allocated[Kind.Vector]).toBe(8);
  expect(load.moves).toHaveLength(2);
  expect(() => checkAllocation(program)).not.toThrow();
});

test("the validator sees scc overwritten before its use", () => {
  const { emitter, program } = startProgram();
  const condition = emitter.alu(Opcode.s_cmp_eq_u32, [constant(1), constant(2)]);
  emitter.alu(Opcode.s_wqm_b64, [emitter.exec]);
  emitter.spread(condition);
  expect(() => validateProgram(program)).toThrow("scc was overwritten");
});

test("the validator sees an operand of the wrong bank", () => {
  const { emitter, program } = startProgram();
  emitter.add(Opcode.s_not_b32, [emitter.sgprs(1)], [emitter.toVgprs(constant(1))]);
  expect(() => validateProgram(program)).toThrow("operand 0 does not fit");
});

test("the validator sees a value that one path does not define", () => {
  const { emitter, program, startBlock } = startProgram();
  const entry = emitter.block;
  const arm = startBlock();
  const value = emitter.toVgprs(constant(1));
  const merge = startBlock();
  emitter.add(Opcode.ds_write_b32, [], [value, value]);
  addEdge(entry, arm);
  addEdge(entry, merge);
  addEdge(arm, merge);
  expect(() => validateProgram(program)).toThrow("not defined on every path");
});
