/** Fragment shader interlock, which the hardware calls primitive-ordered pixel shading. */
import {
  fieldPosition,
  Generation,
  HW_REG_MODE,
  HW_REG_POPS_PACKER,
  namedValues,
  Opcode,
  packHardwareRegisterAccess,
  packRegister,
  POPS_EXITING_WAVE_ID,
  PS_COLLISION,
} from "@wavesmith/isa";
import { Guard, Pseudo } from "../../machine/inst.ts";
import { constant, fixed, type Value } from "../../machine/value.ts";
import type { BlockLayout } from "../block-layout.ts";
import type { Context } from "../context.ts";
import { DEVICE_MEMORY } from "../transfers.ts";

/** From GFX10, a wave that leaves wakes the sleepers, so they may ask for the longest sleep there is. */
const GFX9_SLEEP = 3;
const LONGEST_SLEEP = 0xffff;

export function beginInterlock(context: Context, flow: BlockLayout, collisions: Value | undefined): void {
  if (context.generation < Generation.gfx9) context.refuse("fragment shader interlock");
  if (!collisions)
    context.add(Opcode.s_wait_event, [], []).order = { modes: DEVICE_MEMORY, ordering: "strict" };
  else {
    const overlaps = fieldPosition(PS_COLLISION, context.generation, "overlaps")!;
    // With no overlap, the wave that is awaited would never leave.
    flow.onlyIf(context.alu(Opcode.s_bitcmp1_b32, [collisions, constant(overlaps.shift)]), () => {
      watchPacker(context, collisions);
      awaitOverlapped(context, flow, collisions);
    });
  }
  fence(context);
}

/** Nothing in the section may move out of it. */
export function fence(context: Context): void {
  context.pseudo(Pseudo.Fence, [], []).order = { modes: DEVICE_MEMORY, ordering: "strict" };
}

/** Before GFX11, where the final export does it. The message speaks for the whole wave. */
export function leaveSection(context: Context): void {
  const message = context.add(Opcode.s_sendmsg, [], []);
  message.modifiers.immediate = namedValues(context.generation, "message").MSG_ORDERED_PS_DONE!;
  message.order = { modes: DEVICE_MEMORY, ordering: "strict" };
  message.guard = Guard.AccessesDone;
}

function watchPacker(context: Context, collisions: Value): void {
  const { generation } = context;
  const packer = context.field(collisions, PS_COLLISION, "packer");
  const set = (value: Value, register: string, shift: number, width: number): void => {
    const access = packHardwareRegisterAccess(generation, register, shift, width);
    context.add(Opcode.s_setreg_b32, [], [value]).modifiers.immediate = access;
  };
  if (generation === Generation.gfx9) {
    // There are two packers and a bit for each, so that bit is the number plus one.
    const { shift, width } = fieldPosition(HW_REG_MODE, generation, "packer")!;
    set(context.sum(packer, constant(1)), HW_REG_MODE.name, shift, width);
    return;
  }
  const { shift, width } = fieldPosition(HW_REG_POPS_PACKER, generation, "packer")!;
  const enable = packRegister(HW_REG_POPS_PACKER, generation, { enable: true });
  set(
    context.alu(Opcode.s_lshl1_add_u32, [packer, constant(enable)]),
    HW_REG_POPS_PACKER.name,
    0,
    shift + width,
  );
}

/** Ids wrap, so each is renumbered to make this wave's the largest. Unsigned order is then order of age. */
function awaitOverlapped(context: Context, flow: BlockLayout, collisions: Value): void {
  const { generation } = context;
  let newest = context.field(collisions, PS_COLLISION, "newest");
  const current = context.field(collisions, PS_COLLISION, "current");
  if (generation === Generation.gfx9) {
    const hasWrapped = context.alu(Opcode.s_cmp_gt_u32, [newest, current]);
    newest = context.alu(Opcode.s_addc_u32, [newest, constant(0), hasWrapped]);
  }
  const renumbering = context.alu(Opcode.s_not_b32, [current]);
  const awaited = context.sum(newest, renumbering);

  const hasLeft = (): Value => {
    const exiting = context.alu(Opcode.s_add_i32, [fixed(POPS_EXITING_WAVE_ID, 1), renumbering]);
    return context.alu(Opcode.s_cmp_lt_u32, [awaited, exiting]);
  };
  flow.waitUntil(hasLeft, () => {
    context.add(Opcode.s_sleep, [], []).modifiers.immediate =
      generation === Generation.gfx9 ? GFX9_SLEEP : LONGEST_SLEEP;
  });
}
