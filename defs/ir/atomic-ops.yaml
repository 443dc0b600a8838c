# yaml-language-server: $schema=../schemas/ir-atomic-ops.schema.json
# `stores` is an expression of ALU ops over `old`, `data` and, for a swap, `compare`.
# `legacy` is the suffix of the older one-name-per-op intrinsic, which text IR still accepts.

iadd: { type: uint, legacy: add, stores: "iadd(old, data)" }
imin: { type: int, legacy: imin, stores: "imin(old, data)" }
imax: { type: int, legacy: imax, stores: "imax(old, data)" }
umin: { type: uint, legacy: umin, stores: "umin(old, data)" }
umax: { type: uint, legacy: umax, stores: "umax(old, data)" }
iand: { type: uint, legacy: and, stores: "iand(old, data)" }
ior: { type: uint, legacy: or, stores: "ior(old, data)" }
ixor: { type: uint, legacy: xor, stores: "ixor(old, data)" }
xchg: { type: uint, legacy: exchange, stores: data }
fadd: { type: float, legacy: fadd, stores: "fadd(old, data)" }
fmin: { type: float, legacy: fmin, stores: "fmin(old, data)" }
fmax: { type: float, legacy: fmax, stores: "fmax(old, data)" }
cmpxchg: { type: uint, swap: true, legacy: comp_swap, stores: "bcsel(ieq(old, compare), data, old)" }
fcmpxchg:
  type: float
  swap: true
  legacy: fcomp_swap
  legacyOnly: memory
  stores: bcsel(feq(old, compare), data, old)
inc_wrap:
  type: uint
  legacy: inc_wrap
  legacyOnly: images
  stores: bcsel(uge(old, data), 0, iadd(old, 1))
dec_wrap:
  type: uint
  legacy: dec_wrap
  legacyOnly: images
  stores: bcsel(ior(ieq(old, 0), ult(data, old)), data, isub(old, 1))
