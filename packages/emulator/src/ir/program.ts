/** Decodes a shader, once, into a flat list of steps. */
import {
  constantDataOf,
  describeInstr,
  Family,
  Mode,
  Op,
  type Block,
  type Instr,
  type Shader,
} from "@wavesmith/ir";
import { EmulatorError, type FaultPlace } from "../core/error.ts";
import { RegisterFile, type Register } from "./registers.ts";
import { aluStep } from "./steps/alu.ts";
import { imageStep } from "./steps/images.ts";
import { interfaceStep, INTERPOLATION_STEPS } from "./steps/interface.ts";
import { MEMORY_STEPS, memoryStep } from "./steps/memory.ts";
import { STAGE_STEPS, systemValueStep } from "./steps/stages.ts";
import { SUBGROUP_STEPS } from "./steps/subgroups.ts";
import { textureStep } from "./steps/textures.ts";
import { phiStep, VECTOR_STEPS } from "./steps/values.ts";
import { Storage } from "./storage.ts";
import { storedScalars, type StoredScalar } from "./variables.ts";
import type { Step } from "./wave.ts";

export type StepDecoder = (instr: Instr, program: Program) => Step;

/** Decoders of the ops that no column of the table describes in full. */
export type StepTable = Partial<Record<Op, StepDecoder>>;

const STEPS: StepTable = {
  ...VECTOR_STEPS,
  ...MEMORY_STEPS,
  ...SUBGROUP_STEPS,
  ...STAGE_STEPS,
  ...INTERPOLATION_STEPS,
};

/** A step's number, which is filled in when decoding reaches it. */
interface Label {
  step: number;
}

interface LoopExit {
  readonly label: Label;
  readonly phis: readonly Instr[];
  readonly breaks: readonly Instr[];
}

export class Program {
  readonly shader: Shader;
  readonly waveSize: number;
  readonly storage: Storage;
  readonly inputs: readonly StoredScalar[];
  readonly outputs: readonly StoredScalar[];
  readonly constantData: DataView;
  readonly steps: Step[] = [];
  readonly initialWords: Uint32Array;
  private readonly registers: RegisterFile;
  /** The instruction that each step comes from. */
  readonly origins: (Instr | undefined)[] = [];

  constructor(shader: Shader, waveSize: number) {
    if (waveSize !== 32 && waveSize !== 64) {
      throw new EmulatorError("unsupported", `a wave has 32 or 64 lanes, not ${waveSize}`);
    }
    this.shader = shader;
    this.waveSize = waveSize;
    this.constantData = new DataView(constantDataOf(shader).buffer);
    this.storage = new Storage(shader);
    this.inputs = storedScalars(shader, this.storage, Mode.input);
    this.outputs = storedScalars(shader, this.storage, Mode.output);
    this.registers = new RegisterFile(shader, waveSize);
    this.decodeBlock(shader.body, undefined);
    this.emit(undefined, (wave) => wave.finish());
    this.initialWords = this.registers.initialWords();
  }

  register(value: Instr): Register {
    return this.registers.of(value);
  }

  /** The register of the source of that name, unless it is absent. */
  namedSource(instr: Instr, name: string): Register | undefined {
    const source = instr.source(name);
    return source && this.register(source);
  }

  placeOf(step: number): FaultPlace {
    const instr = this.origins[step];
    return instr ? this.placeOfInstr(instr) : {};
  }

  private placeOfInstr(instr: Instr): FaultPlace {
    const { position } = instr;
    return { instruction: describeInstr(this.shader, instr), file: position?.file, line: position?.line };
  }

  private emit(origin: Instr | undefined, step: Step): void {
    this.steps.push(step);
    this.origins.push(origin);
  }

  private decodeBlock(block: Block, exit: LoopExit | undefined): void {
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.op === Op.if) this.decodeIf(instr, exit);
      else if (instr.op === Op.loop) this.decodeLoop(instr);
      else if (instr.op === Op.break)
        this.emitJump(instr, exit!.label, exit!.phis, exit!.breaks.indexOf(instr));
      else if (instr.op !== Op.phi && instr.info.kind !== "deref") this.emit(instr, this.decode(instr));
    }
  }

  private decodeIf(branch: Instr, exit: LoopExit | undefined): void {
    const condition = this.register(branch.sources[0]);
    const arms = [{ step: 0 }, { step: 0 }];
    const end = { step: 0 };
    this.emit(branch, (wave) => {
      const { words, lanes } = wave;
      let takers = 0;
      for (let i = 0; i < lanes.length; i++) takers += condition.low(words, lanes[i]);
      if (takers === 0 || takers === lanes.length) return wave.jump(arms[takers === 0 ? 1 : 0].step);
      for (const lane of lanes) wave.send(lane, arms[1 - condition.low(words, lane)].step);
      wave.reconverge();
    });
    for (const [index, body] of branch.bodies.entries()) {
      arms[index].step = this.steps.length;
      this.decodeBlock(body, exit);
      this.emitJump(branch, end, branch.exitPhis(), index);
    }
    end.step = this.steps.length;
  }

  private decodeLoop(loop: Instr): void {
    const [body] = loop.bodies;
    const top = { step: 0 };
    const end = { step: 0 };
    this.emitJump(loop, top, body.headerPhis(), 0);
    top.step = this.steps.length;
    this.decodeBlock(body, { label: end, phis: loop.exitPhis(), breaks: body.breaks });
    this.emitJump(loop, top, body.headerPhis(), 1);
    end.step = this.steps.length;
  }

  /** `way` says which source of each phi at the target is taken. */
  private emitJump(origin: Instr, target: Label, phis: readonly Instr[], way: number): void {
    const setPhis = phiStep(phis, way, this);
    this.emit(origin, (wave) => {
      setPhis(wave);
      wave.jump(target.step);
    });
  }

  private decode(instr: Instr): Step {
    try {
      return decoderOf(instr)(instr, this);
    } catch (error) {
      throw error instanceof EmulatorError ? error.at(this.placeOfInstr(instr)) : error;
    }
  }
}

function decoderOf({ op, info }: Instr): StepDecoder {
  const listed = STEPS[op];
  if (listed) return listed;
  if (info.kind === "alu") return aluStep;
  if (info.family === Family.tex) return textureStep;
  if (info.space & (Mode.input | Mode.output)) return interfaceStep;
  if (info.imageForm) return imageStep;
  if (info.family !== undefined) return memoryStep;
  if (info.info.includes("system_value")) return systemValueStep;
  throw new EmulatorError("unsupported", `the interpreter cannot run ${info.name}`);
}
