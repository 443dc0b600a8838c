/**
 * Makes every path through a task shader end in one launch, and can keep the payload in shared memory until then.
 * A payload or a task count that is still a variable is lowered first.
 */
import {
  alignUp,
  Attribute,
  Builder,
  BuiltInOutput,
  Family,
  isAtomic,
  Mode,
  Op,
  Scope,
  Semantics,
  Stage,
  twinOf,
  walk,
} from "@wavesmith/ir";
import type { Block, Instr, Shader, Variable } from "@wavesmith/ir";
import { PassUsageError } from "../frame/options.ts";
import { definePass } from "../frame/pass.ts";
import { buildCountedLoop } from "../lower/counted-loop.ts";
import { lowerExplicitIo } from "../lower/explicit-io.ts";
import { alignmentWithin } from "../lower/explicit-io/place.ts";
import { lowerIo } from "./lower-io.ts";

export interface TaskShaderOptions {
  readonly payloadToSharedForAtomics: boolean;
  readonly payloadToSharedForSmallTypes: boolean;
  readonly payloadOffsetInBytes: number;
}

export const LOWER_TASK_SHADER = definePass<TaskShaderOptions>({
  name: "lower-task-shader",
  doc: "Ends every path in one launch of mesh workgroups, and can keep the payload in shared memory until then.",
  stages: [Stage.task],
  options: {
    payloadToSharedForAtomics: {
      kind: "boolean",
      default: false,
      doc: "Whether an atomic on the payload moves it to shared memory.",
    },
    payloadToSharedForSmallTypes: {
      kind: "boolean",
      default: false,
      doc: "Whether an access of under 32 bits moves the payload to shared memory.",
    },
    payloadOffsetInBytes: {
      kind: "integer",
      default: 0,
      doc: "The size of a header that opens the payload and is never copied to; a multiple of 4.",
    },
  },
  run: lowerTaskShader,
});

const WORD = 4;
/** What one invocation copies at a time. */
const CHUNK = 16;
const MAX_UNROLLED_ROUNDS = 8;

function lowerTaskShader(shader: Shader, options: TaskShaderOptions): boolean {
  if (options.payloadOffsetInBytes % WORD !== 0) {
    throw new PassUsageError(`lower-task-shader: payloadOffsetInBytes must be a multiple of ${WORD}`);
  }
  let changed = lowerExplicitIo(shader, { modes: Mode.task_payload });
  const builder = new Builder(shader);
  changed = lowerTaskCount(builder) || changed;

  const trimmer = new LaunchTrimmer(shader);
  if (trimmer.trim(shader.body)) {
    const zero = builder.moveToEnd(shader.body).int(0);
    builder.launchMeshWorkgroups(builder.vec([zero, zero, zero]));
    changed = true;
  }
  return movePayloadToShared(builder, options) || changed || trimmer.changed;
}

/** Each of these barriers stands between one invocation's writes and another's accesses, so it needs both halves. */
function sharedBarrier(builder: Builder): void {
  builder.barrier({
    executionScope: Scope.workgroup,
    memoryScope: Scope.workgroup,
    semantics: Semantics.acquire | Semantics.release,
    modes: Mode.shared,
  });
}

function allocateShared(shader: Shader, size: number, alignment: number): number {
  const start = alignUp(shader.get(Attribute.shared_size), alignment);
  shader.set(Attribute.shared_size, start + size);
  return start;
}

/** Turns the task count output into a shared word, which a launch at the end reads. */
function lowerTaskCount(builder: Builder): boolean {
  const { shader } = builder;
  const isCount = (described: Instr | Variable): boolean =>
    described.get(Attribute.built_in) === BuiltInOutput.task_count;
  const isDeclared = shader.variables.some(isCount);
  if (isDeclared) lowerIo(shader, { modes: Mode.output });
  const accesses: Instr[] = [];
  walk(shader.body, (instr) => {
    if (instr.info.family === Family.output && isCount(instr)) accesses.push(instr);
  });
  if (!isDeclared && accesses.length === 0) return false;
  shader.variables = shader.variables.filter((variable) => !isCount(variable));

  const word = { base: allocateShared(shader, WORD, WORD) };
  const [zero, one] = [builder.int(0), builder.int(1)];
  builder.moveToStart(shader.body).storeShared(zero, zero, word);
  sharedBarrier(builder);
  for (const access of accesses) {
    builder.moveBefore(access);
    if (access.info.writes) builder.storeShared(access.sources[0], zero, word);
    else access.replaceUsesWith(builder.loadShared(32, 1, zero, word));
    access.remove();
  }
  sharedBarrier(builder.moveToEnd(shader.body));
  builder.launchMeshWorkgroups(builder.vec([builder.loadShared(32, 1, zero, word), one, one]), {
    payloadSize: shader.get(Attribute.task_payload_size),
  });
  return true;
}

