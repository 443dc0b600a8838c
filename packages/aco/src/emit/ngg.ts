/**
 * What an NGG wave does before it shades its vertices: it asks for export space, exports its primitives, and sets
 * exec, which starts undefined. This runs on the registers that the wave starts with, so it needs no allocation.
 */
import { list } from "@wavesmith/ir";
import {
  EXEC,
  fieldPosition,
  Generation,
  inlineConstant,
  M0,
  MachineInstruction,
  MemoryEffect,
  MemorySpace,
  namedValues,
  NGG_ALLOCATION,
  NGG_GROUP_INFO,
  NGG_PRIMITIVE,
  NGG_WAVE_INFO,
  OFF,
  Opcode,
  packWaitCounts,
  VGPR0,
  waitCountLimits,
  type FieldPosition,
} from "@wavesmith/isa";
import { NggSgpr, PRIMITIVE_ID_VGPR, type VertexArguments } from "../abi/vertex.ts";
import { MemoryOpcodes } from "../machine/memory-opcodes.ts";
import { CodeBlock, type Code } from "./code.ts";
import { chooseEncoding, FIELD_WIDTH_SHIFT, scalarField } from "./encodings.ts";

const [SCALAR, SECOND_SCALAR] = [NggSgpr.Unused, NggSgpr.Unused + 1];
/** Without passthrough, v0 and v1 hold a primitive's three vertices in 16 bits each. v3 and v4 are free. */
const [PRIMITIVE, THIRD_VERTEX, ADDRESS, VECTOR] = [VGPR0, VGPR0 + 1, VGPR0 + 3, VGPR0 + 4];
const PRIMITIVE_ID = VGPR0 + PRIMITIVE_ID_VGPR;

export function addNggPrologue(code: Code): void {
  const { args } = code;
  if (args.stage === "vertex" && args.isNgg) new Prologue(code, args).run();
}

class Prologue {
  private readonly code: Code;
  private readonly args: VertexArguments;
  private readonly generation: Generation;
  private readonly blocks = list<CodeBlock>();

  constructor(code: Code, args: VertexArguments) {
    this.code = code;
    this.args = args;
    this.generation = code.program.generation;
  }

  run(): void {
    const { code, args } = this;
    const end = new CodeBlock();
    for (const block of code.blocks) block.next ??= end;
    code.position = undefined;
    code.demand = undefined;
    this.blocks.push((code.block = new CodeBlock()));

    if (args.asksForExportSpace) this.askForExportSpace();
    this.enableLanes("primitives");
    this.unless(Opcode.s_cbranch_execz, () => this.exportPrimitive());
    if (!args.isPassthrough) this.awaitOtherWaves();
    this.enableLanes("vertices");
    code.block.branch = Opcode.s_cbranch_execz;
    code.block.taken = end;
    this.follow(new CodeBlock());
    if (!args.isPassthrough) this.readPrimitiveId();
    code.block.next = code.blocks[0];
    for (const block of code.blocks) this.blocks.push(block);
    this.blocks.push(end);
    code.blocks = this.blocks;
  }

  /** The first wave asks for the whole group. */
  private askForExportSpace(): void {
    const { code, generation } = this;
    // On GFX10.1, every wave of the group must have started by then.
    if (generation === Generation.gfx10) code.add(Opcode.s_barrier, [], []);
    this.waveIndex();
    this.unless(Opcode.s_cbranch_scc1, () => {
      this.extract(SCALAR, NggSgpr.GroupInfo, fieldPosition(NGG_GROUP_INFO, generation, "primitives")!);
      this.extract(SECOND_SCALAR, NggSgpr.GroupInfo, fieldPosition(NGG_GROUP_INFO, generation, "vertices")!);
      const { shift } = fieldPosition(NGG_ALLOCATION, generation, "primitives")!;
      code.addWithConstant(Opcode.s_lshl_b32, SCALAR, [SCALAR], shift);
      code.add(Opcode.s_or_b32, [M0], [SCALAR, SECOND_SCALAR]);
      code.add(Opcode.s_sendmsg, [], []).immediate = namedValues(generation, "message").MSG_GS_ALLOC_REQ!;
    });
  }

