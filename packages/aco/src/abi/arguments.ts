/** Decides which registers a compute wave starts with. docs/abi.md describes the result. */
import { alignUp, Attribute, Op, walk, type Instr, type Shader } from "@wavesmith/ir";
import { Generation, VGPR0, type ArgumentLayout, type UserArgument } from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import { Kind, type Value } from "../machine/value.ts";
import { usedComponents } from "../select/context.ts";
import { layOutDescriptors, type DescriptorLayout } from "./descriptors.ts";

/** Descriptors lie in one 4 GiB window. Before GFX9, addresses have 40 bits and the window is the lowest. */
const ADDRESS_HIGH = 0xffff8000;
/** The first two user SGPRs are kept for scratch memory, since spilling may turn out to need it. */
export const SCRATCH_SGPR = 0;
const MAX_USER_SGPRS = 16;
const AXES = [0, 1, 2];

/** What a shader reads. Components are bit masks. */
class Needs {
  readonly sets = new Set<number>();
  /** Byte offsets, or undefined once an access is not of whole words at a constant offset. */
  pushWords: Set<number> | undefined = new Set();
  workgroupCount = false;
  workgroupId = 0;
  localId = 0;
  subgroupId = false;

  constructor(shader: Shader) {
    walk(shader.body, (instr) => {
      if (instr.op === Op.resource_index) this.sets.add(instr.variable!.get(Attribute.set));
      else if (instr.op === Op.load_push_constant) this.notePushConstant(instr);
      else if (instr.op === Op.load_num_workgroups) this.workgroupCount = true;
      else if (instr.op === Op.load_workgroup_id) this.workgroupId |= usedComponents(instr);
      else if (instr.op === Op.load_local_invocation_id) this.localId |= usedComponents(instr);
      else if (instr.op === Op.load_subgroup_id) this.subgroupId = true;
    });
  }

  private notePushConstant(load: Instr): void {
    const start = load.sources[0].low + load.get(Attribute.base);
    if (!load.sources[0].isConstant || load.bits < 32 || start % 4 !== 0) this.pushWords = undefined;
    const used = usedComponents(load);
    for (let word = 0; word < (load.components * load.bits) / 32; word++) {
      if (used & (1 << Math.floor((32 * word) / load.bits))) this.pushWords?.add(start + 4 * word);
    }
  }
}

export class Arguments {
  /** Every argument, and the register code that it arrives in. */
  readonly values: Value[] = [];
  readonly registers: number[] = [];

  readonly descriptors: DescriptorLayout;
  /** The low halves of addresses. */
  readonly sets = new Map<number, Value>();
  readonly setTable: Value | undefined;
  readonly pushConstants: Value | undefined;
  /** By byte offset. */
  readonly pushWords = new Map<number, Value>();
  readonly workgroupCount: readonly Value[] = [];
  readonly workgroupId: readonly (Value | undefined)[];
  readonly workgroupInfo: Value | undefined;
  /** One for each axis up to the last that is read; from GFX11, one that packs them all. */
  readonly localIds: readonly Value[];
  readonly lastLocalId: number;

  readonly userSgprs: number;
  readonly layout: ArgumentLayout;
  /** The SGPRs that the hardware fills, apart from the scratch offset that may follow them. */
  sgprs = SCRATCH_SGPR + 2;
  private readonly program: Program;
  private readonly userArguments: UserArgument[] = [{ kind: "scratch", sgpr: SCRATCH_SGPR }];

  constructor(program: Program, shader: Shader) {
    this.program = program;
    this.descriptors = layOutDescriptors(shader);
    const needs = new Needs(shader);
    const countSgprs = needs.workgroupCount ? AXES.length : 0;
    const room = (): number => MAX_USER_SGPRS - countSgprs - this.sgprs;

    if (needs.sets.size >= room())
      this.setTable = this.user({ kind: "descriptor-set-table", sgpr: this.sgprs });
    for (const set of this.setTable ? [] : [...needs.sets].sort(ascending)) {
      this.sets.set(set, this.user({ kind: "descriptor-set", set, sgpr: this.sgprs }));
    }
    if (needs.pushWords && needs.pushWords.size <= room()) {
      for (const offset of [...needs.pushWords].sort(ascending)) {
        this.pushWords.set(offset, this.user({ kind: "push-constant-word", offset, sgpr: this.sgprs }));
      }
    } else this.pushConstants = this.user({ kind: "push-constants", sgpr: this.sgprs });
    if (needs.workgroupCount) {
      this.workgroupCount = [
        this.user({ kind: "workgroup-count", sgpr: this.sgprs }),
        this.sgpr(),
        this.sgpr(),
      ];
    }
    this.userSgprs = this.sgprs;

    this.workgroupId = AXES.map((axis) => (needs.workgroupId & (1 << axis) ? this.sgpr() : undefined));
    this.workgroupInfo = needs.subgroupId ? this.sgpr() : undefined;
    this.lastLocalId = 31 - Math.clz32(needs.localId | 1);
    const vgprs = program.generation >= Generation.gfx11 ? 1 : this.lastLocalId + 1;
    this.localIds = AXES.slice(0, vgprs).map((axis) => this.add(Kind.Vector, VGPR0 + axis));

    this.layout = {
      addressHigh: program.generation >= Generation.gfx9 ? ADDRESS_HIGH : 0,
      userArguments: this.userArguments,
      descriptors: this.descriptors.ranges,
      pushConstantBytes: alignUp(shader.get(Attribute.push_constant_size), 4),
    };
  }

  private user(argument: UserArgument): Value {
    this.userArguments.push(argument);
    return this.sgpr();
  }

  private sgpr(): Value {
    return this.add(Kind.Scalar, this.sgprs++);
  }

  private add(kind: Kind, register: number): Value {
    const value = this.program.temporary(kind, 1);
    this.values.push(value);
    this.registers.push(register);
    return value;
  }
}

function ascending(left: number, right: number): number {
  return left - right;
}