/** Deletes what cannot run because every way to it has launched. */
class LaunchTrimmer {
  changed = false;
  private readonly shader: Shader;
  private readonly loopsLeft = new Set<Instr>();

  constructor(shader: Shader) {
    this.shader = shader;
  }

  /** Says whether the end of the block can be reached. */
  trim(block: Block): boolean {
    for (let instr = block.first; instr; instr = instr.next) {
      if (this.fallsThrough(instr)) continue;
      this.removeAfter(instr);
      return false;
    }
    return true;
  }

  private fallsThrough(instr: Instr): boolean {
    const reachesEnd = instr.bodies.map((body) => this.trim(body));
    if (instr.op === Op.if) return reachesEnd.includes(true);
    if (instr.op === Op.loop) return this.loopsLeft.has(instr);
    if (instr.op === Op.break) this.loopsLeft.add(instr.block!.innermostLoop()!);
    return instr.op !== Op.break && !instr.info.info.includes("launch");
  }

  /** A final break stays, so that a loop which ran once does not come to look as if it repeats. */
  private removeAfter(last: Instr): void {
    for (let instr = last.block!.last!; instr !== last; instr = instr.previous!) {
      if (instr.op === Op.break) continue;
      instr.replaceWith(this.shader.undef(instr.bits, instr.components));
      this.changed = true;
    }
  }
}

function movePayloadToShared(builder: Builder, options: TaskShaderOptions): boolean {
  const { shader } = builder;
  const accesses: Instr[] = [];
  const barriers: Instr[] = [];
  const launches: Instr[] = [];
  walk(shader.body, (instr) => {
    if (instr.info.family === Family.task_payload) accesses.push(instr);
    else if (instr.get(Attribute.modes) & Mode.task_payload) barriers.push(instr);
    else if (instr.info.info.includes("launch")) launches.push(instr);
  });
  const isTrigger = (access: Instr): boolean => {
    const bits = access.bits || access.sources[access.info.dataSource!].bits;
    if (options.payloadToSharedForSmallTypes && bits < 32) return true;
    return options.payloadToSharedForAtomics && isAtomic(access.op);
  };
  if (!accesses.some(isTrigger)) return false;

  const start = allocateShared(shader, alignUp(shader.get(Attribute.task_payload_size), WORD), CHUNK);
  for (const access of accesses) {
    const twin = builder
      .moveBefore(access)
      .intrinsicLike(access, twinOf(access.op, Family.shared)!, access.sources.slice());
    twin.set(Attribute.base, start + access.get(Attribute.base));
    access.replaceWith(twin);
  }
  for (const barrier of barriers) barrier.set(Attribute.modes, barrier.get(Attribute.modes) | Mode.shared);
  for (const launch of launches) {
    const base = launch.get(Attribute.base);
    const first = Math.max(base - (base % WORD), options.payloadOffsetInBytes);
    const end = alignUp(base + launch.get(Attribute.payload_size), WORD);
    if (first < end) copyToPayload(builder.moveBefore(launch), start, first, end);
  }
  return true;
}

/** Has the workgroup copy the payload's bytes from `first` to `end` out of shared memory. */
function copyToPayload(builder: Builder, sharedStart: number, first: number, end: number): void {
  const [x, y, z] = builder.shader.workgroupSize;
  const roundSize = x * y * z * CHUNK;
  const rounds = Math.floor((end - first) / roundSize);
  const partialStart = first + rounds * roundSize;
  const partialChunks = Math.floor((end - partialStart) / CHUNK);
  const tailStart = partialStart + partialChunks * CHUNK;

  sharedBarrier(builder);
  const invocation = builder.loadLocalInvocationIndex();
  const ownOffset = builder.imul(invocation, builder.int(CHUNK));
  const copy = (offset: Instr, base: number, size: number): void => {
    const align = alignmentWithin(CHUNK, base);
    const data = builder.loadShared(32, size / WORD, offset, { base: sharedStart + base, align });
    builder.storeTaskPayload(data, offset, { base, align });
  };
  const copyInFirst = (invocations: number, base: number, size: number): void => {
    const takesPart = builder.beginIf(builder.ult(invocation, builder.int(invocations)));
    copy(ownOffset, base, size);
    builder.end(takesPart);
  };

  if (rounds > MAX_UNROLLED_ROUNDS) {
    const limit = builder.int(rounds * roundSize);
    buildCountedLoop(builder, ownOffset, limit, roundSize, (offset) => copy(offset, first, CHUNK));
  } else {
    for (let round = 0; round < rounds; round++) copy(ownOffset, first + round * roundSize, CHUNK);
  }
  if (partialChunks > 0) copyInFirst(partialChunks, partialStart, CHUNK);
  if (tailStart < end) copyInFirst(1, tailStart, end - tailStart);
}
