/** Scalar arithmetic. Bitwise operations and selects track poison bit by bit, since they merge lane masks. */
import { Behaviour, EXEC, M0, SCC } from "@wavesmith/isa";
import { requireDeclaredSgpr } from "../register-use.ts";
import { ScalarSource } from "../scalar-source.ts";
import { ROW, type WaveState } from "../state.ts";
import { dwordsOf, type Execute, type Site } from "../step.ts";
import { FLAG_ROW, Flow, RESULT_ROW, SOURCE_ROWS, type Kernel, type KernelCall } from "./kernel.ts";

function sourcesOf(site: Site): ScalarSource[] {
  return site.info.operands.map(
    ({ type }, index) => new ScalarSource(site, site.instruction.operands[index], type),
  );
}

function resultDwords(site: Site): number {
  return site.info.definitions.length === 0 ? 0 : dwordsOf(site, site.info.definitions[0]);
}

export function scalarOperation(site: Site, kernel: Kernel): Execute {
  if (kernel.flow === Flow.Bitwise) return bitwiseOperation(site, kernel);
  if (kernel.flow === Flow.Select) return selectOperation(site, kernel.whenTrue!);

  const sources = sourcesOf(site);
  const widths = site.info.operands.map((operand) => dwordsOf(site, operand));
  if (kernel.readsScc) {
    sources.push(new ScalarSource(site, SCC));
    widths.push(1);
  }
  const [result] = site.instruction.definitions;
  const dwords = resultDwords(site);
  const call: KernelCall = {
    lanes: 1,
    sources: SOURCE_ROWS,
    result: RESULT_ROW,
    clamp: false,
    scale: 1,
    neg: 0,
  };
  return (wave) => {
    let lowPoison = 0;
    let poison = 0;
    for (let index = 0; index < sources.length; index++) {
      for (let word = 0; word < widths[index]; word++) {
        wave.i32[SOURCE_ROWS[index] + word * ROW] = sources[index].read(wave, word);
        poison |= sources[index].poison(wave, word);
      }
      lowPoison |= sources[index].poison(wave, 0);
    }
    kernel.run(wave, call, wave.mode);
    for (let word = 0; word < dwords; word++) {
      const reaching = word === 0 && kernel.flow === Flow.Upwards ? lowPoison : poison;
      wave.setScalar(result, word, wave.i32[RESULT_ROW + word * ROW], reaching === 0 ? 0 : -1);
    }
    if (kernel.setsFlag) wave.setScalar(SCC, 0, wave.i32[FLAG_ROW], poison === 0 ? 0 : 1);
  };
}

/** The bits of `operation(a, b)` that the poisoned bits of `a` and `b` could change. */
function bitwisePoison(
  operation: (a: number, b: number) => number,
  a: number,
  aPoison: number,
  b: number,
  bPoison: number,
): number {
  const lowest = operation(a & ~aPoison, b & ~bPoison);
  return (
    (lowest ^ operation(a | aPoison, b & ~bPoison)) |
    (lowest ^ operation(a & ~aPoison, b | bPoison)) |
    (lowest ^ operation(a | aPoison, b | bPoison))
  );
}

function bitwiseOperation(site: Site, kernel: Kernel): Execute {
  const { behaviour } = site.info;
  const setsExec = behaviour === Behaviour.SaveExec || behaviour === Behaviour.WriteExec;
  const [a, b = setsExec ? new ScalarSource(site, EXEC) : a] = sourcesOf(site);
  const [result] = site.instruction.definitions;
  const dwords = resultDwords(site);
  const operation = kernel.onWords!;
  const setsScc = setsExec || kernel.setsFlag;
  return (wave) => {
    let definedOnes = 0;
    let anyOnes = 0;
    // Pairs of SGPRs are aligned, so writing one word cannot change the sources of the next.
    for (let word = 0; word < dwords; word++) {
      const second = b.read(wave, word);
      const first = a.read(wave, word);
      const value = operation(first, second);
      const firstPoison = a.poison(wave, word);
      const secondPoison = b.poison(wave, word);
      const poison =
        (firstPoison | secondPoison) === 0
          ? 0
          : bitwisePoison(operation, first, firstPoison, second, secondPoison);
      if (behaviour === Behaviour.SaveExec) wave.setScalar(result, word, second, 0);
      else wave.setScalar(result, word, value, poison);
      if (setsExec) wave.setScalar(EXEC, word, value, poison);
      definedOnes |= value & ~poison;
      anyOnes |= value | poison;
    }
    if (setsScc) wave.setScalar(SCC, 0, anyOnes === 0 ? 0 : 1, definedOnes === 0 && anyOnes !== 0 ? 1 : 0);
  };
}

function selectOperation(site: Site, whenTrue: number): Execute {
  const sources = sourcesOf(site);
  const [result] = site.instruction.definitions;
  const dwords = resultDwords(site);
  return (wave) => {
    const chosen = sources[wave.scalars[SCC] === 0 ? 1 - whenTrue : whenTrue];
    for (let word = 0; word < dwords; word++) {
      wave.setScalar(
        result,
        word,
        chosen.read(wave, word),
        wave.scalarPoison[SCC] === 0 ? chosen.poison(wave, word) : -1,
      );
    }
  };
}

export function scalarRelativeMove(site: Site): Execute {
  const { instruction, info, settings } = site;
  const indexesSource = info.behaviour === Behaviour.MoveRelativeSource;
  const dwords = resultDwords(site);
  const [fixedSource] = sourcesOf(site);
  const touch = (wave: WaveState, code: number, isWrite: boolean): void => {
    requireDeclaredSgpr(settings, code, 0);
    wave.waits.check(code, isWrite, undefined, -1, -1);
  };
  return (wave) => {
    const indexed =
      (indexesSource ? instruction.operands[0] : instruction.definitions[0]) +
      wave.definedScalar(M0, "a register number");
    for (let word = 0; word < dwords; word++) {
      touch(wave, indexed + word, !indexesSource);
      if (indexesSource) {
        wave.setScalar(
          instruction.definitions[0],
          word,
          wave.scalars[indexed + word],
          wave.scalarPoison[indexed + word],
        );
      } else wave.setScalar(indexed, word, fixedSource.read(wave, word), fixedSource.poison(wave, word));
    }
  };
}
