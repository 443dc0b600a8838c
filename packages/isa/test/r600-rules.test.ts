import { expect, test } from "@jest/globals";
import { Random } from "../../../test/random/random.ts";
import * as r600 from "../src/r600/index.ts";

const { assemble, checkProgram, decodeProgram, findChip, gprRead, NO_READ } = r600;

/** `;` ends a group, and `&` an instruction. */
function brokenRules(name, clause, heading = "ALU KC0[CB0:0-15]") {
  const chip = findChip(name)!;
  const lines = heading.startsWith("ALU") ? `0 ${clause}`.replaceAll(";", "\n0") : clause;
  const ending = chip.features.endOfProgramBit ? "NOP end_of_program" : "CF_END";
  const code = assemble(chip, `.unchecked\n${heading}\n${lines.replaceAll("&", "\n")}\n${ending}`);
  return [...new Set(checkProgram(chip, decodeProgram(chip, code)).map(({ rule }) => rule))];
}

const inSlots = (slots, text) =>
  [...slots].map((slot) => `${slot}: ${text.replaceAll("#", slot)}`).join(" & ");

// Each row is a rule, a chip, a clause that breaks the rule, and the least change that mends it.
test.each([
  ["opcode", "juniper", "x: FMA R0.x, 0, 0, 0", ["FMA", "MULADD"]],
  ["slots", "cypress", `${inSlots("xyz", "DOT4 _.#, 0, 0")} & w: ADD _.w, 0, 0`, ["ADD", "DOT4"]],
  [
    "slots",
    "cypress",
    "z: INTERP_Z _.z, R0.y, Param0.z VEC_210 & w: MUL _.w, R0.x, Param0.w VEC_210",
    ["MUL", "INTERP_Z"],
  ],
  ["slots", "cayman", inSlots("xyz", "MULLO_INT _.#, R0.x, R0.x"), [/$/, " & w: MULLO_INT _.w, R0.x, R0.x"]],
  ["slots", "cayman", `${inSlots("xy", "SIN _.#, R0.x")} & z: SIN _.z, R0.w`, ["R0.w", "R0.x"]],
  ["effects", "cypress", "x: KILLE _.x, 0, 0 & y: PRED_SETE _.y, 0, 0", ["PRED_SETE", "SETE"]],
  ["effects", "cypress", "x: SETE _.x, 0, 0 update_active", ["SETE", "PRED_SETE"]],
  ["destinations", "cypress", "x: MOV R1.x, 0 & t: SIN R1.x, 0", ["SIN R1", "SIN R2"]],
  ["sources", "rv770", "x: MOV R0.x, wave_id", ["wave_id", "0"]],
  ["read-ports", "cypress", "x: MOV R0.x, R1.x & y: MOV R0.y, R2.x", ["R2.x", "R2.x VEC_120"]],
  ["read-ports", "cypress", "x: MULADD R0.x, R1.x, R2.x, R3.x & y: MOV R0.y, R4.x", ["R4.x", "R1.x"]],
  ["read-ports", "cypress", "x: ADD R0.x, R1.x, R3.x & y: ADD R0.y, 0, R2.x", ["R3.x", "R1.x"]],
  ["read-ports", "rv770", "x: MULADD R0.x, KC0[0].x, KC0[0].z, KC0[1].x", ["KC0[0].z", "KC0[0].y"]],
  [
    "read-ports",
    "rv670",
    "x: MULADD R0.x, KC0[0].x, KC0[0].y, KC0[0].z & y: ADD R0.y, KC0[0].w, KC0[1].x",
    ["KC0[1]", "KC0[0]"],
  ],
  ["read-ports", "cypress", "x: MOV R0.x, 0 & t: MULADD R1.x, 0, 1.0, 2.0", ["0, 1.0", "R0.x, 1.0"]],
  [
    "read-ports",
    "cypress",
    "x: MOV R0.x, 0; x: MOV R0.x, 0 & t: MULADD R1.x, 0, 2.0, PV.x",
    ["PV.x", "PV.x SCL_122"],
  ],
  ["read-ports", "cypress", inSlots("xy", "INTERP_X _.#, R0.#, Param0.x VEC_201"), [/VEC_201/g, "VEC_210"]],
  ["constant-cache", "cypress", "x: MOV R0.x, KC0[16].x", ["16", "15"]],
  ["constant-cache", "cypress", "x: MOV R0.x, KC1[0].x", ["KC1", "KC0"]],
  ["previous-result", "cypress", "x: MOV R0.x, 0; x: MOV R0.x, PV.y", ["PV.y", "PV.x"]],
  ["previous-result", "cypress", "x: MOV R0.x, 0; x: MOV R0.x, PS", ["x: MOV", "t: SIN"]],
  ["address-register", "cypress", "x: MOV _.x, 0; y: MOV R0.y, R[1+AR].x", ["MOV _", "MOVA_INT _"]],
  ["address-register", "cypress", "x: MOVA_INT _.x, 0; x: MOVA_INT _.x, 0 & y: MOV R[1+AR].y, 0", ["&", ";"]],
  ["address-register", "cayman", "x: MOVA_INT (R2.x), 0; y: MOV R[1+AR].y, 0", ["(R2.x)", "_.x"]],
  [
    "relative-write",
    "rv770",
    "x: MOVA_INT _.x, 0; y: MOV R[1+AR].y, 0; y: MOV R0.y, R2.y",
    ["; y: MOV R0", "; x: NOP _.x; y: MOV R0"],
  ],
  ["clause-temporary", "cypress", "x: MOV R124.x, 0; x: MOV R0.x, R124.y", ["R124.y", "R124.x"]],
  ["lds-queue", "cypress", "x: LDS_READ_RET _.x, 0; x: MOV R0.x, lds_queue_a", ["_a", "_a_pop"]],
  ["lds-queue", "cypress", "x: LDS_ADD _.x, 0, 0; x: MOV R0.x, lds_queue_a_pop", ["ADD", "ADD_RET"]],
])("%s on %s: %s", (rule, chip, clause, [wrong, right]) => {
  expect(brokenRules(chip, clause)).toEqual([rule]);
  expect(brokenRules(chip, clause.replace(wrong, right))).toEqual([]);
});

