/** Built-in inputs that are intrinsics, and not variables. */
import { list, opInfo, type Builder, type Instr } from "@wavesmith/ir";
import { invalid, unsupported } from "./errors.ts";
import { presentLanes } from "./expansions.ts";
import { SpvBuiltIn } from "./generated/built-ins.ts";
import { SpvCapability } from "./generated/enumerants.ts";
import type { BuiltInInfo } from "./module/instruction-info.ts";
import type { Reader } from "./reader.ts";
import type { LocalPointer } from "./values.ts";

export function loadSystemValue(r: Reader, { home, start, type }: LocalPointer): Instr[] {
  const scalars = systemValue(r, home as BuiltInInfo).slice(start, start + type.size);
  if (scalars.length !== type.size) throw invalid("the built-in has the wrong type");
  return scalars;
}

function systemValue(r: Reader, { code, load, mask }: BuiltInInfo): Instr[] {
  const { b } = r;
  if (mask) return ballotWords(b, b.iand(mask(b, 64, b.loadSubgroupInvocation()), presentLanes(b)));
  if (code === SpvBuiltIn.DeviceIndex) return list(b.int(0));
  if (
    code === SpvBuiltIn.HelperInvocation &&
    r.module.capabilities.includes(SpvCapability.DemoteToHelperInvocation)
  ) {
    return list(b.isHelperInvocation());
  }
  if (load === undefined) throw unsupported(`the built-in ${SpvBuiltIn[code]} as an input variable`);
  const { bits, components } = opInfo(load).result!;
  return b.split(b.intrinsic(load, bits!, components!, list(), list()));
}

/** A 64-bit mask of lanes as SPIR-V's four words. */
export function ballotWords(b: Builder, mask: Instr): Instr[] {
  return [b.unpack642x32SplitX(mask), b.unpack642x32SplitY(mask), b.int(0), b.int(0)];
}
