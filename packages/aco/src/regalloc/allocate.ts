/**
 * Register allocation on SSA form, in one walk over the blocks. Spilling has made the demand fit, so a free register
 * always exists; when no run of them is long enough, live values move. A value may thus be in different registers
 * at the two ends of an edge, which the edge's parallel copy makes up for, along with the phis.
 */
import { list } from "@wavesmith/ir";
import { Format, OperandType, VCC } from "@wavesmith/isa";
import type { RegisterCounts } from "../abi/occupancy.ts";
import { Move, Pseudo, type Inst } from "../machine/inst.ts";
import { CROSS_BLOCK_BANKS, type MachineBlock, type Program } from "../machine/program.ts";
import { Kind, registersOf, type Value } from "../machine/value.ts";
import { Affinities } from "./affinities.ts";
import { EdgeCopies } from "./edge-copies.ts";
import { makeRoom } from "./eviction.ts";
import { RegisterFile } from "./register-file.ts";

/** Uses the lowest registers that it can, and splits live ranges to stay within `budget`. Needs liveness. */
export function allocateRegisters(program: Program, budget: RegisterCounts): void {
  new Allocator(program, budget).run();
}

class Allocator {
  private readonly program: Program;
  private readonly files: RegisterFile[];
  private readonly affinities: Affinities;
  private readonly edges: EdgeCopies;
  private readonly dying = list<Value>();
  private moves = list<Move>();

  constructor(program: Program, budget: RegisterCounts) {
    this.program = program;
    this.files = list(
      new RegisterFile(Kind.Scalar, budget.sgprs, this.dying),
      new RegisterFile(Kind.Vector, budget.vgprs, this.dying),
      new RegisterFile(Kind.Linear, program.demand[Kind.Linear], this.dying),
    );
    this.affinities = new Affinities(program);
    this.edges = new EdgeCopies(program);
  }

  run(): void {
    for (const block of this.program.blocks) {
      const { body } = block;
      if (block.index > 0) this.enter(block);
      for (let i = 0; i < body.length; i++) this.allocate(body[i]);
      this.edges.leave(block);
    }
    this.edges.resolve();
    for (const { bank, first, top } of this.files) this.program.allocated[bank] = top - first;
  }

  private enter(block: MachineBlock): void {
    for (const bank of CROSS_BLOCK_BANKS) {
      const file = this.files[bank];
      const inherited = this.edges.firstArrival(block, bank);
      file.clear();
      const live = block.liveIn[bank];
      for (let i = 0; i < live.length; i++) file.occupy(live[i], inherited[i]);
    }
    if (block.phis.length > 0) this.placePhis(block);
    this.edges.enter(block);
  }

  private placePhis(block: MachineBlock): void {
    // Phis that can stay where an operand is go first, so that no other takes that place.
    const homeless = block.phis.filter((phi) => !this.placeOnOperand(phi));
    for (const { result } of homeless) this.define(result, this.preferredPlace(result));
    for (const phi of block.phis) phi.definitionRegisters = [phi.result.register];
    for (const phi of block.phis) if (phi.leavesUnused(0)) this.files[phi.result.kind].release(phi.result);
    // What moved to make room for a phi moves on the edges instead.
    this.moves = list();
  }

  private placeOnOperand({ result, operands, operandRegisters }: Inst): boolean {
    const file = this.files[result.kind];
    const place = operandRegisters.find(
      (register, i) => operands[i].isAllocated && file.fitsResult(register, result.size),
    );
    if (place !== undefined) this.define(result, place);
    return place !== undefined;
  }

  private allocate(inst: Inst): void {
    const { definitions, operands } = inst;
    const { dying } = this;
    for (let i = 0; i < operands.length; i++) if (inst.killsOperand(i)) this.noteDying(operands[i]);

    const tiedCopy = this.placeDefinitions(inst);

    inst.operandRegisters = registersOf(operands);
    inst.definitionRegisters = registersOf(definitions);
    if (tiedCopy) inst.operandRegisters[inst.tied] = tiedCopy.to;
    if (this.moves.length > 0 || tiedCopy) {
      this.takeMoves(inst, tiedCopy);
    }

    while (dying.length > 0) this.release(this.forgetDying());
    if (inst.unused === 0) return;
    for (let i = 0; i < definitions.length; i++) {
      if (inst.leavesUnused(i)) this.files[definitions[i].kind].release(definitions[i]);
    }
  }

  private takeMoves(inst: Inst, tiedCopy: Move | undefined): void {
    inst.moves = this.moves.filter(({ value }) => !inst.definitions.includes(value));
    if (tiedCopy) inst.moves.push(tiedCopy);
    this.moves = list();
  }

  private noteDying(value: Value): void {
    if (value.isDying) return;
    value.isDying = true;
    this.dying.push(value);
  }

  private forgetDying(): Value {
    const value = this.dying.pop()!;
    value.isDying = false;
    return value;
  }