  /** A field of that many bits of all ones is the mask, even for a whole wave. */
  private enableLanes(kind: "primitives" | "vertices"): void {
    const { code } = this;
    const { shift } = fieldPosition(NGG_WAVE_INFO, this.generation, kind)!;
    code.addWithConstant(Opcode.s_lshl_b32, SCALAR, [NggSgpr.WaveInfo], FIELD_WIDTH_SHIFT - shift);
    code.add(code.program.maskOpcode(Opcode.s_bfe_u64), [EXEC], [this.inline(-1), SCALAR]);
  }

  private exportPrimitive(): void {
    if (!this.args.isPassthrough) this.sendIdAndPack();
    const primitive = this.code.push(new MachineInstruction(Opcode.exp, [], [PRIMITIVE, OFF, OFF, OFF]));
    primitive.target = namedValues(this.generation, "exportTarget").prim!;
    primitive.done = true;
  }

  private sendIdAndPack(): void {
    const [second, third] = (["second", "third"] as const).map((name) =>
      fieldPosition(NGG_PRIMITIVE, this.generation, name)!,
    );
    const index = (to: number, from: number, shift: number): void =>
      this.vector(Opcode.v_bfe_u32, to, from, this.inline(shift), this.inline(second.width));
    index(VECTOR, PRIMITIVE, 16);
    index(PRIMITIVE, PRIMITIVE, 0);
    index(THIRD_VERTEX, THIRD_VERTEX, 0);
    this.vector(Opcode.v_lshlrev_b32, ADDRESS, this.inline(2), PRIMITIVE);
    this.code.add(this.ldsAccess(MemoryEffect.Store), [], [ADDRESS, PRIMITIVE_ID]);
    this.vector(Opcode.v_lshl_or_b32, PRIMITIVE, VECTOR, this.inline(second.shift), PRIMITIVE);
    this.vector(Opcode.v_lshl_or_b32, PRIMITIVE, THIRD_VERTEX, this.inline(third.shift), PRIMITIVE);
  }

  private awaitOtherWaves(): void {
    const { code, generation } = this;
    code.add(Opcode.s_waitcnt, [], []).immediate = packWaitCounts(generation, {
      ...waitCountLimits(generation),
      lgkm: 0,
    });
    code.add(Opcode.s_barrier, [], []);
  }

  private readPrimitiveId(): void {
    const { code } = this;
    const { waveSize } = code.program;
    this.waveIndex();
    code.addWithConstant(Opcode.s_lshl_b32, SCALAR, [SCALAR], Math.log2(waveSize));
    this.vector(Opcode.v_mbcnt_lo_u32_b32, ADDRESS, this.inline(-1), SCALAR);
    if (waveSize === 64) this.vector(Opcode.v_mbcnt_hi_u32_b32, ADDRESS, this.inline(-1), ADDRESS);
    this.vector(Opcode.v_lshlrev_b32, ADDRESS, this.inline(2), ADDRESS);
    code.add(this.ldsAccess(MemoryEffect.Load), [PRIMITIVE_ID], [ADDRESS]);
  }

  /** Also leaves in scc whether it is not zero. */
  private waveIndex(): void {
    this.extract(SCALAR, NggSgpr.WaveInfo, fieldPosition(NGG_WAVE_INFO, this.generation, "waveIndex")!);
  }

  private extract(to: number, from: number, { shift, width }: FieldPosition): void {
    this.code.addWithConstant(Opcode.s_bfe_u32, to, [from], scalarField(shift, width));
  }

  private vector(opcode: Opcode, to: number, ...operands: number[]): void {
    chooseEncoding(this.code.program, this.code.add(opcode, [to], operands));
  }

  private inline(value: number): number {
    return inlineConstant(this.generation, 32, value)!;
  }

  private ldsAccess(effect: MemoryEffect): Opcode {
    return MemoryOpcodes.of(this.code.program.instructions).plain(MemorySpace.Lds, effect, 4)!.opcode;
  }

  private unless(skip: Opcode, emit: () => void): void {
    const after = new CodeBlock();
    this.code.block.branch = skip;
    this.code.block.taken = after;
    this.follow(new CodeBlock());
    emit();
    this.follow(after);
  }

  private follow(block: CodeBlock): void {
    this.code.block.next = block;
    this.blocks.push((this.code.block = block));
  }
}
