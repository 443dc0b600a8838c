/** Faults that other compilers have shipped. */
import { describe, expect, test } from "@jest/globals";
import { GENERATIONS } from "../../../tools/support/targets.ts";
import { compileText, kernel, manyLiveValues, runBoth } from "./support.ts";

describe.each(GENERATIONS)("%s", (target) => {
  test("a value that is spilled at a join is stored for the lanes of both arms", () => {
    const join = `%odd = iand %id, 1
      %isOdd = ieq %odd, 1
      if %isOdd {
        %left = load_ssbo %data, 8 access=volatile
      } else {
        %right = load_ssbo %data, 12 access=volatile
      }
      %joined = phi %left, %right
      %late = imul %joined, %in`;
    const text = kernel(`${join}\n${manyLiveValues(24, "%id").replace("%out =", "%mixed =")}
      %both = iadd %joined, %late
      %out = ixor %mixed, %both`);
    const compiled = compileText(text, target, { maxVgprs: 12 });
    expect(compiled.stats.spilledVgprs).toBeGreaterThan(0);
    const { expected, actual } = runBoth(text, compiled);
    expect(actual).toEqual(expected);
  });

  test("in a loop, the wait for a store to shared memory stays ahead of the barrier", () => {
    const barrier =
      "barrier execution_scope=workgroup memory_scope=workgroup semantics=acquire|release modes=shared";
    const body = `%first = load_ssbo %data, 4 access=volatile
      %rounds = read_first_invocation %first
      %mirror = isub 508, %offset
      loop {
        %round = phi 0, %next
        %value = phi %in, %sum
        ${barrier}
        %theirs = load_shared %mirror
        %sum = iadd %theirs, %value
        %next = iadd %round, 1
        ${barrier}
        %done = uge %next, %rounds
        if %done {
          break
        }
        store_shared %sum, %offset
      }
      %out = phi %sum`;
    const text = kernel(`store_shared %in, %offset\n${body}`, "workgroup=128 shared_size=512");
    const compiled = compileText(text, target);
    // The store at the loop's end is reached from the barrier at its top only round the back edge.
    expect(compiled.listing()).toMatch(
      /^\.L\w+:\n(?:(?!.*(?:s_barrier|\.L)).*\n)*?.*s_waitcnt .*lgkmcnt\(0\)\n(?:(?!.*ds_).*\n)*?\s*s_barrier/m,
    );
    const { expected, actual } = runBoth(text, compiled);
    expect(actual).toEqual(expected);
  });
});
