import { describe, expect, test } from "@jest/globals";
import { GENERATIONS } from "../../../tools/support/targets.ts";
import { compileText, kernel, lines, runBoth } from "./support.ts";

const TRIP_TO_MEMORY = 320;

function instructionsOf(compiled) {
  return compiled
    .listing()
    .split("\n")
    .filter((line) => line.startsWith("\t"))
    .map((line) => line.trim());
}

/** Each load is used at once, and no two are near enough to merge. */
function sumOfLoads(count, access = "") {
  return kernel(`%s0 = iadd %in, 1
    ${lines(
      count,
      (i) => `%k${i} = ixor %offset, ${4 * (i + 1)}
        %at${i} = ior %k${i}, 256
        %v${i} = load_ssbo %data, %at${i} ${access}
        %m${i} = imul %s${i}, 3
        %s${i + 1} = ixor %m${i}, %v${i}`,
    )}
    %out = iadd %s${count}, 0`);
}

describe("loads", () => {
  test("independent ones share a trip to memory, in one clause", () => {
    const compiled = compileText(sumOfLoads(8));
    expect(compiled.listing()).toContain("s_clause 8");
    // The other trip is the store's.
    expect(compiled.stats.latency).toBeLessThan(3 * TRIP_TO_MEMORY);
    expect(compiled.stats.vmemClauses).toBe(2);
  });

  test("volatile ones stay where they are", () => {
    expect(compileText(sumOfLoads(8, "access=volatile")).stats.latency).toBeGreaterThan(4 * TRIP_TO_MEMORY);
  });

  test.each(GENERATIONS)("on %s, more than fit cost few waves and no spill", (target) => {
    const text = sumOfLoads(60);
    const compiled = compileText(text, target);
    const { wavesPerSimd, spilledVgprs, latency } = compiled.stats;
    expect(wavesPerSimd).toBeGreaterThanOrEqual(0.8 * compileText(sumOfLoads(1), target).stats.wavesPerSimd);
    expect(spilledVgprs).toBe(0);
    expect(latency).toBeLessThan(12 * TRIP_TO_MEMORY);
    const { expected, actual } = runBoth(text, compiled);
    expect(actual).toEqual(expected);
  });

  test("a limit on VGPRs holds", () => {
    const { vgprs, spilledVgprs } = compileText(sumOfLoads(60), "gfx900", { maxVgprs: 12 }).stats;
    expect([vgprs, spilledVgprs]).toEqual([12, 0]);
  });

  test("one does not pass a store that it may read", () => {
    const text = kernel(`%slow = imul %in, %in
      %there = iadd %offset, 256
      store_ssbo %slow, %data, %there
      %same = ior %offset, 256
      %out = load_ssbo %data, %same`);
    const compiled = compileText(text);
    const accesses = compiled.listing().match(/buffer_(load|store)/g);
    expect(accesses).toEqual(["buffer_load", "buffer_store", "buffer_load", "buffer_store"]);
    const { expected, actual } = runBoth(text, compiled);
    expect(actual).toEqual(expected);
  });

  test("later work runs while one is in flight", () => {
    const listing = instructionsOf(
      compileText(
        kernel(`%first = imul %in, %in
          %x0 = u2f32 %id
          ${lines(6, (i) => `%y${i} = fmul %x${i}, %x${i}\n%x${i + 1} = ffract %y${i}`)}
          %out = ixor %first, %x6`),
        "gfx900",
      ),
    );
    const wait = listing.findIndex((line) => line.includes("vmcnt(0)"));
    expect(listing.slice(0, wait).filter((line) => line.startsWith("v_fract"))).toHaveLength(6);
  });

  test("waits that would be close together become one", () => {
    const waits = compileText(sumOfLoads(3)).listing().match(/vmcnt/g);
    expect(waits).toHaveLength(1);
  });
});

/** `count` chains of dependent multiplications, written one after another. */
function chains(count, length) {
  const chain = (c) => `%c${c}_0 = fadd %in, ${c + 1}.5 exact
    ${lines(length, (i) => `%c${c}_${i + 1} = fmul %c${c}_${i}, %c${c}_${i} exact`)}`;
  return kernel(`${lines(count, chain)}
    %t0 = iadd %id, 0
    ${lines(count, (c) => `%t${c + 1} = ixor %t${c}, %c${c}_${length}`)}
    %out = iadd %t${count}, 0`);
}

