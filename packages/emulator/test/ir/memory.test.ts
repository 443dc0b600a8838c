import { expect, test } from "@jest/globals";
import { Bindings, BufferView, DEFAULT_SAMPLER, Image, ImageView, Memory } from "@wavesmith/emulator";
import { ALL_ATOMIC_OPS, atomicInfo } from "@wavesmith/ir";
import { f32ToBits, texelFormats } from "@wavesmith/numerics";
import { run, runWhole } from "./run.ts";

test("a buffer reads zero and takes no writes past its end, component by component", () => {
  const words = runWhole(
    `%pair = vec 7, 8
    store_ssbo %pair, %data, 1020
    %back = load_ssbo:32x2 %data, 1020
    store_ssbo %back, %data, 0`,
    { words: [1, 1] },
  );
  expect([words[0], words[1], words[255]]).toEqual([7, 0, 7]);
});

test("derefs follow offsets and strides, and copies convert between layouts", () => {
  const body = `var @rows ssbo {u32 at 0, [2 stride 4]u32x2(stride 16) at 16} set=0 binding=0
    var @local private [2]u32x2
    %block = deref_var @rows
    %matrix = deref_struct %block member=1
    %local = deref_var @local
    copy_deref %local, %matrix
    %column = deref_array %local, %lane
    %entry = deref_array %column, 1
    %result = load_deref %entry`;
  expect(run(body, { words: [0, 0, 0, 0, 1, 2, 0, 0, 3, 4] })).toEqual([3, 4, 0, 0]);
});

test("narrow stores and write masks leave their neighbours alone", () => {
  const body = `%bytes = vec 1:8, 2:8, 3:8, 4:8
    store_ssbo %bytes, %data, 0 write_mask=5
    store_ssbo 0x1234:16, %data, 6
    store_ssbo 0x100000002:64, %data, 8`;
  expect(run(body, { words: [0xffffffff, 0xffffffff] })).toEqual([0xff03ff01, 0x1234ffff, 2, 1]);
});

test("scratch belongs to a lane, and push constants to all", () => {
  const body = `store_scratch %lane, 4 base=4
    %mine = load_scratch 8
    %pushed = load_push_constant 0 base=4
    %result = iadd %mine, %pushed`;
  expect(run(body, { pushConstants: new Uint8Array([0, 0, 0, 0, 10, 0, 0, 0]) })).toEqual([10, 11, 12, 13]);
});

test("aliased shared blocks overlay each other, and only a zero-initialised one starts at zero", () => {
  const load = (name: string) =>
    `%block = deref_var @${name}\n%word = deref_array %block, %lane\n%result = load_deref %word`;
  const overlay = `var @wide shared u64 aliased
    var @words shared [4]u32 aliased
    %wide = deref_var @wide
    store_deref 0x200000001:64, %wide`;
  expect(run(`${overlay}\n${load("words")}`)).toEqual([1, 2, 0xcdcdcdcd, 0xcdcdcdcd]);
  expect(run(`var @clean shared [4]u32 zero_initialised\n${load("clean")}`)).toEqual([0, 0, 0, 0]);
});

test("a runtime-sized array's length, and arrays of descriptors", () => {
  const memory = new Memory();
  const sized = [16, 40, 64, 4].map((size) => ({ buffer: new BufferView(memory.allocate(size)) }));
  const body = `var @many ssbo [2][2]{u32 at 0, [stride 8]u32 at 8} set=1 binding=2
    %row = ushr %lane, 1
    %column = iand %lane, 1
    %0 = deref_var @many
    %1 = deref_array %0, %row
    %2 = deref_array %1, %column
    %3 = deref_struct %2 member=1
    %result = deref_array_length %3`;
  expect(run(body, { memory, bindings: new Bindings().bind(1, 2, ...sized) })).toEqual([1, 4, 7, 0]);
  expect(() => run(body)).toThrow("no buffer is bound at set 1, binding 2, element 0");
});

test("a cast reaches global memory across a carry into the high word", () => {
  const memory = new Memory();
  const buffer = memory.allocate(512);
  buffer.view.setUint32(260, 77, true);
  const body = `%0 = deref_cast [stride 260]u32, ${buffer.address}:64 mode=global
    %1 = deref_array %0, 1
    %result = load_deref %1`;
  expect(run(body, { memory })[0]).toBe(77);
});

