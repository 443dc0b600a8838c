/**
 * Where Vulkan lets two engines differ by more than rounding. Each rewrite takes one such freedom out of a shader, so
 * a difference that it removes had that cause alone.
 */
import { Attribute, Builder, Dim, Op, walk, type Instr, type Shader } from "@wavesmith/ir";

export type Rewrite = (shader: Shader) => void;

export const LATITUDES: Readonly<Record<string, Rewrite>> = {
  "the last bits of a sine": roundSines,
  "the estimate of a cube's gradients": projectCubeDirections,
};

/** Coarser than the error of 2^-11 that a sine may have. */
const SINE_STEPS = 2 ** 8;

/** A hash such as `fract(sin(x) * 43758.5)` makes a whole result out of the bits that a sine need not get right. */
function roundSines(shader: Shader): void {
  const b = new Builder(shader, { raw: true });
  for (const sine of instructionsOf(shader).filter(({ op, bits }) => op === Op.fsin && bits === 32)) {
    b.moveBefore(sine);
    const steps = b.froundEven(b.fmul(b.fsin(sine.sources[0]), b.float(SINE_STEPS)));
    sine.replaceWith(b.fmul(steps, b.float(1 / SINE_STEPS)));
  }
}

/**
 * A chip subtracts a quad's places on the cube, and the interpreter its directions as given. The two are the same
 * once each direction ends on the cube.
 */
function projectCubeDirections(shader: Shader): void {
  const b = new Builder(shader, { raw: true });
  for (const sample of instructionsOf(shader)) {
    if (sample.op !== Op.tex_sample || sample.get(Attribute.dim) !== Dim.cube) continue;
    const coordinate = sample.source("coord")!;
    const [x, y, z, ...layer] = b.moveBefore(sample).split(coordinate);
    const major = b.fmax(b.fmax(b.fabs(x), b.fabs(y)), b.fabs(z));
    const projected = b.vec([...[x, y, z].map((part) => b.fdiv(part, major)), ...layer]);
    sample.setSource(sample.sources.indexOf(coordinate), projected);
  }
}

function instructionsOf(shader: Shader): Instr[] {
  const all: Instr[] = [];
  walk(shader.body, (instr) => void all.push(instr));
  return all;
}
