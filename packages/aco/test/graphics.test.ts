import { describe, expect, test } from "@jest/globals";
import { Generation, PA_CL_VS_OUT_CNTL, SPI_PS_INPUT_ENA, unpackRegister } from "@wavesmith/isa";
import { compileText } from "./support.ts";

/** A shader that has the input `%x`, the buffer `%data` and the texture `%t`, and exports `%out`. */
function fragment(body: string, header = "") {
  return `shader fragment ${header}
    var @data ssbo {[stride 4]u32 at 0} set=0 binding=0 access=coherent
    var @t uniform combined(2d) set=0 binding=1
    %x = load_input 0 data_type=float
    %uv = vec %x, %x
    %data = resource_index @data, 0
    %t = resource_index @t, 0
    ${body}
    store_output %out, 0 data_type=float`;
}

const SAMPLE = `%texel = tex_sample:32x4 texture: %t, sampler: %t, coord: %uv dim=2d data_type=float
  %out = extract %texel component=0`;
const STORE = "store_ssbo %x, %data, 0 access=coherent";
const KEEP = "%out = fadd %x, 1.0";
const killIf = (kill: string, bound: string) =>
  `%past${bound[0]} = flt ${bound}, %x\nif %past${bound[0]} {\n${kill}\n}`;

function instructionsOf(text: string, target?: string) {
  return compileText(text, target).listing().trim().split(/\n\s*/);
}

describe("whole-quad mode", () => {
  test.each(["gfx900", "gfx1030", "gfx1100"])(
    "a shader that needs no helpers never touches exec on %s",
    (target) => {
      expect(instructionsOf(fragment(`${STORE}\n${KEEP}`), target).join("\n")).not.toContain("exec");
    },
  );

  test("a ballot alone does not turn it on", () => {
    const ballot = "%c = flt 0.5, %x\n%lanes = ballot %c\n%out = unpack_64_2x32_split_x %lanes";
    expect(instructionsOf(fragment(ballot)).join("\n")).not.toContain("s_wqm");
    expect(instructionsOf(fragment(ballot, "maximal_reconvergence")).join("\n")).toContain("s_wqm");
  });

  test.each([
    ["a sample", SAMPLE],
    ["a derivative", "%out = ddx %x"],
    ["a quad swizzle", "%out = quad_swizzle %x pattern=177"],
  ])("the marker of %s has no operands and adds no move", (_, body) => {
    let selected = "";
    const afterPass = (name: string, text: string) => name === "select" && (selected = text);
    const { listing } = compileText(fragment(body), "gfx1030", { afterPass });
    expect(selected).toMatch(/^ {2}p_wqm$/m);
    expect(listing()).not.toContain("v_mov_b32_e32");
    expect(listing().match(/.*exec.*/g)).toEqual([expect.stringContaining("s_wqm_b64 exec, exec")]);
  });

  test("a store before the last marker is guarded, and one after it follows the switch", () => {
    const code = instructionsOf(fragment(`${STORE}\n${SAMPLE}\nstore_ssbo %out, %data, 8 access=coherent`));
    const live = /s_mov_b64 (s\[\d+:\d+\]), exec/.exec(code[0])![1];
    const stores = code.flatMap((line, i) => (line.startsWith("buffer_store") ? [i] : []));
    expect(code.slice(0, stores[0]).findLast((line) => line.includes("exec"))).toContain(
      `s_and_saveexec_b64`,
    );
    expect(code[stores[0] + 1]).toMatch(/^s_mov_b64 exec/);
    expect(code.slice(0, stores[1]).findLast((line) => line.includes("exec"))).toBe(
      `s_mov_b64 exec, ${live}`,
    );
  });

  test("a terminated lane is never switched on again", () => {
    const code = instructionsOf(
      fragment(`${killIf("terminate", "1.0")}\n${killIf("demote", "2.0")}\n${SAMPLE}`),
    );
    expect(code.filter((line) => line.startsWith("s_wqm"))).toHaveLength(1);
  });
});

