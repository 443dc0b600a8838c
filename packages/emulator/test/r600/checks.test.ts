import { describe, expect, test } from "@jest/globals";
import type { TracedStep } from "@wavesmith/emulator";
import { faultOf } from "../harness.ts";
import { dispatch, draw, EXPORT, loadFrom, STORE } from "./harness.ts";

/** Each argument is a group, with `|` between its slots. */
const groups = (...all: string[]) =>
  all.map((group, index) => `${index} ${group.replaceAll("|", "\n")}`).join("\n");
const alu = (...all: string[]) => `ALU\n${groups(...all)}`;
const lines = (...all: string[]) => all.join("\n");
const fault = (kind: string, reason: RegExp) => ({ kind, reason: expect.stringMatching(reason) });

const ZERO = alu("x: MOV R2.x, 0");
const ifLaneAbove = (lane: number, opcode = "ALU_PUSH_BEFORE") =>
  `${opcode}\n0 x: PRED_SETGT_INT _.x, R0.x, ${lane} update_active`;
const loop = (name: string, body: string) =>
  lines(
    `LOOP_START_DX10 after_${name}`,
    `top_${name}:`,
    body,
    `LOOP_BREAK end_${name}`,
    `end_${name}:`,
    `LOOP_END top_${name}`,
    `after_${name}:`,
  );

describe("groups", () => {
  test.each([
    "x: MOV R2.x, Param0.x",
    "x: INTERP_X R2.x, Param0.x, Param0.x VEC_210 | y: INTERP_X _.y, R0.x, Param0.y VEC_210",
  ])("a parameter is refused as any source but an interpolation's last: %s", (group) => {
    expect(faultOf(() => dispatch(alu(group)))).toMatchObject(fault("bad-program", /can be a parameter/));
  });

  test("every slot reads before any writes, and PV and PS hold the last group's results", () => {
    const program = alu(
      "x: MOV R2.x, 5 | y: MOV R2.y, R0.x",
      "x: MOV R2.x, R2.y | y: MOV _.y, R2.x | t: MULLO_INT _.x, R2.x, 10",
      "x: ADD_INT R2.x, R2.x, PV.y | y: MOV R2.y, PS",
      "x: ADD_INT R2.x, PV.x, R2.y",
    );
    expect(dispatch(lines(program, STORE))).toEqual([55, 56, 57, 58]);
  });

  test("a predicate chooses lanes within a clause", () => {
    const program = alu(
      "x: PRED_SETGT_INT _.x, R0.x, 1 update_predicate",
      "x: MOV R2.x, 7 predicate:one",
      "x: MOV R2.x, 9 predicate:zero",
    );
    expect(dispatch(lines(program, STORE))).toEqual([9, 9, 7, 7]);
  });

  test("an illegal bundle is refused, with its place", () => {
    const error = faultOf(() => dispatch(alu("x: ADD R2.x, R0.x, R1.x | y: ADD R2.y, R2.x, R3.x")));
    expect(error).toMatchObject({
      kind: "bad-program",
      place: { file: "shader.glsl", line: 7, address: 16 },
    });
    expect(error?.message).toMatch(/read.*ADD R2\.x/);
  });

  test("a fetch cannot take its address from its own clause", () => {
    const dependent = `TEX\nGET_GRADIENTS_H R2.x___, R0.xxxx\nGET_GRADIENTS_H R2.x___, R2.xxxx\n${EXPORT}`;
    expect(faultOf(() => draw(dependent))).toMatchObject(fault("bad-program", /same clause/));
  });

  test.each([
    ["rv670", "3.1", "3.2", Math.sin(3.1)],
    ["rv770", "0.25", "0.75", 1],
    ["cypress", "-0.25", "-0.6", -1],
  ])("%s takes the angle %s, but not %s", (target, reduced, unreduced, sine) => {
    const run = (angle: string) => draw(lines(alu(`t: SIN R2.x, ${angle}`), EXPORT), { target });
    expect(run(reduced)[0]).toBeCloseTo(sine, 5);
    expect(faultOf(() => run(unreduced))).toMatchObject(fault("bad-program", /is not reduced/));
  });
});

