// Kernels that build both for AMD GPUs and for the host, where they give the right answers.
// A kernel runs in phases with a barrier between them, so that the host can run each phase as a loop.
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef long long i64;
typedef _Float16 half;
typedef half half2 __attribute__((ext_vector_type(2)));
typedef short short2 __attribute__((ext_vector_type(2)));
typedef u32 uint4 __attribute__((ext_vector_type(4)));

#define GROUP_SIZE 128
#define GROUPS 2
#define WORDS (8 * GROUP_SIZE * GROUPS)
#define INLINE static inline __attribute__((always_inline))

#ifdef __AMDGCN__
#define GLOBAL __attribute__((address_space(1)))
#define SHARED static __attribute__((address_space(3), loader_uninitialized))
#define ENTRY(name, phases)                                                                              \
  __attribute__((amdgpu_kernel, amdgpu_flat_work_group_size(GROUP_SIZE, GROUP_SIZE))) void kernel_##name( \
      GLOBAL const u32 *restrict in, GLOBAL u32 *restrict out) {                                         \
    u32 local = __builtin_amdgcn_workitem_id_x();                                                        \
    _Pragma("unroll") for (int phase = 0; phase < phases; phase++) {                                     \
      if (phase > 0) {                                                                                   \
        __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");                                           \
        __builtin_amdgcn_s_barrier();                                                                    \
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");                                           \
      }                                                                                                  \
      name(phase, __builtin_amdgcn_workgroup_id_x() * GROUP_SIZE + local, local, in, out);               \
    }                                                                                                    \
  }
#else
#define GLOBAL
#define SHARED static
#define ENTRY(name, phases)                                   \
  void kernel_##name(const u32 *in, u32 *out) {               \
    for (u32 group = 0; group < GROUPS; group++)              \
      for (int phase = 0; phase < phases; phase++)            \
        for (u32 local = 0; local < GROUP_SIZE; local++)      \
          name(phase, group * GROUP_SIZE + local, local, in, out); \
  }
#endif

#define PARAMETERS int phase, u32 id, u32 local, GLOBAL const u32 *restrict in, GLOBAL u32 *restrict out
#define KERNEL(name, phases) \
  INLINE void name(PARAMETERS); \
  ENTRY(name, phases)        \
  INLINE void name(PARAMETERS)

#define IN(n) in[8 * id + (n)]
#define OUT(n) out[8 * id + (n)]
#define IN64(n) ((GLOBAL const u64 *)in)[4 * id + (n)]
#define OUT64(n) ((GLOBAL u64 *)out)[4 * id + (n)]
#define BITS(type, value) __builtin_bit_cast(type, value)

INLINE float small_float(u32 word) { return (float)(int)word * 0x1p-24f; }

KERNEL(int32, 1) {
  u32 a = IN(0), b = IN(1), c = IN(2);
  OUT(0) = a * b + c - (a >> (b & 31)) + ((int)b >> (c & 31));
  OUT(1) = a / (b | 1) + c % (a >> 9 | 1);
  OUT(2) = (int)a / (int)(b >> 12 | 1) + (int)c % 37;
  OUT(3) = (u64)a * b >> 32 ^ (i64)(int)a * (int)c >> 32;
  OUT(4) = __builtin_popcount(a) + (b ? __builtin_clz(b) : 40) * 64 + (c ? __builtin_ctz(c) : 50) * 4096;
  OUT(5) = __builtin_bitreverse32(a) ^ __builtin_bswap32(b) ^ __builtin_rotateleft32(c, a);
  OUT(6) = (a & b | ~a & c) + (a >> 7 & 0x3ff) * (b & 0xffffff) + ((int)(c << 4) >> 20);
  OUT(7) = __builtin_elementwise_add_sat(a, b) ^ __builtin_elementwise_sub_sat((int)a, (int)c) ^
           __builtin_elementwise_max((int)a, __builtin_elementwise_min((int)b, (int)c));
}

KERNEL(int64, 1) {
  u64 a = IN64(0), b = IN64(1), c = IN64(2);
  OUT64(0) = a * b + (a >> (c & 63)) - (b << (a & 63)) + ((i64)c >> (b & 63));
  OUT64(1) = a / (b >> (c & 63) | 1) + (i64)c % (i64)(a >> 20 | 1);
  OUT64(2) = (a < b ? a : c) + ((i64)b > (i64)c) + __builtin_popcountll(a) + __builtin_clzll(b | 1);
  OUT64(3) = (u64)(u32)a * (u32)b + c + (i64)(int)a * (int)c;
}

