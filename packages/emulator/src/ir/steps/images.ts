/** Storage images, in all three forms. */
import { Attribute, Operation, type Instr } from "@wavesmith/ir";
import { EmulatorError } from "../../core/error.ts";
import type { Program } from "../program.ts";
import { eachLane, type Step } from "../wave.ts";
import { descriptorOf, type Descriptor } from "./descriptors.ts";
import { fetchStep, queryStep, samplesStep, sizeStep, texelFrom, texelOf } from "./texels.ts";
import { atomicStep, mayWrite } from "./writes.ts";

/** Images are never compressed, so each sample has a fragment of its own. */
const IDENTITY_FRAGMENT_MASK = 0x76543210;

export function imageStep(instr: Instr, program: Program): Step {
  const descriptor = descriptorOf(instr.sources[instr.info.resourceSource!], "image", program);
  switch (instr.info.operation) {
    case Operation.load:
      return fetchStep(instr, descriptor, program);
    case Operation.store:
      return storeStep(instr, descriptor, program);
    case Operation.atomic:
    case Operation.atomic_swap:
      return imageAtomicStep(instr, descriptor, program);
    case Operation.size:
      return sizeStep(instr, descriptor, program);
    case Operation.samples:
      return samplesStep(instr, descriptor, program);
    case Operation.samples_identical:
      return queryStep(instr, program, (wave, lane) => [
        Number(descriptor("image", wave, lane).image.samples === 1),
      ]);
    case Operation.fragment_mask_load:
      return queryStep(instr, program, () => [IDENTITY_FRAGMENT_MASK]);
    default:
      throw new EmulatorError("unsupported", `the interpreter cannot run ${instr.info.name}`);
  }
}

function storeStep(instr: Instr, descriptor: Descriptor, program: Program): Step {
  const locate = texelOf(instr, descriptor, program);
  const data = program.register(instr.sources[instr.info.dataSource!]);
  const type = instr.get(Attribute.data_type);
  const writes = mayWrite(instr);
  return eachLane((wave, lane) => {
    if (!writes(wave, lane)) return;
    const { view, offset, format } = locate(wave, lane);
    view.write(offset, texelFrom(data, type, format, wave.words, lane));
    wave.changes++;
  });
}

function imageAtomicStep(instr: Instr, descriptor: Descriptor, program: Program): Step {
  const locate = texelOf(instr, descriptor, program);
  return atomicStep(instr, program, (wave, lane) => {
    const { memory, offset, format } = locate(wave, lane);
    if (8 * format.bytes < instr.bits) {
      throw new EmulatorError(
        "bad-binding",
        `a ${instr.bits}-bit atomic does not fit a texel of ${format.name}`,
      );
    }
    return offset < 0 ? undefined : { view: memory, at: offset };
  });
}
