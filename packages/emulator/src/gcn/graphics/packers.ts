/**
 * Primitive-ordered pixel shading on GFX9 and GFX10. Each tile of the screen belongs to a packer, which numbers its
 * waves and lets them leave their sections in that order. A wave is told the newest one that it overlaps, and polls.
 */
import {
  fieldPosition,
  Generation,
  HW_REG_MODE,
  HW_REG_POPS_PACKER,
  packRegister,
  PS_COLLISION,
  unpackRegister,
} from "@wavesmith/isa";
import { badProgram } from "../../core/error.ts";
import { overlapsAny } from "../../graphics/fragments.ts";
import { tileOf, type Quad } from "../../graphics/quads.ts";
import type { WaveState } from "../state.ts";

const WAVE_IDS = 1024;
/** A draw's ids start at most this far below the wraparound, where mistakes show. */
const LONGEST_RUN_UP = 8;

export class Packers {
  private readonly packers: readonly Packer[];

  constructor(generation: Generation, seed: number) {
    const count = 2 ** fieldPosition(PS_COLLISION, generation, "packer")!.width;
    this.packers = Array.from({ length: count }, (_, number) => {
      const firstId = WAVE_IDS - 1 - (((seed >>> 0) + number) % LONGEST_RUN_UP);
      return new Packer(generation, number, firstId);
    });
  }

  /** The quads are all of one tile. */
  admit(quads: readonly Quad[]): OrderedWave {
    return this.packers[tileOf(quads[0]) % this.packers.length].admit(quads);
  }
}

export class Packer {
  readonly generation: Generation;
  readonly number: number;
  /** From the wave that leaves next. */
  private readonly queue: OrderedWave[] = [];
  private nextId: number;

  constructor(generation: Generation, number: number, firstId: number) {
    this.generation = generation;
    this.number = number;
    this.nextId = firstId;
  }

  admit(quads: readonly Quad[]): OrderedWave {
    const overlapped = this.queue.findLast((earlier) =>
      earlier.quads.some((quad) => overlapsAny(quad, quads)),
    );
    const wave = new OrderedWave(this, quads, this.nextId, overlapped?.id);
    this.nextId = (this.nextId + 1) % WAVE_IDS;
    this.queue.push(wave);
    return wave;
  }

  get exitingId(): number {
    return this.queue[0].id;
  }

  /** A wave that is done early keeps its place until those before it are done too. */
  advance(): void {
    while (this.queue[0]?.isDone) this.queue.shift();
  }
}

export class OrderedWave {
  readonly quads: readonly Quad[];
  readonly id: number;
  isDone = false;
  private readonly packer: Packer;
  private readonly newestOverlapped: number | undefined;

  constructor(packer: Packer, quads: readonly Quad[], id: number, newestOverlapped: number | undefined) {
    this.packer = packer;
    this.quads = quads;
    this.id = id;
    this.newestOverlapped = newestOverlapped;
  }

  get collisionWord(): number {
    const { generation, number } = this.packer;
    const { id, newestOverlapped: newest = id } = this;
    const error = generation === Generation.gfx9 && newest > id ? 1 : 0;
    const overlaps = this.newestOverlapped !== undefined;
    return packRegister(PS_COLLISION, generation, {
      current: id,
      newest: newest - error,
      packer: number,
      overlaps,
    });
  }

  poll(wave: WaveState): number {
    if (this.newestOverlapped === undefined)
      throw badProgram("a wave that overlaps no other polls, which hangs");
    if (this.isDone) throw badProgram("the wave polls after it has left its section");
    if (!this.isWatching(wave))
      throw badProgram(`the wave polls before it has chosen its packer, ${this.packer.number}`);
    return this.packer.exitingId;
  }

  leave(): void {
    if (this.isDone) throw badProgram("the wave sends MSG_ORDERED_PS_DONE twice");
    this.isDone = true;
    this.packer.advance();
  }

  private isWatching(wave: WaveState): boolean {
    const { generation, number } = this.packer;
    if (generation === Generation.gfx9)
      return unpackRegister(HW_REG_MODE, generation, wave.mode.bits).packer === 1 << number;
    const { enable, packer } = unpackRegister(HW_REG_POPS_PACKER, generation, wave.packer);
    return enable === 1 && packer === number;
  }
}
