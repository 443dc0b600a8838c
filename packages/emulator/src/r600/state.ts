/** What a wave holds, and what the preparation of an instruction knows. */
import { IndexMode, type Chip } from "@wavesmith/isa/r600";
import { EmulatorError } from "../core/error.ts";
import { WaveStatus } from "../core/scheduler.ts";
import type { BufferView } from "../resources/bindings.ts";
import { firstLanes, listLanes, type LaneSet } from "./lanes.ts";
import { WriteTracker } from "./memory/acknowledgements.ts";
import type { Slots } from "./memory/slots.ts";
import { GARBAGE, Rows, type GprFile } from "./rows.ts";
import { BranchStack } from "./stack.ts";
import type { Exports } from "./stages/exports.ts";

/** What the register values say about any stage. */
export interface Settings {
  readonly chip: Chip;
  readonly gprs: GprFile;
  readonly stackSize: number;
  /** Whether a clamp turns NaN into zero. */
  readonly clampsNan: boolean;
}

export type Execute = (wave: WaveState) => void;

/** The fixed function around a wave. A stage leaves out what it does not have. */
export interface Port {
  readonly stage: "compute" | "vertex" | "fragment";
  callFetchShader?(wave: WaveState): void;
  readonly exports?: Exports;
  /** An attribute's word at the provoking vertex, and the floats by which it changes along i and j. */
  parameter?(lane: number, attribute: number, channel: number): Parameter;
}

export type Parameter = readonly [word: number, alongI: number, alongJ: number];

/** Constants that an ALU clause can read. */
export interface LockedLines {
  readonly buffer: BufferView;
  readonly firstConstant: number;
  readonly constants: number;
}

/** What the waves of a workgroup share. Outside compute, each wave has its own. */
export class Workgroup {
  readonly lds: Uint32Array;
  readonly writes = new WriteTracker();

  constructor(ldsWords = 0) {
    this.lds = new Uint32Array(ldsWords).fill(GARBAGE);
  }
}

export class WaveState {
  readonly settings: Settings;
  readonly slots: Slots;
  readonly port: Port;
  readonly workgroup: Workgroup;
  /** Tells it from the other waves in flight. */
  readonly id: number;
  readonly rows: Rows;
  readonly stack: BranchStack;
  status = WaveStatus.Running;
  /** The number of the next step. */
  pc = 0;
  /** The lanes that are neither helpers nor killed. */
  valid: LaneSet;
  readonly indices: (number | undefined)[] = [];
  barriers = 0;
  memoryChanges = 0;

  // The rest lasts for a clause.
  running: LaneSet = 0n;
  runningLanes: readonly number[] = [];
  locks: readonly (LockedLines | undefined)[] = [];
  predicate: LaneSet | undefined = undefined;
  /** The lanes that go inactive when the clause ends. */
  failed: LaneSet = 0n;
  /** Queues A and B, oldest first. */
  readonly ldsQueues: readonly Uint32Array[][] = [[], []];

  constructor(settings: Settings, slots: Slots, port: Port, width: number, workgroup = new Workgroup()) {
    this.settings = settings;
    this.slots = slots;
    this.port = port;
    this.workgroup = workgroup;
    this.id = slots.nextWaveId();
    this.rows = new Rows(width, settings.gprs);
    this.valid = firstLanes(width);
    this.stack = new BranchStack(this.valid);
  }

  setRunning(lanes: LaneSet): void {
    if (lanes !== this.running) this.runningLanes = listLanes(lanes);
    this.running = lanes;
  }

  /** What an index mode adds to the number of a buffer, resource, sampler or RAT. */
  index(mode: IndexMode): number {
    if (mode === IndexMode.None) return 0;
    const index = this.indices[mode - IndexMode.Index0];
    if (index !== undefined) return index;
    throw new EmulatorError(
      "undefined-value",
      `CF_INDEX_${mode - IndexMode.Index0} is used, but was never written`,
    );
  }
}
