/** Lowered inputs and outputs. */
import { Attribute, Mode, Stage, writeMaskOf, type Instr } from "@wavesmith/ir";
import { componentsTaken, locationName, numberFromWords, wordsFromNumber } from "../locations.ts";
import type { Program } from "../program.ts";
import { eachLane, type Step } from "../wave.ts";

export function interfaceStep(instr: Instr, program: Program): Step {
  const { space, writes, offsetSource, dataSource } = instr.info;
  const offset = offsetSource === undefined ? undefined : program.register(instr.sources[offsetSource]);
  const value = program.register(writes ? instr.sources[dataSource!] : instr);
  const mask = writes ? writeMaskOf(instr) : -1;
  const type = instr.get(Attribute.data_type);
  const belongsToWorkgroup = program.shader.stage === Stage.task;

  return eachLane((wave, lane) => {
    const { words, workgroup, environment } = wave;
    const invocation = belongsToWorkgroup ? 0 : wave.invocation(lane);
    for (let component = 0; component < value.components; component++) {
      if (!(mask & (1 << component))) continue;
      const location = locationName(
        instr,
        offset?.low(words, lane) ?? 0,
        component * componentsTaken(value.bits),
      );
      if (writes) {
        const stored = numberFromWords(
          value.low(words, lane, component),
          value.high(words, lane, component),
          type,
          value.bits,
        );
        workgroup.setOutput(location, invocation, stored);
      } else {
        const loaded =
          space === Mode.input
            ? environment.input(location, type, invocation)
            : (workgroup.outputs.get(location)?.[invocation] ?? 0);
        value.write(words, lane, component, ...wordsFromNumber(loaded, type, value.bits));
      }
    }
  });
}
