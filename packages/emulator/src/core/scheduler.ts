/** Interleaves the waves of a dispatch in a seeded order, so that missing synchronisation shows. */
import { DEFAULT_STEP_LIMIT, type Dispatch, type RunStatistics, type Triple } from "./engine.ts";
import { EmulatorError, type FaultPlace } from "./error.ts";
import { followLane, type Trace } from "./trace.ts";

export enum WaveStatus {
  Running,
  AtBarrier,
  Finished,
  /** Gives up the rest of its turn. `run` turns this back into `Running` before it returns. */
  Yielding,
}

/** What the scheduler needs of an engine's wave. */
export interface ScheduledWave {
  /** The wave sets this as it stops; the scheduler sets it back to `Running` to pass a barrier. */
  status: WaveStatus;
  /** Runs at most `budget` instructions, stopping at a barrier or the end, and returns how many it ran. */
  run(budget: number): number;
  /** Where the wave is. It is added to any `EmulatorError` that `run` throws. */
  place(): FaultPlace;
  /**
   * A hash of the wave's position, its values and how often it has changed memory.
   * A wave that comes back to the same hash is spinning. Without it, a deadlock ends at the step limit.
   */
  fingerprint?(): number;
  /** Has the wave report each instruction of one of its `width` lanes. Without these two, it cannot be traced. */
  follow?(lane: number, report: Trace["report"]): void;
  readonly width?: number;
}

/** Makes the waves of one workgroup, with whatever they share. */
export type WorkgroupFactory = (id: Triple) => ScheduledWave[];

/** A wave that belongs to no workgroup. */
export interface WaveJob {
  readonly wave: ScheduledWave;
  readonly finished?: () => void;
}

/** Waves of a draw that share a barrier. */
export interface GroupJob {
  readonly waves: readonly ScheduledWave[];
  readonly finished?: () => void;
}

interface Workgroup {
  readonly id: Triple | undefined;
  readonly waves: readonly ScheduledWave[];
  readonly finished?: () => void;
}

interface Settings extends Pick<Dispatch, "seed" | "stepLimit" | "trace" | "onProgress"> {
  /** No wave can see what another does, so each runs to its end in turn. */
  readonly areIndependent?: boolean;
}

interface Slot {
  readonly workgroup: Workgroup;
  readonly wave: ScheduledWave;
}

const NOTHING_RUN: RunStatistics = { steps: 0, waves: 0 };
const RESIDENT_WORKGROUPS = 4;
const MOST_RESIDENT_WORKGROUPS = 256;
const FIRST_SPIN_CHECK = 1 << 16;
const LONGEST_SPIN = 256;
/** Turns last up to 2^this instructions. Short ones split read-modify-write sequences; long ones let a wave run ahead. */
const LONGEST_TURN_LOG = 10;
const STEPS_BETWEEN_REPORTS = 1 << 15;

export function runWorkgroups(dispatch: Dispatch, createWorkgroup: WorkgroupFactory): RunStatistics {
  if (!dispatch.workgroups.every((count) => count === count >>> 0)) {
    throw new EmulatorError("limit", `${dispatch.workgroups.join(" x ")} is not a count of workgroups`);
  }
  const [width, height, depth] = dispatch.workgroups;
  const { stepLimit = DEFAULT_STEP_LIMIT } = dispatch;
  if (width * height * depth > stepLimit) throw stepLimitError(stepLimit);
  function* workgroups(): Generator<Workgroup> {
    for (const id of workgroupIds(dispatch.workgroups)) yield { id, waves: createWorkgroup(id) };
  }
  return new Scheduler(dispatch, workgroups(), NOTHING_RUN).run();
}

export function* workgroupIds([width, height, depth]: Triple): Generator<Triple> {
  for (let index = 0; index < width * height * depth; index++) {
    yield [index % width, Math.floor(index / width) % height, Math.floor(index / (width * height))];
  }
}

/** Takes each job only when there is room for its wave. The statistics, and the step limit, run on from `before`. */
export function runWaves(
  settings: Settings,
  jobs: Iterable<WaveJob | GroupJob>,
  before = NOTHING_RUN,
): RunStatistics {
  function* workgroups(): Generator<Workgroup> {
    for (const job of jobs) {
      yield { id: undefined, waves: "wave" in job ? [job.wave] : job.waves, finished: job.finished };
    }
  }
  return new Scheduler(settings, workgroups(), before).run();
}

class Scheduler {
  private readonly stepLimit: number;
  private readonly settings: Settings;
  private launched = 0;
  private readonly pending: Iterator<Workgroup>;
  private readonly runnable: Slot[] = [];
  private randomState: number;
  private allLaunched = false;
  private resident = 0;
  private residentLimit: number;
  private steps: number;
  private waves: number;

