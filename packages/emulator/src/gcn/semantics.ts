/** Chooses what runs an instruction, from its columns in the opcode tables. */
import { Behaviour, BranchKind, instructionSet, MemorySpace, Unit } from "@wavesmith/isa";
import { KERNELS } from "../generated/kernels.ts";
import * as crossLane from "./alu/cross-lane.ts";
import type { Kernel } from "./alu/kernel.ts";
import { scalarOperation, scalarRelativeMove } from "./alu/scalar.ts";
import { dualOperation, vectorOperation } from "./alu/vector.ts";
import * as control from "./control.ts";
import { exportValues } from "./graphics/export.ts";
import * as interpolation from "./graphics/interpolation.ts";
import { bufferAccess } from "./memory/buffer.ts";
import { flatAccess } from "./memory/flat.ts";
import { imageAccess } from "./memory/image.ts";
import { ldsAccess } from "./memory/lds.ts";
import { scalarAccess } from "./memory/scalar.ts";
import { unsupported, type Execute, type Site } from "./step.ts";

type Builder = (site: Site) => Execute;

const nothing: Builder = () => () => {};
const relativeMove: Builder = (site) =>
  site.info.unit === Unit.Salu ? scalarRelativeMove(site) : crossLane.vectorRelativeMove(site);

const BY_BEHAVIOUR: Partial<Record<Behaviour, Builder>> = {
  [Behaviour.Nop]: nothing,
  [Behaviour.Illegal]: control.illegal,
  [Behaviour.Wait]: control.wait,
  [Behaviour.WaitCounter]: control.waitCounter,
  [Behaviour.WaitDependencies]: nothing,
  [Behaviour.WaitIdle]: control.waitIdle,
  [Behaviour.WaitEvent]: control.waitEvent,
  [Behaviour.Sleep]: control.sleep,
  [Behaviour.Barrier]: control.barrier,
  [Behaviour.SendMessage]: control.sendMessage,
  [Behaviour.GetPc]: control.movePc,
  [Behaviour.SetPc]: control.movePc,
  [Behaviour.SwapPc]: control.movePc,
  [Behaviour.GetRegister]: control.getRegister,
  [Behaviour.SetRegister]: control.setRegister,
  [Behaviour.SetRoundMode]: (site) => control.setMode(site, 0),
  [Behaviour.SetDenormMode]: (site) => control.setMode(site, 4),
  [Behaviour.ReadClock]: control.readClock,
  [Behaviour.MoveRelativeSource]: relativeMove,
  [Behaviour.MoveRelativeDestination]: relativeMove,
  [Behaviour.MoveRelativeBoth]: relativeMove,
  [Behaviour.ReadFirstLane]: crossLane.readFirstLane,
  [Behaviour.ReadLane]: crossLane.readLane,
  [Behaviour.WriteLane]: crossLane.writeLane,
  [Behaviour.CountLanesLow]: crossLane.countLanes,
  [Behaviour.CountLanesHigh]: crossLane.countLanes,
  [Behaviour.PermuteRow]: crossLane.permuteRows,
  [Behaviour.PermuteCrossRow]: crossLane.permuteRows,
  [Behaviour.PermuteHalves]: crossLane.permuteHalves,
  [Behaviour.Swap]: crossLane.swap,
  [Behaviour.Swizzle]: crossLane.swizzle,
  [Behaviour.PermuteForward]: crossLane.permuteByAddress,
  [Behaviour.PermuteBackward]: crossLane.permuteByAddress,
  [Behaviour.InterpolateP1]: interpolation.firstStep,
  [Behaviour.InterpolateP2]: interpolation.secondStep,
  [Behaviour.InterpolateMove]: interpolation.moveParameter,
  [Behaviour.LoadParameter]: interpolation.loadParameters,
  [Behaviour.InterpolateP10]: interpolation.stepFromRegisters,
  [Behaviour.InterpolateP20]: interpolation.stepFromRegisters,
  [Behaviour.Export]: exportValues,
};

const BY_SPACE: Record<MemorySpace, Builder> = {
  [MemorySpace.Constant]: scalarAccess,
  [MemorySpace.ConstantBuffer]: scalarAccess,
  [MemorySpace.Buffer]: bufferAccess,
  [MemorySpace.Image]: imageAccess,
  [MemorySpace.Global]: flatAccess,
  [MemorySpace.Flat]: flatAccess,
  [MemorySpace.Scratch]: flatAccess,
  [MemorySpace.Lds]: ldsAccess,
};

export function semanticsOf(site: Site): Execute {
  const { instruction, info, settings } = site;
  const special = info.behaviour === undefined ? undefined : BY_BEHAVIOUR[info.behaviour];
  if (special) return special(site);
  if (info.memory) return (info.unit === Unit.Smem ? scalarAccess : BY_SPACE[info.memory.space])(site);
  if (info.branch !== BranchKind.None) return control.branch(site);
  if (info.unit === Unit.Salu) return scalarOperation(site, kernelOf(site));

  const { partner } = instruction;
  if (!partner) return vectorOperation(site, kernelOf(site));
  const partnerSite = {
    instruction: partner,
    info: instructionSet(settings.chip)[partner.opcode]!,
    settings,
  };
  return dualOperation(site, kernelOf(site), partnerSite, kernelOf(partnerSite));
}

function kernelOf(site: Site): Kernel {
  const kernel = KERNELS.get(site.instruction.opcode);
  if (!kernel) throw unsupported(site);
  return kernel;
}