/** For each way through a listing, the instructions on it. A loop is gone round at most once. */
function paths(code: string[], from = 0, seen: number[] = []): string[][] {
  const passed: string[] = [];
  for (let at = from; ; at++) {
    const [, branch, label] = /^(s_c?branch)\S* (\S+)/.exec(code[at]) ?? [];
    passed.push(code[at]);
    if (code[at] === "s_endpgm") return [passed];
    if (!branch) continue;
    if (seen.includes(at)) return [];
    const targets = [code.indexOf(`${label}:`), ...(branch === "s_cbranch" ? [at + 1] : [])];
    return targets
      .flatMap((target) => paths(code, target, [...seen, at]))
      .map((rest) => [...passed, ...rest]);
  }
}

describe("interlock", () => {
  const section = (inside = "") => `begin_interlock\n${STORE}\n${inside}\nend_interlock`;
  const discard = killIf("terminate", "1.0");
  const bodies = {
    "no discard": section(),
    "a discard before": `${discard}\n${section()}`,
    "a discard inside": section(discard),
    "a discard after": `${section()}\n${discard}`,
    "discards all round": `${killIf("demote", "2.0")}\n${section(killIf("demote", "3.0"))}\n${discard}`,
    "a section in each arm": `%c = flt 0.5, %x\nif %c {\n${section()}\n} else {\n${section("store_ssbo 1, %data, 4")}\n}`,
  };
  const codeOf = (body: string, target: string) =>
    instructionsOf(fragment(`${body}\n${KEEP}`, "pixel_interlock_ordered"), target);
  const hasPendingStore = (path: string[], wait: RegExp) =>
    path.findLastIndex((line) => line.startsWith("buffer_store")) >
    path.findLastIndex((line) => wait.test(line));

  describe.each(Object.entries(bodies))("with %s", (_, body) => {
    test.each([
      ["gfx900", /vmcnt\(0\)/],
      ["gfx1010", /vscnt/],
      ["gfx1030", /vscnt/],
    ])("%s sends one message on each path, with no store pending", (target, wait) => {
      const all = paths(codeOf(body, target));
      expect(all.length).toBeGreaterThan(1);
      for (const path of all) {
        const messages = path.flatMap((line, i) => (line.includes("MSG_ORDERED_PS_DONE") ? [i] : []));
        expect(messages).toHaveLength(1);
        expect(hasPendingStore(path.slice(0, messages[0]), wait)).toBe(false);
      }
    });

    test("gfx1100 neither polls nor sends, and waits before each final export", () => {
      const code = codeOf(body, "gfx1100");
      expect(code.join("\n")).toContain("s_wait_event");
      expect(code.join("\n")).not.toMatch(/s_sleep|s_sendmsg/);
      for (const path of paths(code)) {
        const finals = path.flatMap((line, i) => (/^exp .* done/.test(line) ? [i] : []));
        expect(finals).toHaveLength(1);
        expect(hasPendingStore(path.slice(0, finals[0]), /vscnt/)).toBe(false);
      }
    });
  });

  test.each([
    ["gfx900", "hwreg(HW_REG_MODE, 24, 2)", "s_sleep 3"],
    ["gfx1030", "hwreg(HW_REG_POPS_PACKER, 0, 3)", "s_sleep 0xffff"],
  ])("%s polls only if it overlaps, and then sets its packer first", (target, register, sleep) => {
    const code = codeOf(section(), target);
    expect(code).toContain(sleep);
    const polls = paths(code).map((path) =>
      path.filter((line) => line.includes(register) || line.includes("pops_exiting")),
    );
    expect(polls).toContainEqual([]);
    for (const poll of polls) if (poll.length > 0) expect(poll[0]).toContain(register);
  });

  test("it is refused before GFX9", () => {
    expect(() => codeOf(section(), "gfx803")).toThrow(
      "fragment shader interlock cannot be compiled for gfx803",
    );
  });
});

