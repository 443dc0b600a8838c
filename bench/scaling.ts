/** How time and memory grow when a shader grows tenfold. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sourceTools } from "@wavesmith/compiler/node";
import { temporaryFolder } from "../tools/support/workspace.ts";
import { peakMemory, wavesmith } from "./bundle.ts";
import { atMost, ratio, type Figure } from "./figures.ts";
import { bestInTurns, time } from "./timing.ts";

const GROWTH = 10;
const GOAL = atMost(15);

interface Shape {
  readonly name: string;
  /** The repeats in the smaller shader, enough for a few thousand instructions. */
  readonly size: number;
  body(size: number): string;
}

function repeat(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join("\n");
}

const SHAPES: readonly Shape[] = [
  {
    name: "straight-line",
    size: 1000,
    body: (size) => repeat(size, (n) => `x = x * y + data[i + ${n}]; y = max(y - x, ${n}.5);`),
  },
  {
    name: "many branches",
    size: 300,
    body: (size) => repeat(size, (n) => `if (x > ${n}.5) { data[i + ${n}] = y; x *= y; } else { y += x; }`),
  },
  {
    name: "many loops",
    size: 200,
    body: (size) => repeat(size, (n) => `for (uint k = ${n}; k < i; k++) { x = x * y + data[k]; } y += x;`),
  },
  {
    name: "many live values",
    size: 500,
    // Each value feeds the next, and is needed again in the opposite order, so that no schedule avoids keeping them all.
    body: (size) =>
      repeat(size, (n) => `float v${n} = x = fract(x * y + ${n}.5);`) +
      repeat(size, (n) => `x = x * y + v${size - 1 - n};`),
  },
];

interface Module {
  readonly file: string;
  readonly bytes: Uint8Array;
}

const folder = temporaryFolder();
const modules = new Map<string, Module>();

async function moduleOf(shape: Shape, size: number): Promise<Module> {
  const file = join(folder, `${shape.name}-${size}.spv`);
  if (!modules.has(file)) {
    const source = `#version 450
      layout(local_size_x = 64) in;
      layout(binding = 0) buffer Data { float data[]; };
      void main() {
        uint i = gl_GlobalInvocationID.x;
        float x = data[i], y = data[i + 1];
        ${shape.body(size)}
        data[i] = x + y;
      }`;
    const bytes = await sourceTools().compileGlsl(source, { stage: "compute" });
    writeFileSync(file, bytes);
    modules.set(file, { file, bytes });
  }
  return modules.get(file)!;
}

/** `scale` multiplies both sizes of every shape. */
export async function scaling(target: string, scale: number): Promise<Figure[]> {
  const compileTime = ({ bytes }: Module, runs = 1): number =>
    time(() => Array.from({ length: runs }, () => wavesmith.compile(bytes, { target }).code)) / runs;
  const memory = ({ file }: Module): number => peakMemory(["stats", "--target", target, file]);
  const figures: Figure[] = [];
  for (const shape of SHAPES) {
    const tiny = await moduleOf(shape, 1);
    const small = await moduleOf(shape, shape.size * scale);
    const large = await moduleOf(shape, shape.size * scale * GROWTH);
    compileTime(large);
    const times = bestInTurns(
      3,
      () => compileTime(large),
      // One small compile may escape garbage collection altogether, so both sides are timed over the same work.
      () => compileTime(small, GROWTH),
    );
    // What Node and the compiler take before they start would hide any growth.
    const floor = memory(tiny);
    const title = `Ten times as large, ${shape.name}`;
    figures.push(
      ratio(`${title}: time`, ...times, "ms", GOAL),
      ratio(`${title}: memory`, memory(large) - floor, memory(small) - floor, "MB", GOAL),
    );
  }
  return figures;
}
