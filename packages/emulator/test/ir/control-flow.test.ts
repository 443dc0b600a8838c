import { expect, test } from "@jest/globals";
import { IrEngine } from "@wavesmith/emulator";
import { parseShader } from "@wavesmith/ir";
import { f32ToBits } from "@wavesmith/numerics";
import { run } from "./run.ts";

test("phis of a loop change together, and each break has its own source", () => {
  const body = `loop {
      %i = phi 0, %next
      %a = phi 10, %b
      %b = phi 20, %a
      %done = ieq %i, %lane
      if %done {
        break
      }
      %long = ieq %i, 2
      if %long {
        break
      }
      %next = iadd %i, 1
    }
    %result = phi %a, 99`;
  expect(run(body, { lanes: 5 })).toEqual([10, 20, 10, 99, 99]);
});

test("lanes reconverge after an if and after a loop", () => {
  const body = `%odd = iand %lane, 1
    %isOdd = ine %odd, 0
    if %isOdd {
      %inside = reduce %lane reduction=iadd
    } else {
      loop {
        %i = phi 0, %next
        %done = uge %i, %lane
        if %done {
          break
        }
        %next = iadd %i, 1
      }
      %after = reduce 100 reduction=iadd
    }
    %either = phi %inside, %after
    %all = reduce 1000 reduction=iadd
    %result = iadd %either, %all`;
  expect(run(body)).toEqual([4200, 4004, 4200, 4004]);
});

test("a value from outside a loop outlives its last use in the body", () => {
  const body = `%outer = iadd %lane, 1
    loop {
      %sum = phi 0, %more
      %partial = iadd %sum, %outer
      %other = imul %partial, 0
      %more = iadd %partial, %other
      %done = uge %more, 10
      if %done {
        break
      }
    }
    %result = phi %more`;
  expect(run(body)).toEqual([10, 10, 12, 12]);
});

const EXCHANGE = (barrier: string) => `store_shared %lane, %own
  ${barrier}
  %mirror = isub 508, %own
  %result = load_shared %mirror`;

test("a barrier orders waves under every seed, and its absence shows under some", () => {
  const mirrored = Array.from({ length: 128 }, (_, lane) => 127 - lane).join();
  const results = (barrier: string) =>
    [0, 1, 2, 3].map(
      (seed) => run(EXCHANGE(barrier), { lanes: 128, waveSize: 32, seed }).join() === mirrored,
    );
  expect(results("barrier execution_scope=workgroup")).not.toContain(false);
  expect(results("barrier execution_scope=subgroup")).toContain(false);
});

test("ids count x fastest, across waves and workgroups", () => {
  const body = `%id = load_global_invocation_id
    %x = extract %id component=0
    %y = extract %id component=1
    %wave = load_subgroup_id
    %tens = imul %y, 1000
    %hundreds = imul %wave, 100
    %both = iadd %tens, %hundreds
    %sum = iadd %both, %x
    %max = ssbo_atomic %data, 0, %sum atomic_op=umax`;
  expect(run(body, { lanes: 40, waveSize: 32, workgroups: [2, 3, 1] })[0]).toBe(2179);
});

test("a wait that nothing ends is a deadlock, and a loop that counts on meets the step limit", () => {
  const wait = `loop {
      %flag = load_ssbo %data, 0
      %set = ine %flag, 0
      if %set {
        break
      }
    }`;
  expect(() => run(wait)).toThrow(/deadlock/);
  expect(() => run("loop {\n%i = phi 0, %j\n%j = iadd %i, 1\n}", { stepLimit: 100_000 })).toThrow(
    /step limit/,
  );
});

test("a fault names the instruction, the lane and the source line", () => {
  const body = `line "blur.comp" 12 3
    %late = uge %lane, 2
    if %late {
      %bad = load_global 16:64
    }`;
  expect(() => run(body)).toThrow(/^blur.comp:12: .*unmapped.*load_global.*lane 2/);
});

test("denormals are flushed only where the shader asks", () => {
  const body = "%result = fmul 1e-30, 1e-10";
  expect(run(body)[0]).toBe(f32ToBits(Math.fround(1e-30) * Math.fround(1e-10)));
  expect(run(body, { header: "float16_controls=denorm_flush" })[0]).not.toBe(0);
  expect(run(body, { header: "float32_controls=denorm_flush" })[0]).toBe(0);
  expect(run("%result = fmul -1e-40, 1e30", { header: "float32_controls=denorm_flush" })[0]).toBe(2 ** 31);
});

test("what cannot be run is refused by name", () => {
  expect(() => new IrEngine(parseShader("shader vertex"))).toThrow("a vertex shader cannot be dispatched");
  expect(() => run("%result = load_vertex_index")).toThrow("a compute shader cannot use load_vertex_index");
  expect(() => run("%x = fadd 1.0, 2.0", { header: "float32_controls=round_to_zero" })).toThrow(
    /round fadd towards zero/,
  );
  expect(() => run("", { lanes: 2000 })).toThrow(/limit of 1024/);
});