KERNEL(narrow, 1) {
  GLOBAL const u8 *bytes = (GLOBAL const u8 *)&IN(0);
  GLOBAL const u16 *shorts = (GLOBAL const u16 *)&IN(4);
  u8 a = bytes[local & 7];
  signed char b = bytes[9];
  u16 c = shorts[local & 3];
  short d = shorts[5];
  ((GLOBAL u8 *)&OUT(0))[local & 3] = a * b + (a >> 3) - a / (u8)(b | 1);
  ((GLOBAL u16 *)&OUT(1))[local & 1] = c * (u32)d + (c << (a & 15)) + (d >> (a & 7));
  OUT(2) = (b < d ? b : d) + (c > a ? c : a);
  short2 x = BITS(short2, IN(0)), y = BITS(short2, IN(1));
  OUT(3) = BITS(u32, x * y + (x >> (y & 15)));
  OUT(4) = BITS(u32, __builtin_elementwise_max(x, y.yx) - __builtin_elementwise_add_sat(x, y));
  OUT(5) = (IN(2) >> 8 & 0xff) * (IN(3) >> 16) + (signed char)(IN(2) >> 16) + (short)IN(3);
  OUT(6) = BITS(u32, ((short2){shorts[1], shorts[6]}));
}

KERNEL(floats, 1) {
  float a = small_float(IN(0)), b = small_float(IN(1) | 1), c = small_float(IN(2));
  OUT(0) = BITS(u32, a * b - __builtin_fabsf(c));
  OUT(1) = BITS(u32, __builtin_fmaf(a, -b, c));
  OUT(2) = BITS(u32, a / b);
  OUT(3) = BITS(u32, __builtin_sqrtf(__builtin_fabsf(a)));
  OUT(4) = BITS(u32, __builtin_floorf(a) + __builtin_ceilf(b) * __builtin_truncf(c) + __builtin_rintf(a * 2));
  OUT(5) = BITS(u32, __builtin_fminf(a, b) + __builtin_fmaxf(b, c) + (a < c ? 0.5f : (float)IN(3)));
  OUT(6) = (int)(a * 1000) + (u32)(b * b) + __builtin_isnormal(BITS(float, IN(4)));
  OUT(7) = BITS(u32, BITS(float, IN(5) & 0x80ffffff) / BITS(float, IN(6) & 0x7effffff | 1));
}

KERNEL(doubles, 1) {
  double a = (i64)IN64(0) * 0x1p-50, b = (int)(IN(2) | 1), c = small_float(IN(3));
  OUT64(0) = BITS(u64, __builtin_fma(a, b, -c) + a * c);
  OUT64(1) = BITS(u64, a / b + __builtin_sqrt(__builtin_fabs(b)));
  OUT64(2) = BITS(u64, __builtin_floor(a) + __builtin_trunc(c) * __builtin_fmin(a, c));
  OUT64(3) = (i64)(a * b) + (int)c + BITS(u32, (float)a) + (a > c);
}

// Without this, Clang keeps more than half precision on chips that lack 16-bit arithmetic.
INLINE half rounded(half value) {
  u32 bits = BITS(u16, value);
#if defined(__GFX6__) || defined(__GFX7__)
  __asm__("" : "+v"(bits));
#endif
  return BITS(half, (u16)bits);
}

KERNEL(halves, 1) {
  half a = small_float(IN(0)), b = small_float(IN(1)), c = (short)IN(2) >> 6;
  half product = rounded(a * b), sum = product + c;
  OUT(0) = BITS(u16, product) | BITS(u16, sum) << 16;
  OUT(1) = BITS(u32, (float)a * small_float(IN(3))) + (a < b) + (int)c;
  half2 x = {a, b}, y = {c, a};
  half2 products = x * y.yx;
  OUT(2) = BITS(u32, products);
  OUT(3) = BITS(u32, ((half2){rounded(products.x), rounded(products.y)} - y));
  OUT(4) = BITS(u32, __builtin_fmaf(a, b, small_float(IN(4))));
}

KERNEL(loops, 1) {
  u32 value = IN(0) % 1000 + 1, steps = 0, sum = 0;
  while (value != 1 && steps < 60) {
    value = value & 1 ? 3 * value + 1 : value / 2;
    steps++;
    if (value % 5 == 0) continue;
    for (u32 inner = 0; inner < (value & 3); inner++) {
      if (IN(inner) % 7 == 0) break;
      sum += in[(sum + inner) % WORDS];
    }
  }
  OUT(0) = steps;
  OUT(1) = sum;
  switch (IN(1) & 7) {
    case 0: OUT(2) = 5; break;
    case 3: OUT(3) = value;
    case 4: OUT(4) = sum ^ steps; break;
    default: return;
  }
  OUT(5) = 1;
}

KERNEL(uniform, 1) {
  u64 hash = in[1];
  for (u32 index = 0; index < (in[0] & 15) + 8; index++) {
    u32 word = in[index * 3];
    hash = hash * 0x100000001b3 ^ word >> (index & 7) ^ (i64)hash >> 9;
    if (word & 16) hash += __builtin_popcountll(hash) + __builtin_bitreverse32(word) + ((int)word >> 5 & 0xfff);
    else hash -= __builtin_elementwise_min((int)word, (int)hash) + __builtin_ctz(word | 256);
  }
  OUT64(0) = hash + id;
}

KERNEL(private_array, 1) {
  u32 table[200];
  for (u32 index = 0; index < 200; index++) table[index] = index * id;
  for (u32 index = 0; index < 4; index++) table[IN(index) % 200] += IN(index + 4);
  for (u32 index = 0; index < 8; index++) OUT(index) = table[IN(index) % 200] + ((u8 *)table)[IN(0) % 800];
}

