/** Runs a kernel of tools/checks/emulator/kernels.c, as Clang compiled it for the HSA ABI. */
import {
  Behaviour,
  BranchKind,
  BUFFER_DESCRIPTOR,
  COMPUTE_PGM_RSRC2,
  decode,
  encode,
  findChip,
  instructionSet,
  Opcode,
  packDescriptor,
  packRegister,
  scratchBufferFields,
  type OpcodeInfo,
  type UserArgument,
} from "@wavesmith/isa";
import { Random } from "../../../test/random/random.ts";
import { Bindings, GcnEngine, Memory } from "../src/index.ts";
import { binaryOf } from "./harness.ts";

/** Code and the kernel descriptor are in hexadecimal. */
export interface ClangKernel {
  readonly name: string;
  readonly target: string;
  readonly waveSize: 32 | 64;
  readonly code: string;
  readonly descriptor: string;
}

// These agree with kernels.c.
const GROUP_SIZE = 128;
const GROUPS = 2;
const WORDS = 8 * GROUP_SIZE * GROUPS;

export function kernelInput(): Uint32Array {
  const edges = [0, 1, 0xffffffff, 0x80000000, 0x7fffffff, 0xffff, 0x8000];
  const random = new Random(1);
  return Uint32Array.from({ length: WORDS }, () => (random.chance(0.1) ? random.pick(edges) : random.word()));
}

/** Returns the kernel's output. */
export function runKernel(
  kernel: ClangKernel,
  code: Uint8Array = Buffer.from(kernel.code, "hex"),
): Uint8Array {
  const { target, waveSize } = kernel;
  const chip = findChip(target)!;
  const memory = new Memory();
  const [input, output, parameters] = [4 * WORDS, 4 * WORDS, 512].map((size) => memory.allocate(size));
  input.bytes.set(new Uint8Array(kernelInput().buffer));
  [input, output].forEach(({ address }, index) =>
    parameters.view.setBigUint64(8 * index, BigInt(address), true),
  );

  // The descriptor's properties say which user SGPRs there are. Push constants stand in for those that RADV lacks.
  const descriptor = Buffer.from(kernel.descriptor, "hex");
  const properties = descriptor.readUInt16LE(56);
  const scratch = packDescriptor(
    BUFFER_DESCRIPTOR,
    chip.generation,
    scratchBufferFields(chip.generation, waveSize),
  );
  const pointer = [parameters.address, parameters.address / 2 ** 32];
  const words = [scratch, [0, 0], [0, 0], pointer, [0, 0], [0, 0]]
    .filter((_, bit) => (properties >> bit) & 1)
    .flat();
  const userArguments: UserArgument[] = words.map((_, sgpr) => ({
    kind: "push-constant-word",
    sgpr,
    offset: 4 * sgpr,
  }));
  if (properties & 1) userArguments.splice(0, 2, { kind: "scratch", sgpr: 0 });

  const scratchBytesPerLane = descriptor.readUInt32LE(4);
  const binary = binaryOf(code, {
    target,
    waveSize,
    size: [GROUP_SIZE],
    scratchBytesPerLane,
    layout: { userArguments },
  });
  const ldsUnits = Math.ceil(descriptor.readUInt32LE(0) / chip.ldsEncodingGranule);
  const registers = {
    ...binary.registers,
    COMPUTE_PGM_RSRC1: descriptor.readUInt32LE(48),
    COMPUTE_PGM_RSRC2:
      descriptor.readUInt32LE(52) | packRegister(COMPUTE_PGM_RSRC2, chip.generation, { ldsSize: ldsUnits }),
  };
  const pushConstants = new Uint8Array(Uint32Array.from(words).buffer);
  new GcnEngine({ ...binary, registers }).dispatch({
    memory,
    bindings: new Bindings(),
    pushConstants,
    workgroups: [GROUPS, 1, 1],
  });
  return output.bytes;
}

export const isWait = ({ behaviour }: OpcodeInfo): boolean => behaviour === Behaviour.Wait;
export const isPadding = ({ opcode }: OpcodeInfo): boolean =>
  opcode === Opcode.s_nop || opcode === Opcode.s_waitcnt_depctr;

/** The kernel's code without some instructions, and with its branches mended. */
export function without(kernel: ClangKernel, isRemoved: (info: OpcodeInfo) => boolean): Uint8Array {
  const chip = findChip(kernel.target)!;
  const words = new Uint32Array(Uint8Array.from(Buffer.from(kernel.code, "hex")).buffer);
  const newIndex = new Map<number, number>();
  const kept = [];
  for (let index = 0, size = 0; index < words.length;) {
    const decoded = decode(words, index, chip);
    if (!decoded)
      throw new Error(`${kernel.name} for ${chip.name} has no instruction at 0x${(4 * index).toString(16)}`);
    const { instruction, length } = decoded;
    const info = instructionSet(chip)[instruction.opcode]!;
    newIndex.set(index, size);
    if (!isRemoved(info)) {
      kept.push({ instruction, info, index, next: index + length });
      size += length;
    }
    index += length;
  }
  const result: number[] = [];
  for (const { instruction, info, index, next } of kept) {
    if (info.branch === BranchKind.Always || info.branch === BranchKind.Conditional) {
      instruction.immediate = newIndex.get(next + instruction.immediate)! - (result.length + 1);
      encode(instruction, chip, result);
    } else result.push(...words.subarray(index, next));
  }
  return new Uint8Array(Uint32Array.from(result).buffer);
}