describe("registers", () => {
  test("a GPR beyond the declared count is refused, even where no lane goes", () => {
    const program = lines(
      ZERO,
      ifLaneAbove(9),
      alu("x: MOV R4.x, 0"),
      "POP next pop_count:1",
      "next:",
      STORE,
    );
    expect(dispatch(program, { gprs: 5 })).toEqual([0, 0, 0, 0]);
    expect(faultOf(() => dispatch(program))).toMatchObject(
      fault("undeclared-register", /R4 is beyond the 4/),
    );
  });

  test("each lane indexes GPRs in its own way, within the declared count", () => {
    const program = lines(
      alu("x: MOVA_INT _.x, R0.x", "y: ADD_INT R[2+AR].y, R0.x, 20", "x: MOV R2.x, R[2+AR].y"),
      STORE,
    );
    expect(dispatch(program, { gprs: 6 })).toEqual([20, 21, 22, 23]);
    expect(faultOf(() => dispatch(program, { gprs: 5 }))?.kind).toBe("undeclared-register");
  });

  test.each([
    ["stored data", () => dispatch(lines(alu("x: ADD_INT R2.x, R3.x, 1"), STORE))],
    ["an address", () => dispatch(lines(ZERO, "MEM_RAT STORE_TYPED RAT0, R2.x___, R3"))],
    ["a branch", () => dispatch(lines("ALU_PUSH_BEFORE\n0 x: PRED_SETGT_INT _.x, R3.x, 0 update_active"))],
    ["an LDS address", () => dispatch(alu("x: LDS_WRITE _.x, R3.x, R0.x, 0"))],
    ["an export", () => draw(EXPORT)],
  ])("a register that was never written cannot decide %s", (use, run) => {
    expect(faultOf(run)).toMatchObject(fault("undefined-value", new RegExp(`decides ${use}`)));
  });

  test("poison is kept for each lane, and does not pass through the other side of a select", () => {
    const partly = lines(ifLaneAbove(0), alu("x: MOV R3.x, 8"), "POP next pop_count:1", "next:");
    expect(dispatch(lines(partly, alu("x: CNDE_INT R2.x, R0.x, 4, R3.x"), STORE))).toEqual([4, 8, 8, 8]);
    expect(faultOf(() => dispatch(lines(partly, alu("x: MOV R2.x, R3.x"), STORE)))?.place.lane).toBe(0);
  });
});

describe("the stack", () => {
  const pushes = (count: number) =>
    lines(...Array(count).fill(ifLaneAbove(-1)), ZERO, `POP next pop_count:${count}`, "next:");

  test.each([
    ["rv770", 2],
    ["cypress", 3],
    ["cayman", 2],
  ])("a size of 1 holds, on %s, %i pushes", (target, most) => {
    const run = (count: number) => draw(lines(pushes(count), EXPORT), { target, stackSize: 1 });
    expect(run(most)).toEqual([0, 0]);
    expect(faultOf(() => run(most + 1))).toMatchObject(fault("bad-program", /needs a size of 2/));
  });

  test("ALU_PUSH_BEFORE fails at the edge of an entry on Redwood, but not on Cypress", () => {
    expect(faultOf(() => dispatch(pushes(2), { target: "redwood" }))).toBeUndefined();
    expect(faultOf(() => dispatch(pushes(3), { target: "redwood" }))?.kind).toBe("hazard");
    expect(faultOf(() => dispatch(pushes(3), { target: "cypress" }))).toBeUndefined();
  });

  test("ALU_PUSH_BEFORE fails in nested loops on Cayman, where PUSH works", () => {
    const run = (program: string) => faultOf(() => dispatch(program, { target: "cayman" }))?.kind;
    const apart = lines("PUSH pushed", "pushed:", ifLaneAbove(1, "ALU"), "POP next pop_count:1", "next:");
    expect(run(loop("outer", pushes(1)))).toBeUndefined();
    expect(run(loop("outer", loop("inner", pushes(1))))).toBe("hazard");
    expect(run(loop("outer", loop("inner", apart)))).toBeUndefined();
  });

  test.each([
    [/no push to pop/, "POP next pop_count:1\nnext:"],
    [/no push to pop/, "TEX pop_count:1\nGET_GRADIENTS_H R2.xyzw, R0.xxxx"],
    [/one path reaches/, lines(ifLaneAbove(1), "JUMP next", "POP next pop_count:1", "next:")],
    [/not a loop/, lines("LOOP_START_DX10 next", "top:", ifLaneAbove(1), "LOOP_END top", "next:")],
  ])("pushes, pops and loops must nest: %s", (reason, program) => {
    expect(faultOf(() => dispatch(program))).toMatchObject(fault("bad-program", reason));
  });

  test("lanes that ALU_BREAK fails wait for the end of the loop", () => {
    const body = lines(
      "ALU_BREAK\n0 x: PRED_SETGT_INT _.x, R0.x, R2.x update_active",
      alu("x: ADD_INT R2.x, R2.x, 1"),
    );
    expect(
      dispatch(lines(ZERO, "LOOP_START_DX10 next", "top:", body, "LOOP_END top", "next:", STORE)),
    ).toEqual([0, 1, 2, 3]);
  });

  test("a loop that changes nothing is a deadlock", () => {
    expect(
      faultOf(() => dispatch(lines("LOOP_START_DX10 next", "top:", ZERO, "LOOP_END top", "next:")))?.kind,
    ).toBe("deadlock");
  });
});