  constructor(settings: Settings, pending: Iterator<Workgroup>, before: RunStatistics) {
    this.stepLimit = settings.stepLimit ?? DEFAULT_STEP_LIMIT;
    this.settings = settings;
    this.residentLimit = settings.areIndependent ? 1 : RESIDENT_WORKGROUPS;
    this.pending = pending;
    this.randomState = settings.seed ?? 0;
    this.steps = before.steps;
    this.waves = before.waves;
  }

  run(): RunStatistics {
    const { areIndependent, onProgress } = this.settings;
    let nextSpinCheck = FIRST_SPIN_CHECK;
    let nextReport = this.steps + STEPS_BETWEEN_REPORTS;
    for (this.launch(); this.runnable.length > 0; this.launch()) {
      const slot = this.runnable[this.random(this.runnable.length)];
      this.advance(slot, areIndependent ? STEPS_BETWEEN_REPORTS : this.randomTurn());
      if (this.steps >= nextReport) {
        onProgress?.({ steps: this.steps, waves: this.waves });
        nextReport = this.steps + STEPS_BETWEEN_REPORTS;
      }
      if (this.steps >= nextSpinCheck) {
        this.checkProgress();
        nextSpinCheck = this.steps * 2;
      }
    }
    return { steps: this.steps, waves: this.waves };
  }

  private launch(): void {
    while (!this.allLaunched && this.resident < this.residentLimit) {
      const next = this.pending.next();
      if (next.done) {
        this.allLaunched = true;
        return;
      }
      const workgroup = next.value;
      const { trace } = this.settings;
      if (trace) followLane(workgroup.id ?? [this.launched++, 0, 0], workgroup.waves, trace);
      this.resident++;
      this.waves += workgroup.waves.length;
      for (const wave of workgroup.waves) this.runnable.push({ workgroup, wave });
    }
  }

  private advance(slot: Slot, budget: number): void {
    if (this.steps >= this.stepLimit) throw stepLimitError(this.stepLimit).at(placeOf(slot));
    try {
      this.steps += slot.wave.run(Math.min(budget, this.stepLimit - this.steps));
    } catch (error) {
      throw error instanceof EmulatorError ? error.at(placeOf(slot)) : error;
    }
    if (slot.wave.status === WaveStatus.Running) return;
    this.runnable.splice(this.runnable.indexOf(slot), 1);
    this.releaseBarrier(slot.workgroup);
  }

  /** As on hardware, a wave that has ended no longer counts towards its workgroup's barrier. */
  private releaseBarrier(workgroup: Workgroup): void {
    if (workgroup.waves.some(({ status }) => status === WaveStatus.Running)) return;
    const waiting = workgroup.waves.filter(({ status }) => status === WaveStatus.AtBarrier);
    if (waiting.length === 0) {
      this.resident--;
      workgroup.finished?.();
    }
    for (const wave of waiting) {
      wave.status = WaveStatus.Running;
      this.runnable.push({ workgroup, wave });
    }
  }

  /** If every wave that can run is spinning, only a workgroup that has not started can help. */
  private checkProgress(): void {
    if (this.runnable.length === 0 || ![...this.runnable].every((slot) => this.isSpinning(slot))) return;
    if (!this.allLaunched && this.residentLimit < MOST_RESIDENT_WORKGROUPS) {
      this.residentLimit *= 4;
      return;
    }
    const reason = "deadlock: every wave is at a barrier, or in a loop that changes nothing";
    throw new EmulatorError("deadlock", reason, placeOf(this.runnable[0]));
  }

  private isSpinning(slot: Slot): boolean {
    const { wave } = slot;
    if (!wave.fingerprint) return false;
    const start = wave.fingerprint();
    for (let step = 0; step < LONGEST_SPIN && wave.status === WaveStatus.Running; step++) {
      this.advance(slot, 1);
      if (wave.status === WaveStatus.Running && wave.fingerprint() === start) return true;
    }
    return false;
  }

  private randomTurn(): number {
    return 1 + this.random(1 << this.random(LONGEST_TURN_LOG + 1));
  }

  /** An integer below `bound`, from a counter hashed with MurmurHash3's finaliser. */
  private random(bound: number): number {
    let hash = (this.randomState = (this.randomState + 0x9e3779b9) | 0);
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    return ((hash ^ (hash >>> 16)) >>> 1) % bound;
  }
}

function stepLimitError(limit: number): EmulatorError {
  return new EmulatorError("step-limit", `the run passes the step limit of ${limit} instructions`);
}

function placeOf({ workgroup, wave }: Slot): FaultPlace {
  if (!workgroup.id) return wave.place();
  return { workgroup: workgroup.id, wave: workgroup.waves.indexOf(wave), ...wave.place() };
}
