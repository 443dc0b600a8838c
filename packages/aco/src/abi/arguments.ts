/** Decides which registers a wave starts with. Each stage adds its own; docs/abi.md describes the result. */
import { alignUp, Attribute, list, Stage, type Shader } from "@wavesmith/ir";
import { Generation, VGPR0, type ArgumentLayout, type ShaderBinary, type UserArgument } from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import { Kind, type Value } from "../machine/value.ts";
import { layOutDescriptors, type DescriptorLayout } from "./descriptors.ts";
import type { Needs } from "./needs.ts";
import type { WaveResources } from "./registers.ts";

/** Descriptors lie in one 4 GiB window. Before GFX9, addresses have 40 bits and the window is the lowest. */
const ADDRESS_HIGH = 0xffff8000;
/** The first two SGPRs are kept for scratch memory, since spilling may turn out to need it. */
export const SCRATCH_SGPR = 0;

/** The SGPRs from `first` up to `end` that descriptor sets and push constants may take. */
export interface UserRoom {
  readonly first: number;
  readonly end: number;
}

/** Vertex and fragment shaders have twice as many user SGPRs from GFX9. */
export function graphicsUserSgprs({ generation }: Program): number {
  return generation >= Generation.gfx9 ? 32 : 16;
}

export abstract class Arguments {
  abstract readonly stage: ShaderBinary["stage"];
  /** Every argument, and the register code that it arrives in. */
  readonly values: Value[] = list();
  readonly registers: number[] = [];

  readonly descriptors: DescriptorLayout;
  /** By set: the low half of its address. */
  readonly sets: (Value | undefined)[] = list();
  readonly setTable: Value | undefined = undefined;
  readonly pushConstants: Value | undefined = undefined;
  readonly addressHigh: number;
  /** The SGPRs that the hardware fills, apart from the scratch offset that may follow them. */
  sgprs: number;

  protected readonly program: Program;
  protected readonly shader: Shader;
  protected readonly userArguments: UserArgument[] = [];
  /** The push constants that arrive in SGPRs, and their byte offsets. */
  private readonly pushWords: Value[] = list();
  private readonly pushOffsets: readonly number[];
  /** Whether each address is followed by a free SGPR, so that its high half goes there with no copy. */
  private readonly spacesAddresses: boolean;

  protected constructor(program: Program, shader: Shader, needs: Needs, { first, end }: UserRoom) {
    this.program = program;
    this.shader = shader;
    this.descriptors = layOutDescriptors(shader);
    this.addressHigh = program.generation >= Generation.gfx9 ? ADDRESS_HIGH : 0;
    this.sgprs = first;

    const room = end - first;
    const { sets, pushWords } = needs;
    const setsFit = sets.length < room;
    const setAddresses = setsFit ? sets.length : 1;
    const wordsFit = pushWords !== undefined && setAddresses + pushWords.length <= room;
    const spacedSgprs = 2 * setAddresses + (wordsFit ? pushWords.length : 2);
    // A compute driver may count on there being no gaps.
    this.spacesAddresses = shader.stage !== Stage.compute && spacedSgprs <= room;
    this.pushOffsets = wordsFit ? pushWords : [];

    if (setsFit) {
      for (const set of sets)
        this.sets[set] = this.address({ kind: "descriptor-set", set, sgpr: this.sgprs });
    } else this.setTable = this.address({ kind: "descriptor-set-table", sgpr: this.sgprs });

    if (!wordsFit) this.pushConstants = this.address({ kind: "push-constants", sgpr: this.sgprs });
    for (const offset of this.pushOffsets)
      this.pushWords.push(this.user({ kind: "push-constant-word", offset, sgpr: this.sgprs }));
  }

  /** The word at a byte offset, if it arrives in an SGPR. */
  pushWord(offset: number): Value | undefined {
    const index = this.pushOffsets.indexOf(offset);
    return index < 0 ? undefined : this.pushWords[index];
  }

  /** The SGPR that starts with the wave's offset in scratch memory, before GFX11. */
  get scratchOffsetSgpr(): number {
    return this.sgprs;
  }

  layout(): ArgumentLayout {
    return {
      addressHigh: this.addressHigh,
      userArguments: this.userArguments,
      descriptors: this.descriptors.ranges,
      pushConstantBytes: alignUp(this.shader.get(Attribute.push_constant_size), 4),
    };
  }

  /** The register values that a driver programs, by name. */
  abstract stateRegisters(resources: WaveResources): Record<string, number>;

  protected keepScratchSgprs(): void {
    this.userArguments.unshift({ kind: "scratch", sgpr: SCRATCH_SGPR });
  }

  /** A user argument in one SGPR, which need not be the next. */
  protected user(argument: UserArgument): Value {
    this.userArguments.push(argument);
    return this.sgpr(argument.sgpr);
  }

  protected sgpr(number = this.sgprs, size = 1): Value {
    this.sgprs = Math.max(this.sgprs, number + size);
    return this.add(Kind.Scalar, number, size);
  }

  protected vgpr(number: number): Value {
    return this.add(Kind.Vector, VGPR0 + number, 1);
  }

  private address(argument: UserArgument): Value {
    const low = this.user(argument);
    if (this.spacesAddresses) this.sgprs++;
    return low;
  }

  private add(kind: Kind, register: number, size: number): Value {
    const value = this.program.temporary(kind, size);
    this.values.push(value);
    this.registers.push(register);
    return value;
  }
}