SHARED u32 words[2 * GROUP_SIZE];
SHARED uint4 vectors[GROUP_SIZE];
SHARED short shorts[GROUP_SIZE];
SHARED u64 totals[4];

KERNEL(lds, 3) {
  if (phase == 0) {
    words[local] = IN(0);
    words[local + GROUP_SIZE] = IN(1);
    vectors[local] = ((GLOBAL const uint4 *)in)[id];
    shorts[local] = IN(2);
  } else if (phase == 1) {
    u32 other = IN(3) % GROUP_SIZE;
    OUT(0) = words[other] + words[other + 5] + words[other + GROUP_SIZE] + shorts[GROUP_SIZE - 1 - local];
    ((GLOBAL uint4 *)out)[2 * id + 1] = vectors[other];
  } else if (local == 0) {
    for (u32 index = 0; index < GROUP_SIZE; index++) OUT(1) += words[2 * index];
  }
}

#define ATOMIC(operation, place, value) __atomic_fetch_##operation(place, value, __ATOMIC_RELAXED)

KERNEL(atomics, 3) {
  u32 value = IN(0);
  if (phase == 0) {
    words[local] = local;
    if (local < 4) totals[local] = 0;
  } else if (phase == 1) {
    ATOMIC(add, &words[value & 7], value);
    ATOMIC(max, &words[8 + (value & 7)], value);
    ATOMIC(xor, &words[16 + (value & 7)], value);
    ATOMIC(add, &totals[value & 3], IN64(1));
    ATOMIC(sub, &out[value & 7], value);
    ATOMIC(min, (GLOBAL int *)&out[8 + (value & 7)], (int)value);
    ATOMIC(or, &out[16 + (value & 7)], 1u << (value >> 27));
    ATOMIC(max, (GLOBAL u64 *)&out[24 + 2 * (value & 3)], IN64(1));
    out[1024 + ATOMIC(add, &out[32], 1)] = 7;
    u32 seen = 0;
    while (!__atomic_compare_exchange_n(&out[33], &seen, seen * 3 + 1, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {}
  } else {
    out[64 + id] = words[local] + (totals[local & 3] >> 20);
  }
}

// These stay within 32 lanes, so they are the same in both wave sizes.
KERNEL(cross_lane, 1) {
#define OF(lane) in[8 * (id & ~31 | (lane) & 31)]
#ifdef __AMDGCN__
  u32 value = IN(0);
  u32 lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
  u64 ballot = __builtin_amdgcn_ballot_w64(value & 1);
  OUT(0) = ballot >> (lane & 32);
  OUT(1) = lane < 32 ? __builtin_amdgcn_readlane(value, 5) : OF(5);
  OUT(2) = __builtin_amdgcn_ds_swizzle(value, 0x1f | 9 << 10);
#if !defined(__GFX6__) && !defined(__GFX7__)
  OUT(3) = __builtin_amdgcn_ds_bpermute(4 * (lane & 32 | IN(1) & 31), value);
  OUT(4) = __builtin_amdgcn_update_dpp(77, value * 3, 0x113, 15, 15, 0);
  OUT(5) = __builtin_amdgcn_ds_permute(4 * (lane ^ 21), value);
#else
  OUT(3) = OF(IN(1));
  OUT(4) = (id & 15) < 3 ? 77 : OF(id - 3) * 3;
  OUT(5) = OF(id ^ 21);
#endif
#if defined(__GFX10__) || defined(__GFX11__)
  OUT(6) = __builtin_amdgcn_permlanex16(0, value, 0x76543210, 0xfedcba98, 0, 0);
  OUT(7) = __builtin_amdgcn_mov_dpp8(value, 0x53977);
#else
  OUT(6) = OF(id ^ 16);
  OUT(7) = OF(id ^ 7);
#endif
#else
  for (u32 lane = 0; lane < 32; lane++) OUT(0) |= (OF(lane) & 1) << lane;
  OUT(1) = OF(5);
  OUT(2) = OF(id ^ 9);
  OUT(3) = OF(IN(1));
  OUT(4) = (id & 15) < 3 ? 77 : OF(id - 3) * 3;
  OUT(5) = OF(id ^ 21);
  OUT(6) = OF(id ^ 16);
  OUT(7) = OF(id ^ 7);
#endif
}

#ifndef __AMDGCN__
#include <dlfcn.h>
#include <stdio.h>

// Runs the kernel whose symbol is the argument, from standard input to standard output.
int main(int count, char **arguments) {
  static _Alignas(16) u32 in[WORDS], out[WORDS];
  void (*kernel)(const u32 *, u32 *) = dlsym(RTLD_DEFAULT, arguments[count - 1]);
  if (!kernel || fread(in, sizeof in, 1, stdin) != 1) return 1;
  kernel(in, out);
  return fwrite(out, sizeof out, 1, stdout) != 1;
}
#endif
