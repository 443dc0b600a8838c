/** What each instruction adds to the wait counters. */
import { Behaviour, EXEC, EXEC_HI, Format, Generation, MemoryEffect, OFF, Unit } from "@wavesmith/isa";
import { describeExport, type ExportKind } from "./graphics/export.ts";
import { dwordsOf, type Site } from "./step.ts";
import { Queue, type Issue } from "./waits.ts";

const EXPORT_QUEUES: Readonly<Record<ExportKind, Queue>> = {
  mrt: Queue.PixelExport,
  mrtz: Queue.PixelExport,
  null: Queue.PixelExport,
  pos: Queue.PositionExport,
  prim: Queue.PositionExport,
  param: Queue.ParameterExport,
};

export function issuesOf(site: Site): Issue[] {
  const { instruction, info, settings } = site;
  if (info.behaviour === Behaviour.Export) {
    const { kind, sources } = describeExport(site);
    return [
      { queue: EXPORT_QUEUES[kind], registers: [...sources.filter((code) => code !== OFF), EXEC, EXEC_HI] },
    ];
  }
  const queue = queueOf(site);
  if (queue === undefined) return [];
  const [result = OFF] = instruction.definitions;
  const issues: Issue[] = [];
  if (result !== OFF) issues.push({ queue, registers: run(result, dwordsOf(site, info.definitions[0])) });
  else if (info.memory) {
    const hasOwnCounter = queue === Queue.VectorMemory && settings.chip.generation >= Generation.gfx10;
    issues.push({ queue: hasOwnCounter ? Queue.VectorStore : queue, registers: [] });
  }

  const isBuffer = info.format === Format.Mubuf || info.format === Format.Mtbuf;
  const writesBuffer = isBuffer && info.memory && info.memory.effect !== MemoryEffect.Load;
  if (writesBuffer && settings.chip.generation === Generation.gfx6) {
    const registers = run(instruction.operands[3], dwordsOf(site, info.operands[3]));
    issues.push({ queue: Queue.StoreData, registers });
  }
  return issues;
}

function run(first: number, dwords: number): number[] {
  return Array.from({ length: dwords }, (_, word) => first + word);
}

function queueOf({ info, settings }: Site): Queue | undefined {
  switch (info.unit) {
    case Unit.Smem:
      return Queue.ScalarMemory;
    case Unit.Lds:
      return Queue.Lds;
    case Unit.Vmem:
    case Unit.Flat: {
      const isSample = info.memory?.effect === MemoryEffect.Sample;
      return isSample && settings.chip.generation >= Generation.gfx10 ? Queue.Sampler : Queue.VectorMemory;
    }
    default:
      return info.behaviour === Behaviour.LoadParameter ? Queue.ParameterLoad : undefined;
  }
}
