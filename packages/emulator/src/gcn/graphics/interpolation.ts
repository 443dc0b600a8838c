/** Interpolation: straight from LDS up to GFX10.3, and from GFX11 through registers that each quad shares. */
import { Behaviour, namedValues, OperandType } from "@wavesmith/isa";
import { fusedMultiplyAdd } from "@wavesmith/numerics";
import { badProgram } from "../../core/error.ts";
import { flush, type FloatMode } from "../alu/float-mode.ts";
import { Flow, storeF32, type Kernel, type KernelCall } from "../alu/kernel.ts";
import { vectorOperation } from "../alu/vector.ts";
import { rowOf, type WaveState } from "../state.ts";
import { unsupported, type Execute, type Site } from "../step.ts";
import { channelStart, Parameter, type PrimitiveParameters } from "./attributes.ts";

/** By quad. */
function parametersFor(
  wave: WaveState,
  { instruction: { attribute } }: Site,
): readonly PrimitiveParameters[] {
  const { attributes, byQuad } = wave.port.parameters(wave);
  if (attribute < attributes) return byQuad;
  throw badProgram(`attr${attribute} is beyond the ${attributes} attributes that the shader declared`);
}

function startOf({ instruction }: Site): number {
  return channelStart(instruction.attribute, instruction.channel);
}

function operation(site: Site, run: Kernel["run"]): Execute {
  return vectorOperation(site, { flow: Flow.Anywhere, run });
}

/** Gives a lane `slope` times `weight`, plus `base`. */
function step(
  wave: WaveState,
  lane: number,
  slope: number,
  weight: number,
  base: number,
  call: KernelCall,
  mode: FloatMode,
): void {
  const floor = mode.sourceFloor32;
  const value = fusedMultiplyAdd(flush(slope, floor), flush(weight, floor), flush(base, floor), 32);
  storeF32(wave, call.result + lane, value, call, mode);
}

export function firstStep(site: Site): Execute {
  const start = startOf(site);
  return operation(site, (wave, call, mode) => {
    const byQuad = parametersFor(wave, site);
    const [i] = call.sources;
    for (let lane = 0; lane < 4 * byQuad.length; lane++) {
      const { floats } = byQuad[lane >> 2];
      step(wave, lane, floats[start + Parameter.P10], wave.f32[i + lane], floats[start], call, mode);
    }
  });
}

export function secondStep(site: Site): Execute {
  const slope = startOf(site) + Parameter.P20;
  return operation(site, (wave, call, mode) => {
    const byQuad = parametersFor(wave, site);
    const [j, partial] = call.sources;
    for (let lane = 0; lane < 4 * byQuad.length; lane++)
      step(
        wave,
        lane,
        byQuad[lane >> 2].floats[slope],
        wave.f32[j + lane],
        wave.f32[partial + lane],
        call,
        mode,
      );
  });
}

export function moveParameter(site: Site): Execute {
  const { p0, p10, p20 } = namedValues(site.settings.chip.generation, "parameter");
  const parameter = [p0, p10, p20].indexOf(site.instruction.immediate);
  if (parameter < 0) throw unsupported(site, `the parameter ${site.instruction.immediate}`);
  const at = startOf(site) + parameter;
  return operation(site, (wave, { result }) => {
    const byQuad = parametersFor(wave, site);
    for (let lane = 0; lane < 4 * byQuad.length; lane++)
      wave.i32[result + lane] = byQuad[lane >> 2].words[at];
  });
}

/** It writes all four lanes of each quad that has an active one. */
export function loadParameters(site: Site): Execute {
  const start = startOf(site);
  const row = rowOf(site.instruction.definitions[0]);
  return (wave) => {
    const byQuad = parametersFor(wave, site);
    for (let first = 0; first < 4 * byQuad.length; first += 4) {
      if (((wave.exec(first >> 5) >>> first) & 15) === 0) continue;
      const { words } = byQuad[first >> 2];
      for (let lane = 0; lane < 4; lane++)
        wave.setLane(row + first + lane, lane < 3 ? words[start + lane] : 0, false);
    }
  };
}

/** Both steps read the quad's parameters whether or not the lanes that hold them are active. */
export function stepFromRegisters(site: Site): Execute {
  if (site.info.operands[0].type !== OperandType.F32) throw unsupported(site);
  const isFirst = site.info.behaviour === Behaviour.InterpolateP10;
  return operation(site, (wave, call, mode) => {
    const { f32 } = wave;
    const [slopes, weights, bases] = call.sources;
    for (let first = 0; first < call.lanes; first += 4) {
      const slope = f32[slopes + first + (isFirst ? Parameter.P10 : Parameter.P20)];
      const p0 = f32[bases + first + Parameter.P0];
      for (let lane = first; lane < first + 4; lane++)
        step(wave, lane, slope, f32[weights + lane], isFirst ? p0 : f32[bases + lane], call, mode);
    }
  });
}
