/** Runs machine code that no back end of ours made: hand-written, or from another compiler. */
import {
  assemble,
  COMPUTE_PGM_RSRC1,
  COMPUTE_PGM_RSRC2,
  COMPUTE_PGM_RSRC3,
  COMPUTE_TMPRING_SIZE,
  DenormalMode,
  findChip,
  packRegister,
  scratchGranule,
  type ArgumentLayout,
  type ComputePgmRsrc1Fields,
  type ComputePgmRsrc2Fields,
  type FieldValues,
  type ShaderBinary,
} from "@wavesmith/isa";
import {
  Bindings,
  BufferView,
  EmulatorError,
  GcnEngine,
  Memory,
  type Dispatch,
  type Resource,
} from "../src/index.ts";

export interface Shape {
  readonly target?: string;
  readonly waveSize?: 32 | 64;
  /** The workgroup's size; one wave by default. */
  readonly size?: readonly number[];
  readonly vgprs?: number;
  readonly sharedVgprs?: number;
  readonly scratchBytesPerLane?: number;
  readonly mode?: FieldValues<ComputePgmRsrc1Fields>;
  readonly inputs?: FieldValues<ComputePgmRsrc2Fields>;
  readonly layout?: Partial<ArgumentLayout>;
}

/** As in RADV, s[0:1] are the scratch ring and s2 points to set 0, which starts with one buffer. */
export function binaryOf(code: Uint8Array, shape: Shape): ShaderBinary {
  const { target = "gfx1030", waveSize = 64, vgprs = 32, sharedVgprs = 0, scratchBytesPerLane = 0 } = shape;
  const chip = findChip(target)!;
  const { generation } = chip;
  const [x, y = 1, z = 1] = shape.size ?? [waveSize];
  const { vgprEncodingGranule } = waveSize === 32 ? chip.wave32! : chip.wave64;
  const mode = {
    vgprs: Math.ceil(vgprs / vgprEncodingGranule) - 1,
    sgprs: 12,
    denormal16And64: DenormalMode.Keep,
    dx10Clamp: 1,
    memOrdered: 1,
  };
  const scratchUnits = Math.ceil((scratchBytesPerLane * waveSize) / scratchGranule(generation));
  const inputs = { userSgprs: 3, scratchEnable: scratchUnits > 0, ldsSize: 1024 / chip.ldsEncodingGranule };
  return {
    target,
    stage: "compute",
    waveSize,
    code,
    registers: {
      COMPUTE_PGM_RSRC1: packRegister(COMPUTE_PGM_RSRC1, generation, { ...mode, ...shape.mode }),
      COMPUTE_PGM_RSRC2: packRegister(COMPUTE_PGM_RSRC2, generation, { ...inputs, ...shape.inputs }),
      COMPUTE_PGM_RSRC3: packRegister(COMPUTE_PGM_RSRC3, generation, { sharedVgprs: sharedVgprs / 8 }),
      COMPUTE_TMPRING_SIZE: packRegister(COMPUTE_TMPRING_SIZE, generation, { waveSize: scratchUnits }),
      COMPUTE_NUM_THREAD_X: x,
      COMPUTE_NUM_THREAD_Y: y,
      COMPUTE_NUM_THREAD_Z: z,
    },
    layout: {
      addressHigh: 0xffff8000,
      userArguments: [
        { kind: "scratch", sgpr: 0 },
        { kind: "descriptor-set", sgpr: 2, set: 0 },
      ],
      descriptors: [{ set: 0, binding: 0, kind: "buffer", count: 1, offset: 0, stride: 16 }],
      pushConstantBytes: 0,
      ...shape.layout,
    },
    sourceMap: [{ offset: 0, file: "test.comp", line: 7 }],
  };
}

export interface RunOptions extends Shape {
  /** What the buffer at binding 0 starts with; 256 zeros by default. */
  readonly words?: ArrayLike<number>;
  /** Bound from binding 1 on, with descriptors 32 bytes apart from offset 32. */
  readonly resources?: (memory: Memory) => Resource[];
  readonly dispatch?: Partial<Dispatch>;
}

/** Returns the words that the buffer at binding 0 ends with. */
export function runCode(code: Uint8Array, options: RunOptions): Uint32Array {
  const memory = new Memory();
  const initial = options.words ?? new Uint32Array(256);
  const buffer = memory.allocate(4 * initial.length);
  const words = new Uint32Array(buffer.bytes.buffer);
  words.set(initial);
  const resources = [{ buffer: new BufferView(buffer) }, ...(options.resources?.(memory) ?? [])];
  const bindings = new Bindings();
  const descriptors = resources.map((resource: Resource, binding) => {
    bindings.bind(0, binding, resource);
    const kind = resource.texelBuffer
      ? "texel-buffer"
      : (Object.keys(resource)[0] as "buffer" | "image" | "sampler");
    return { set: 0, binding, kind, count: 1, offset: 32 * binding, stride: 32 } as const;
  });
  const binary = binaryOf(code, { ...options, layout: { descriptors, ...options.layout } });
  new GcnEngine(binary).dispatch({ memory, bindings, workgroups: [1, 1, 1], ...options.dispatch });
  return words;
}

/**
 * Runs instructions, separated by semicolons or lines. They start with s[2:3] pointing to the set, the buffer's
 * descriptor in s[8:11], the local id in v0 and four times that in v31. `STORE vN` writes a lane's word.
 */
export function run(source: string, options: RunOptions = {}): Uint32Array {
  const { target = "gfx1030", waveSize = 64 } = options;
  const prologue =
    "s_mov_b32 s7, s3; s_movk_i32 s3, 0x8000; s_load_dwordx4 s[8:11], s[2:3], 0x0; v_lshlrev_b32 v31, 2, v0; s_waitcnt lgkmcnt(0)";
  const body = source.replaceAll(/STORE (v\d+)/g, "buffer_store_dword $1, v31, s[8:11], 0 offen");
  return runCode(
    assemble(`${prologue}; ${body}; s_endpgm`.replaceAll(";", "\n"), { target, waveSize }),
    options,
  );
}

/** The fault that stops `action`, if one does. */
export function faultOf(action: () => unknown): EmulatorError | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof EmulatorError) return error;
    throw error;
  }
}