  /** Returns the copy that a tied operand needs if it lives on. */
  private placeDefinitions(inst: Inst): Move | undefined {
    const { definitions, operands, pseudo } = inst;
    if (pseudo === Pseudo.Start) {
      for (let i = 0; i < definitions.length; i++) this.define(definitions[i], inst.definitionRegisters[i]);
    } else if (pseudo === Pseudo.Split && inst.killsOperand(0)) {
      let { register } = operands[0];
      for (let i = 0; i < definitions.length; i++) {
        this.define(definitions[i], register);
        register += definitions[i].size;
      }
    } else if (inst.tied >= 0) {
      return this.placeTied(inst);
    } else {
      for (let i = 0; i < definitions.length; i++) {
        if (definitions[i].isAllocated) this.define(definitions[i], this.placeFor(inst, i));
      }
    }
    return undefined;
  }

  private placeTied(inst: Inst): Move | undefined {
    const value = inst.operands[inst.tied];
    if (inst.killsOperand(inst.tied)) {
      this.define(inst.result, value.register);
      return undefined;
    }
    const from = value.register;
    const to = this.findRoom(this.files[value.kind], value.size, false);
    this.define(inst.result, to);
    this.files[value.kind].top = Math.max(this.files[value.kind].top, to + value.size);
    return new Move(value, from, to);
  }

  private placeFor(inst: Inst, position: number): number {
    const value = inst.definitions[position];
    const file = this.files[value.kind];
    if (inst.pseudo === Pseudo.Join) {
      const gathered = this.bestJoinPlace(inst);
      if (gathered >= 0) return gathered;
    }
    // The short encodings can only write a lane mask to VCC, and can only accumulate in place.
    const { info } = inst;
    if (info?.definitions[position]?.type === OperandType.Mask && info.format !== Format.Vop3) {
      if (file.fitsResult(VCC, value.size)) return VCC;
    }
    const wanted = this.wantedPlace(value);
    if (wanted >= 0) return wanted;
    if (info?.tied !== undefined && inst.killsOperand(2) && inst.operands[2].kind === value.kind) {
      const accumulator = inst.operands[2].register;
      if (file.fitsResult(accumulator, value.size)) return accumulator;
    }
    return this.findRoom(file, value.size, true);
  }

  private preferredPlace(value: Value): number {
    const wanted = this.wantedPlace(value);
    return wanted >= 0 ? wanted : this.findRoom(this.files[value.kind], value.size, true);
  }

  /** The free place that would save a copy later, or -1. */
  private wantedPlace(value: Value): number {
    const file = this.files[value.kind];
    const web = this.affinities.webRegister(value);
    if (web >= 0 && file.fitsResult(web, value.size)) return web;

    const join = value.join;
    if (!join) return -1;
    const start = join.gatheringAt ?? this.startGathering(join);
    const place = start + offsetInJoin(join, join.operands.indexOf(value));
    return start >= 0 && file.fitsResult(place, value.size) ? place : -1;
  }

  /** Picks where a join's result will be, and keeps other values out of the way until then. */
  private startGathering(join: Inst): number {
    const { result } = join;
    const file = this.files[result.kind];
    let start = this.bestJoinPlace(join);
    if (start < 0) start = file.findFree(result.size, true, false);
    if (start >= 0) file.promise(start, result.size);
    join.gatheringAt = start;
    return start;
  }

  /** The place for a join's result where most of its operands already are, or -1. */
  private bestJoinPlace(join: Inst): number {
    const { result, operands } = join;
    const file = this.files[result.kind];
    const dyingCount = this.dying.length;
    const starts: number[] = [];
    for (let i = 0, offset = 0; i < operands.length; offset += operands[i++].size) {
      const value = operands[i];
      if (value.kind !== result.kind || !join.killsOperand(i) || value.register < offset) continue;
      starts.push(value.register - offset);
      this.noteDying(value);
    }

    let best = -1;
    let bestVotes = 0;
    for (let i = 0; i < starts.length; i++) {
      let votes = 1;
      for (let other = i + 1; other < starts.length; other++) if (starts[other] === starts[i]) votes++;
      if (votes <= bestVotes || !file.fitsResult(starts[i], result.size)) continue;
      best = starts[i];
      bestVotes = votes;
    }
    while (this.dying.length > dyingCount) this.forgetDying();
    return best;
  }

  private findRoom(file: RegisterFile, size: number, overDying: boolean): number {
    let register = file.findFree(size, overDying, false);
    if (register < 0) register = file.findFree(size, overDying, true);
    return register < 0 ? makeRoom(file, size, overDying, this.moves) : register;
  }

  private define(value: Value, register: number): void {
    this.files[value.kind].occupy(value, register);
    this.affinities.notePlacement(value, register);
  }

  /** The register of a phi is kept clear, if possible, for the value that goes round the loop to it. */
  private release(value: Value): void {
    const file = this.files[value.kind];
    file.release(value);
    if (value.definer!.pseudo === Pseudo.Phi && this.isLoopCarried(value.definer!)) {
      file.promise(value.register, value.size);
    }
  }

  private isLoopCarried({ operands }: Inst): boolean {
    const last = operands[operands.length - 1];
    return last.isAllocated && last.register < 0;
  }
}

function offsetInJoin({ operands }: Inst, position: number): number {
  let offset = 0;
  for (let i = 0; i < position; i++) offset += operands[i].size;
  return offset;
}
