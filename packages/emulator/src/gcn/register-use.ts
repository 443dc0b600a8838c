/** Checks registers against the counts that the shader declared. */
import { FLAT_SCRATCH, Generation, isVgpr, VCC, VGPR0 } from "@wavesmith/isa";
import { EmulatorError } from "../core/error.ts";
import type { Settings } from "./driver/settings.ts";

export function requireDeclaredVgpr({ vgprs, sharedVgprs }: Settings, code: number): void {
  if (code - VGPR0 < vgprs + sharedVgprs) return;
  throw new EmulatorError(
    "undeclared-register",
    `v${code - VGPR0} is beyond the ${vgprs} VGPRs that the shader declared`,
  );
}

/** `reserved` SGPRs at the top of the allocation hold special registers. */
export function requireDeclaredSgpr({ sgprs, chip }: Settings, code: number, reserved: number): void {
  if (code < Math.min(sgprs - reserved, chip.addressableSgprs)) return;
  const special = reserved === 0 ? "" : `, of which ${reserved} hold special registers`;
  const count = Math.min(sgprs, chip.addressableSgprs);
  throw new EmulatorError(
    "undeclared-register",
    `s${code} is beyond the ${count} SGPRs that the shader declared${special}`,
  );
}

/** Follows the registers of a program's instructions as they are first run. */
export class DeclaredRegisters {
  private readonly settings: Settings;
  private highestSgpr = 0;
  private reserved = 0;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  add(code: number): void {
    const { settings } = this;
    if (isVgpr(code)) return requireDeclaredVgpr(settings, code);
    if (code < VCC) this.highestSgpr = Math.max(this.highestSgpr, code);
    if (code >> 1 === VCC >> 1) this.reserved = Math.max(this.reserved, 2);
    // Flat scratch lies below VCC, and from GFX8 below the XNACK mask too.
    if (code >> 1 === FLAT_SCRATCH >> 1) this.reserved = settings.chip.generation >= Generation.gfx8 ? 6 : 4;
    requireDeclaredSgpr(settings, this.highestSgpr, this.reserved);
  }
}