describe("GFX11", () => {
  /** The dependency that the hints give each instruction, as the hardware reads them. */
  function hinted(compiled) {
    const stream = [];
    const hints = new Map();
    for (const line of instructionsOf(compiled)) {
      const [, first, skip, second] =
        /instid0\((\w+)\)(?:.*instskip\((\w+)\).*instid1\((\w+)\))?/.exec(line) ?? [];
      if (!first) stream.push(line);
      else hints.set(stream.length, first);
      if (second) hints.set(stream.length + (skip === "NEXT" ? 1 : Number(skip.at(-1)) + 1), second);
    }
    return stream.map((line, place) => ({ line, hint: hints.get(place) }));
  }
  const multiplies = (compiled) => hinted(compiled).filter(({ line }) => line.startsWith("v_mul_f32"));

  test("each step of a chain is delayed, two to a hint", () => {
    const compiled = compileText(chains(1, 8), "gfx1100");
    expect(multiplies(compiled).map(({ hint }) => hint)).toEqual(Array(8).fill("VALU_DEP_1"));
    const delayed = hinted(compiled).filter(({ hint }) => hint).length;
    expect(compiled.listing().match(/s_delay_alu/g).length).toBeLessThanOrEqual(delayed / 2 + 1);
  });

  test("every hint names an instruction that makes one of its operands", () => {
    const stream = hinted(compileText(chains(2, 8), "gfx1100")).filter(({ line }) => line.startsWith("v_"));
    const checked = stream.flatMap(({ line, hint }, place) => {
      if (!hint?.startsWith("VALU")) return [];
      const [, result] = stream[place - Number(hint.at(-1))].line.split(/,? /);
      return [line.split(/,? /).slice(2).includes(result)];
    });
    expect(checked.length).toBeGreaterThan(4);
    expect(checked).not.toContain(false);
  });

  test("enough interleaved chains need next to no hints, and earlier chips get none", () => {
    const delayed = multiplies(compileText(chains(5, 4), "gfx1100")).filter(({ hint }) => hint);
    expect(delayed.length).toBeLessThanOrEqual(2);
    expect(compileText(chains(1, 8), "gfx1030").listing()).not.toContain("s_delay_alu");
  });

  test("a wave32 pairs independent instructions, and a wave64 cannot", () => {
    const text = chains(6, 4);
    const paired = compileText(text, "gfx1100", { waveSize: 32 });
    expect(paired.listing().match(/::/g).length).toBeGreaterThanOrEqual(8);
    const { expected, actual } = runBoth(text, paired);
    expect(actual).toEqual(expected);
    expect(compileText(text, "gfx1100").listing()).not.toContain("v_dual");
    expect(compileText(chains(1, 8), "gfx1100", { waveSize: 32 }).listing()).not.toMatch(
      /v_dual_mul.*v_dual_mul/,
    );
  });
});

test("the estimates survive spreading, JSON and cloning", () => {
  const { stats } = compileText(sumOfLoads(2));
  const copies = [{ ...stats }, JSON.parse(JSON.stringify(stats)), structuredClone(stats)];
  for (const { latency, inverseThroughput, vmemClauses, smemClauses } of copies) {
    expect(latency).toBeGreaterThan(2 * TRIP_TO_MEMORY);
    expect(inverseThroughput).toBeLessThan(latency);
    expect([vmemClauses, smemClauses]).toEqual([2, 1]);
  }
});

test("a vertex's position is exported before its parameters are worked out, and nothing waits for that", () => {
  const listing = compileText(
    `shader vertex
    %x = load_input 0 data_type=float
    %a = ffract %x
    %b = fsqrt %a
    store_output %b, 0 data_type=float
    %y = fadd %x, 1.0
    %position = vec %y, %y, %y, %y
    store_output %position, 0 data_type=float built_in=position`,
    "gfx900",
  ).listing();
  const body = listing.slice(listing.indexOf("buffer_load"));
  expect(body.match(/exp pos0|v_sqrt|exp param0|expcnt/g)).toEqual(["exp pos0", "v_sqrt", "exp param0"]);
});

test("arithmetic that frees registers moves up when they cost waves", () => {
  const text = kernel(`%f = u2f32 %in
    ${lines(40, (i) => `%v${i} = fadd %f, ${i}.5 exact`)}
    %s0 = iadd %id, 0
    ${lines(20, (i) => `%p${i} = fmul %v${2 * i}, %v${2 * i + 1} exact\n%s${i + 1} = ixor %s${i}, %p${i}`)}
    %out = iadd %s20, 0`);
  const compiled = compileText(text, "gfx900");
  expect(compiled.stats.wavesPerSimd).toBe(10);
  const { expected, actual } = runBoth(text, compiled);
  expect(actual).toEqual(expected);
});