describe("what a driver is told", () => {
  const vertex = `shader vertex
    %a = load_input:32x2 0 slot=3 data_type=float
    %b = load_input 0 slot=1 data_type=float
    store_output %a, 0 built_in=position data_type=float
    store_output %b, 0 slot=5 component=2 data_type=float`;

  test.each([
    ["gfx900", /exp param0 off, off, v\d+, off/, /exp prim/],
    ["gfx1030", /MSG_GS_ALLOC_REQ[^]*exp prim[^]*exp param0/, /buffer_store/],
    ["gfx1100", /exp prim[^]*buffer_store_b128[^]*vscnt[^]*exp pos0/, /MSG_GS_ALLOC_REQ|exp param/],
  ])("a vertex shader's inputs and parameters on %s", (target, has, lacks) => {
    const { binary, listing } = compileText(vertex, target);
    expect(binary.layout).toMatchObject({ vertexInputs: [1, 3], parameters: [5] });
    expect(listing()).toMatch(has);
    expect(listing()).not.toMatch(lacks);
  });

  test("the position's w comes with barycentrics that have perspective", () => {
    const text = `shader fragment
      %x = load_input 0 data_type=float interpolation=noperspective
      %place = load_frag_coord
      %w = extract %place component=3
      %out = fadd %x, %w
      store_output %out, 0 slot=2 data_type=float`;
    const { registers } = compileText(text).binary;
    const inputs = unpackRegister(SPI_PS_INPUT_ENA, Generation.gfx10_3, registers.SPI_PS_INPUT_ENA);
    expect(inputs).toMatchObject({ linearCenter: 1, perspectiveCenter: 1, position: 0b1000 });
    expect(registers).toMatchObject({ SPI_SHADER_COL_FORMAT: 0x911, CB_SHADER_MASK: 0xf00 });
  });

  test("a point's barycentric coordinates are constants", () => {
    const text =
      "shader fragment\n%weights = load_barycentric_coord\nstore_output %weights, 0 data_type=float";
    const code = compileText(text, "gfx1030", { pipeline: { drawsPoints: true } }).listing();
    const [one, zero] = ["1.0", "0"].map(
      (value) => new RegExp(`v_mov_b32_e32 (v\\d+), ${value}\n`).exec(code)![1],
    );
    expect(code).toContain(`exp mrt0 ${one}, ${zero}, ${zero}, off`);
  });

  test("an unknown colour export is named", () => {
    const pipeline = JSON.parse('{ "colorExports": { "0": "rgb9e5" } }');
    expect(() => compileText(fragment(KEEP), "gfx1030", { pipeline })).toThrow(
      '"rgb9e5" is no colour export',
    );
  });
});

describe("what hardware needs and the emulator does not", () => {
  const vertexControl = (output: string, target: string, generation: Generation) => {
    const text = `shader vertex
      %x = load_input 0 data_type=float
      store_output %x, 0 built_in=${output} data_type=float`;
    const { registers } = compileText(text, target).binary;
    return unpackRegister(PA_CL_VS_OUT_CNTL, generation, registers.PA_CL_VS_OUT_CNTL);
  };

  test("a clip distance also culls, or it would leave points alone", () => {
    const control = vertexControl("clip_distance", "gfx900", Generation.gfx9);
    expect(control).toMatchObject({ clipDistances: 1, cullDistances: 1 });
  });

  test.each([
    ["point_size", "gfx900", Generation.gfx9, 1],
    ["clip_distance", "gfx900", Generation.gfx9, 0],
    ["clip_distance", "gfx1030", Generation.gfx10_3, 1],
    ["position", "gfx1030", Generation.gfx10_3, 0],
  ])("the side bus is on where RADV has it on: %s on %s", (output, target, generation, sideBus) => {
    expect(vertexControl(output, target, generation).sideBus).toBe(sideBus);
  });

  test("only the unclamped level of detail is corrected for a coordinate that stands still", () => {
    const isCorrected = (component: number) => {
      const query = `%levels = tex_query_lod:32x2 texture: %t, sampler: %t, coord: %uv dim=2d
        %out = extract %levels component=${component}`;
      return compileText(fragment(query)).listing().includes("0xff7fffff");
    };
    expect([0, 1].map(isCorrected)).toEqual([false, true]);
  });
});
