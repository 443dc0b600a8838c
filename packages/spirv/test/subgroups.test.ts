import { expect, test } from "@jest/globals";
import { asm, byOpcode, kernel, read, run, runOnce } from "./support.ts";

const EXTENSIONS = ["vote", "ballot", "arithmetic", "shuffle", "shuffle_relative", "clustered", "quad"]
  .map((name) => `#extension GL_KHR_shader_subgroup_${name} : require`)
  .concat("#extension GL_AMD_shader_ballot : require", "#extension GL_AMD_shader_trinary_minmax : require")
  .join("\n");

const sumBelow = (lane: number) => (lane * (lane - 1)) / 2;

const CASES: [string, (lane: number, size: number) => number][] = [
  ["subgroupElect()", (lane) => Number(lane === 0)],
  ["subgroupAllEqual(vec2(1, lane / 32))", (_, size) => Number(size === 32)],
  ["subgroupBroadcast(uvec2(lane, 2 * lane), 5).y + subgroupBroadcastFirst(lane + 1)", () => 11],
  ["subgroupBallotBitCount(uvec4(-1))", (_, size) => size],
  ["subgroupBallotInclusiveBitCount(subgroupBallot(lane % 2 == 0))", (lane) => (lane >> 1) + 1],
  ["subgroupBallotExclusiveBitCount(subgroupBallot(true))", (lane) => lane],
  [
    "subgroupBallotFindMSB(uvec4(-1)) + subgroupBallotFindLSB(subgroupBallot(lane > 8))",
    (_, size) => size + 8,
  ],
  ["subgroupInverseBallot(uvec4(2, 4, 0, 0))", (lane) => Number(lane === 1 || lane === 34)],
  ["subgroupBallotBitExtract(gl_SubgroupLeMask, 20)", (lane) => Number(lane >= 20)],
  [
    "bitCount(gl_SubgroupGtMask.x) + bitCount(gl_SubgroupGeMask.y)",
    (lane, size) => size - lane - Number(lane < 32),
  ],
  ["subgroupBallotBitCount(gl_SubgroupLtMask | gl_SubgroupEqMask)", (lane) => lane + 1],
  ["subgroupShuffle(lane * 3, lane / 2)", (lane) => (lane >> 1) * 3],
  [
    "subgroupShuffleXor(lane, 5) + subgroupShuffleXor(lane, gl_SubgroupSize / 2)",
    (lane, size) => (lane ^ 5) + (lane ^ (size / 2)),
  ],
  [
    "subgroupShuffleUp(lane, lane % 2) + subgroupShuffleDown(lane, 1 - lane % 2)",
    (lane) => (lane & ~1) + (lane | 1),
  ],
  ["subgroupAdd(lane) + subgroupExclusiveAdd(lane)", (lane, size) => sumBelow(size) + sumBelow(lane)],
  ["-subgroupInclusiveMin(-int(lane)) + subgroupClusteredMax(lane, 8)", (lane) => lane + (lane | 7)],
  ["subgroupInclusiveXor(true)", (lane) => 1 - (lane % 2)],
  ["subgroupQuadBroadcast(lane, 2)", (lane) => (lane & ~3) + 2],
  [
    "subgroupQuadSwapHorizontal(lane) | subgroupQuadSwapVertical(lane) << 8 | subgroupQuadSwapDiagonal(lane) << 16",
    (lane) => (lane ^ 1) | ((lane ^ 2) << 8) | ((lane ^ 3) << 16),
  ],
  ["swizzleInvocationsAMD(lane, uvec4(1, 2, 3, 0))", (lane) => (lane & ~3) + ((lane + 1) % 4)],
  ["swizzleInvocationsMaskedAMD(lane, uvec3(28, 1, 8))", (lane) => ((lane & ~3) | 1) ^ 8],
  ["writeInvocationAMD(lane, 99u, 3)", (lane) => (lane === 3 ? 99 : lane)],
  ["addInvocationsInclusiveScanNonUniformAMD(lane)", (lane) => sumBelow(lane + 1)],
  [
    "mid3(lane, 10u, 20u) + min3(lane, 5u, 7u)",
    (lane) => Math.min(Math.max(lane, 10), 20) + Math.min(lane, 5),
  ],
];

test.each(CASES)("%s", async (value, model) => {
  const shader = read(await kernel(`data[lane] = uint(${value});`, { before: EXTENSIONS, lanes: 64 }));
  for (const size of [32, 64] as const) {
    const words = new Uint32Array(runOnce(shader, new Uint32Array(64), size));
    expect([...words.subarray(0, size)]).toEqual(
      Array.from({ length: size }, (_, lane) => model(lane, size)),
    );
  }
});

test("a rotation stays within its cluster", async () => {
  const module = await asm(`${byOpcode(4431, "%uint %rotated %c3 %lane %c3 %c4")}\nOpStore %own %rotated`);
  expect(run(module)).toEqual([3, 0, 1, 2, 7, 4, 5, 6]);
});