test("the rules of locks and of fetch clauses", () => {
  expect(brokenRules("cypress", "x: MOV R0.x, 0", "ALU KC0[CB14+IDX0:0-15]")).toEqual(["constant-cache"]);
  expect(brokenRules("cypress", "x: MOV R0.x, 0", "ALU KC0[CB13+IDX0:0-15] KC1[CB15:0-15]")).toEqual([]);
  expect(brokenRules("cypress", "SAMPLE R1.x___, R0.xy00 & SAMPLE R2.xyzw, R1.xy00", "TEX")).toEqual([
    "clause",
  ]);
  expect(brokenRules("cypress", "SAMPLE R1.x___, R0.xy00 & SAMPLE R2.xyzw, R1.zy00", "TEX")).toEqual([]);
  expect(brokenRules("rv770", "VFETCH R1.xyzw, R0.x", "TEX")).toEqual(["clause"]);
  expect(brokenRules("cayman", "VFETCH R1.xyzw, R0.x", "TEX")).toEqual([]);
  expect(brokenRules("cayman", "VFETCH R124.xyzw, R0.x", "TEX")).toEqual(["clause-temporary"]);
  expect(() => assemble(findChip("cayman")!, "NOP")).toThrow("must finish with CF_END");
});

test.each([
  ["cypress", "x: SIN R0.x, 0", "SIN runs only in slot t"],
  ["rv670", "x: LSHL_INT R0.x, 0, 0", "LSHL_INT runs only in slot t"],
  ["cypress", "x: MOV R0.y, 0", "slot x cannot write channel y"],
  ["cypress", "t: MOV R0.y, 0", "goes to slot t only when slot y"],
  ["cypress", "x: MOV R0.x, 0 & t: BCNT_INT R1.x, 0", "BCNT_INT cannot run in slot t"],
  ["cayman", "x: MOV R0.x, 0 & t: MOV R1.x, 0", "cayman has no slot t"],
])("%s has no encoding for %s", (chip, clause, message) => {
  expect(() => brokenRules(chip, clause)).toThrow(message);
});

test("the solver agrees with trying every combination of swizzles", () => {
  const random = new Random(7);
  const cyclesOf = (slot) => (slot === 4 ? r600.TRANS_READ_CYCLES : r600.VECTOR_READ_CYCLES);
  const works = (reads, swizzles) => {
    const ports: number[] = [];
    return swizzles.every((swizzle, slot) =>
      reads[slot].every((read, source) => {
        if (read === NO_READ || (slot < 4 && source === 1 && read === reads[slot][0])) return true;
        return (ports[cyclesOf(slot)[swizzle][source] * 4 + (read % 4)] ??= read) === read;
      }),
    );
  };
  const canFinish = (reads, swizzles) =>
    works(reads, swizzles) &&
    (swizzles.length === 5 ||
      cyclesOf(swizzles.length).some((_, next) => canFinish(reads, [...swizzles, next])));

  const solver = new r600.BankSwizzleSolver(findChip("cypress")!);
  let solved = 0;
  for (let round = 0; round < 1000; round++) {
    const read = () => (random.below(5) === 0 ? NO_READ : gprRead(random.below(4), random.below(4)));
    const reads = Array.from({ length: 5 }, () => [read(), read(), read()]);
    reads.forEach(([first, second, third], slot) => solver.set(slot, first, second, third));
    const isSolved = solver.solve();
    expect(isSolved).toBe(canFinish(reads, []));
    if (isSolved) expect(works(reads, [...solver.swizzles])).toBe(true);
    solved += Number(isSolved);
  }
  expect(solved).toBeGreaterThan(200);
  expect(solved).toBeLessThan(800);
});

test("the stack's size and its bugs depend on the chip", () => {
  const sizes = (loops, pushes) =>
    ["rv670", "rv730", "cypress", "cayman"].map((name) => r600.stackSize(findChip(name)!, loops, pushes));
  expect(sizes(0, 3)).toEqual([2, 2, 1, 2]);
  expect(sizes(1, 0)).toEqual([1, 2, 1, 2]);
  const broken = (name, loops) =>
    [1, 2, 3, 4].filter((pushes) => r600.isPushBeforeBroken(findChip(name)!, loops, pushes));
  expect([broken("barts", 0), broken("cypress", 2), broken("cayman", 1), broken("cayman", 2)]).toEqual([
    [3, 4],
    [],
    [],
    [1, 2, 3, 4],
  ]);
});
