/** Steps that only move values about. */
import { Attribute, Op, type Instr } from "@wavesmith/ir";
import { f16FromBits, f16ToBits, f32FromBits, f32ToBits } from "@wavesmith/numerics";
import type { Program, StepTable } from "../program.ts";
import type { Register } from "../registers.ts";
import type { Step } from "../wave.ts";
import { CONSTANT_ADDRESS } from "./addresses.ts";

/** One component of a register. */
type Part = readonly [register: Register, component: number];

export const VECTOR_STEPS: StepTable = {
  [Op.vec]: (instr, program) =>
    parallelCopy(
      partsOf(program.register(instr)),
      instr.sources.map((source) => [program.register(source), 0]),
    ),
  [Op.extract]: (instr, program) =>
    parallelCopy(partsOf(program.register(instr)), [
      [program.register(instr.sources[0]), instr.get(Attribute.component)],
    ]),
  [Op.constant_data]: () => () => {},
  [Op.constant_address]: (instr, program) => {
    const address = program.register(instr);
    return ({ words, lanes }) => {
      for (const lane of lanes)
        address.write(words, lane, 0, CONSTANT_ADDRESS >>> 0, Math.floor(CONSTANT_ADDRESS / 2 ** 32));
    };
  },
  [Op.pack_half_2x16]: (instr, program) => {
    const [packed, pair] = [program.register(instr), program.register(instr.sources[0])];
    return ({ words, lanes }) => {
      for (const lane of lanes) {
        const [low, high] = [0, 1].map((half) => f16ToBits(f32FromBits(words[pair.at(lane, half)])));
        words[packed.at(lane, 0)] = low | (high << 16);
      }
    };
  },
  [Op.unpack_half_2x16]: (instr, program) => {
    const [pair, packed] = [program.register(instr), program.register(instr.sources[0])];
    return ({ words, lanes }) => {
      for (const lane of lanes) {
        const word = words[packed.at(lane, 0)];
        words[pair.at(lane, 0)] = f32ToBits(f16FromBits(word & 0xffff));
        words[pair.at(lane, 1)] = f32ToBits(f16FromBits(word >>> 16));
      }
    };
  },
};

/** Gives each phi its source at position `way`. */
export function phiStep(phis: readonly Instr[], way: number, program: Program): Step {
  return parallelCopy(
    phis.flatMap((phi) => partsOf(program.register(phi))),
    phis.flatMap((phi) => partsOf(program.register(phi.sources[way]))),
  );
}

function partsOf(register: Register): Part[] {
  return Array.from({ length: register.components }, (_, component) => [register, component]);
}

function parallelCopy(destinations: readonly Part[], sources: readonly Part[]): Step {
  if (sources.length === 0) return () => {};
  const held = new Uint32Array(2 * sources.length);
  return ({ words, lanes }) => {
    for (const lane of lanes) {
      for (let i = 0; i < sources.length; i++) {
        const at = sources[i][0].at(lane, sources[i][1]);
        held[2 * i] = words[at];
        held[2 * i + 1] = words[at + 1];
      }
      for (let i = 0; i < destinations.length; i++) {
        const at = destinations[i][0].at(lane, destinations[i][1]);
        words[at] = held[2 * i];
        words[at + 1] = held[2 * i + 1];
      }
    }
  };
}