describe("memory", () => {
  const chosenBank = (index: number) =>
    lines(
      alu(`x: MOVA_INT _.x, ${index}`, "x: SET_CF_IDX0 _.x"),
      "ALU KC0[CB1+IDX0:0-15]\n0 x: MOV R2.x, KC0[0].x",
      STORE,
    );

  test("an index reaches constant buffer 13, but not 14", () => {
    expect(dispatch(chosenBank(12), { lanes: 1 })).toEqual([113]);
    expect(faultOf(() => dispatch(chosenBank(13)))).toMatchObject(
      fault("bad-program", /constant buffer 14 is chosen at run time/),
    );
    expect(dispatch(lines("ALU KC0[CB15:0-15]\n0 x: MOV R2.x, KC0[0].x", STORE), { lanes: 1 })).toEqual([
      115,
    ]);
  });

  test("a lane reads its own store only after a marked write and WAIT_ACK", () => {
    const marked = `${STORE} mark type:indexed_ack`;
    const run = (...between: string[]) =>
      dispatch(lines(alu("x: ADD_INT R2.x, R0.x, 5"), ...between, loadFrom(18), STORE));
    expect(run(marked, "WAIT_ACK")).toEqual([5, 6, 7, 8]);
    expect(faultOf(() => run(marked))?.kind).toBe("missing-wait");
    expect(faultOf(() => run(STORE, "WAIT_ACK"))?.kind).toBe("missing-wait");
  });

  test("an atomic must return to the lane's own element", () => {
    const program = lines(
      alu("x: MOV R2.x, 1 | y: MOV R2.y, R0.x"),
      "MEM_RAT ADD_RTN RAT0, R2.xyzw, R0 mark type:indexed_ack",
    );
    expect(faultOf(() => dispatch(program))).toMatchObject(fault("bad-program", /return address/));
  });

  test("a barrier orders the LDS accesses of two waves, which stay within the declared size", () => {
    const program = (address: number) =>
      lines(
        alu(
          `x: LDS_WRITE _.x, ${address}, 0, 0`,
          "x: GROUP_BARRIER _.x",
          `x: LDS_ADD _.x, ${address}, 1, 0`,
          "x: GROUP_BARRIER _.x",
          `x: LDS_READ_RET _.x, ${address}, 0, 0`,
          "x: MOV R2.x, lds_queue_a_pop",
        ),
        STORE,
      );
    expect(new Set(dispatch(program(12), { lanes: 100 }))).toEqual(new Set([100]));
    expect(faultOf(() => dispatch(program(16)))?.kind).toBe("unmapped-memory");
  });
});

describe("pixels", () => {
  const killLeft = alu("x: KILLGT _.x, 1.0, R0.x | y: MUL_IEEE R2.y, R0.x, R0.x");

  test("a killed pixel runs on for derivatives, and keeps no colour", () => {
    const program = lines(killLeft, "TEX\nGET_GRADIENTS_H R2.x___, R2.yyyy", EXPORT);
    expect(draw(program)).toEqual([0, 2]);
    expect(faultOf(() => draw(program, { registers: { DB_SHADER_CONTROL: 0 } }))).toMatchObject(
      fault("bad-program", /killed/),
    );
  });

  test("only valid-pixel mode keeps helpers from writing memory", () => {
    const run = (mode: string) =>
      faultOf(() => draw(lines(ZERO, `MEM_RAT STORE_TYPED RAT0, R2.x___, R2 ${mode}`, EXPORT)))?.kind;
    expect(run("")).toBe("helper-write");
    expect(run("valid_pixel_mode")).toBeUndefined();
  });

  test.each([
    [/without an EXPORT_DONE/, "EXPORT pixel 0, R2.xxxx"],
    [/after its EXPORT_DONE/, lines(EXPORT, EXPORT)],
    [/declares 1 colours/, lines("EXPORT pixel 1, R2.xxxx", EXPORT)],
    [/cannot export a position/, "EXPORT_DONE position 60, R2.xxxx"],
  ])("exports are checked: %s", (reason, exports) => {
    expect(faultOf(() => draw(lines(ZERO, exports)))).toMatchObject(fault("bad-program", reason));
  });
});

test("a trace shows what each group writes in one lane", () => {
  const steps: TracedStep[] = [];
  dispatch(lines(alu("x: ADD_INT R2.x, R0.x, 5 | y: MOV _.y, R3.y"), STORE), {
    trace: { workgroup: [0, 0, 0], lane: 2, report: (step) => steps.push(step) },
  });
  expect(steps[1].values).toEqual([
    { name: "R2.x", word: 7 },
    { name: "PV.y", word: undefined },
  ]);
});