const [TWO, THREE] = [2, 3].map(f32ToBits);
/** The old value, the data and what is stored; a swap compares with the old value. */
const ATOMIC_CASES: Record<string, number[]> = {
  iadd: [0xffffffff, 3, 2],
  imin: [1, 0xffffffff, 0xffffffff],
  imax: [0xffffffff, 1, 1],
  umin: [0xffffffff, 1, 1],
  umax: [1, 0xffffffff, 0xffffffff],
  iand: [6, 3, 2],
  ior: [6, 3, 7],
  ixor: [6, 3, 5],
  xchg: [6, 3, 3],
  fadd: [TWO, THREE, f32ToBits(5)],
  fmin: [THREE, TWO, TWO],
  fmax: [TWO, THREE, THREE],
  cmpxchg: [6, 3, 3],
  fcmpxchg: [TWO, THREE, THREE],
  inc_wrap: [3, 3, 0],
  dec_wrap: [0, 3, 3],
};

test.each(ALL_ATOMIC_OPS.map(atomicInfo).filter(({ name }) => name in ATOMIC_CASES))(
  "the atomic $name",
  ({ name, swap }) => {
    const [old, data, stored] = ATOMIC_CASES[name];
    const body = `store_shared ${old}, 0
    %result = shared_atomic${swap ? `_swap 0, ${old}` : " 0"}, ${data} atomic_op=${name}
    %new = load_shared 0
    store_ssbo %new, %data, 4`;
    expect(runWhole(body, { lanes: 1 }).slice(0, 2)).toEqual([old, stored]);
  },
);

test("a counter is one in both forms, and pre_dec returns the new value", () => {
  const body = `var @count counter [2]counter binding=0 base=32
    %0 = deref_var @count
    %1 = deref_array %0, 1
    %2 = atomic_counter_add_deref %1, 5
    %result = atomic_counter_pre_dec 36 base=0`;
  expect(run(body)).toEqual([19, 18, 17, 16]);
});

function withImage(formatName: string, texels: readonly number[]) {
  const memory = new Memory();
  const image = new Image(memory, {
    type: "2d",
    format: texelFormats().get(formatName)!,
    width: 2,
    height: 2,
  });
  new Uint32Array(image.buffer.bytes.buffer).set(texels);
  const sampler = { ...DEFAULT_SAMPLER, magFilter: "linear" } as const;
  return { memory, bindings: new Bindings().bind(0, 1, { image: new ImageView(image), sampler }) };
}

test("the three forms of image reach one image, which ignores what is outside it", () => {
  const body = `var @picture image image(2d) binding=1
    %deref = deref_var @picture
    %handle = resource_index @picture, 0
    %at = vec %lane, 1, undef, undef
    image_deref_store %deref, %at, 0, 10, 0 dim=2d data_type=uint
    %old = bindless_image_atomic %handle, %at, 0, %lane dim=2d atomic_op=iadd
    %result = image_load 0, %at, 0, 0 dim=2d data_type=uint`;
  expect(run(body, withImage("R32_UINT", []))).toEqual([10, 11, 0, 0]);
});

test.each(["texture: %deref, sampler: %deref,", "texture: %handle, sampler: %handle,", ""])(
  "a texture is filtered with `%s`",
  (names) => {
    const body = `var @picture uniform combined(2d) binding=1
    %deref = deref_var @picture
    %handle = resource_index @picture, 0
    %at = vec 0.5, 0.25
    %half = tex_sample_lod:16 ${names} coord: %at, lod: 0.0 dim=2d data_type=float
    %result = f2u32 %half`;
    expect(run(body, withImage("R32_SFLOAT", [2, 4, 50, 60].map(f32ToBits)))[0]).toBe(3);
  },
);

test("in a buffer, an index past a vector reaches what follows it", () => {
  const body = `var @pair ssbo {u32x2 at 0} binding=0
    %0 = deref_var @pair
    %1 = deref_struct %0 member=0
    %2 = deref_array %1, %lane
    %result = load_deref %2`;
  expect(run(body, { words: [5, 6, 7, 8] })).toEqual([5, 6, 7, 8]);
});
