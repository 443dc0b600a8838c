# yaml-language-server: $schema=../../schemas/ir-rules.schema.json
# Ops that lower-alu leaves and that the R600 family, or its first two classes, cannot select.

group: r600-lower-alu
rules:
  r600-signed-small-product: { match: "imul24(x, y)", becomes: "imul(ibfe(x, 0, 24), ibfe(y, 0, 24))" }
  r600-known-small-product:
    match: umul24(x, y)
    when: [basicAlu]
    where: ["ult(upper_bound(x), 0x1000000)", "ult(upper_bound(y), 0x1000000)"]
    becomes: imul(x, y)
  r600-small-product:
    match: umul24(x, y)
    when: [basicAlu]
    becomes: imul(iand(x, 0xffffff), iand(y, 0xffffff))
  r600-carry: { match: "uadd_carry(x@32, y)", when: [basicAlu], becomes: "b2i32(ult(iadd(x, y), x))" }
  r600-borrow: { match: "usub_borrow(x@32, y)", when: [basicAlu], becomes: "b2i32(ult(x, y))" }

  r600-scale:
    doc: A float's powers of two span half of what can change a result, so it is scaled in two steps.
    match: ldexp(x@32, n)
    unspecified: ior(ilt(n, -126), ilt(254, n))
    let: { whole: "imin(imax(n, -252), 254)", half: "ishr(whole, 1)" }
    becomes: fmul(fmul(x, ishl(iadd(half, 127), 23)), ishl(iadd(isub(whole, half), 127), 23))
  r600-significand:
    doc: The hardware flushes denormals, so they count as zeros.
    match: frexp_sig(x@32)
    unspecified: ior(inot(flt(fabs(x), inf)), iand(fneu(x, 0.0), flt(fabs(x), 1.1754944e-38)))
    becomes: bcsel(feq(x, 0.0), x, ior(iand(x, 0x807fffff), 0x3f000000))
  r600-exponent:
    match: frexp_exp(x@32)
    unspecified: ior(inot(flt(fabs(x), inf)), iand(fneu(x, 0.0), flt(fabs(x), 1.1754944e-38)))
    becomes: bcsel(feq(x, 0.0), 0, iadd(iand(ushr(x, 23), 255), -126))

  r600-unsigned-field: { match: "ubfe(x, at, n)", when: [basicAlu], becomes: "iand(ushr(x, at), bfm(n, 0))" }
  r600-signed-field-within-word:
    match: "ibfe(x, #at, #n)"
    when: [basicAlu]
    where: ["ult(0, iand(#n, 31))", "uge(32, iadd(iand(#at, 31), iand(#n, 31)))"]
    becomes: "ishr(ishl(x, iand(ineg(iadd(#at, #n)), 31)), iand(ineg(#n), 31))"
  r600-signed-field:
    match: ibfe(x, at, n)
    when: [basicAlu]
    becomes: bcsel(ieq(iand(n, 31), 0), 0, ishr(ishl(ishr(x, at), ineg(n)), ineg(n)))
  r600-mask: { match: "bfm(n, at)", when: [basicAlu], becomes: "ishl(iadd(ishl(1, n), -1), at)" }
  r600-bit-select:
    match: bitfield_select(mask, x, y)
    when: [basicAlu]
    becomes: ixor(iand(ixor(x, y), mask), y)
  r600-reverse:
    match: bitfield_reverse(x@32)
    when: [basicAlu]
    let:
      halves: ior(ishl(x, 16), ushr(x, 16))
      bytes: ior(ishl(iand(halves, 0x00ff00ff), 8), iand(ushr(halves, 8), 0x00ff00ff))
      nibbles: ior(ishl(iand(bytes, 0x0f0f0f0f), 4), iand(ushr(bytes, 4), 0x0f0f0f0f))
      pairs: ior(ishl(iand(nibbles, 0x33333333), 2), iand(ushr(nibbles, 2), 0x33333333))
    becomes: ior(ishl(iand(pairs, 0x55555555), 1), iand(ushr(pairs, 1), 0x55555555))
  r600-count:
    match: bit_count(x@32)
    when: [basicAlu]
    let:
      pairs: isub(x, iand(ushr(x, 1), 0x55555555))
      nibbles: iadd(iand(pairs, 0x33333333), iand(ushr(pairs, 2), 0x33333333))
    becomes: ushr(imul(iand(iadd(nibbles, ushr(nibbles, 4)), 0x0f0f0f0f), 0x01010101), 24)
  r600-lowest-bit:
    doc: The exponent of that bit as a float.
    match: find_lsb(x@32)
    when: [basicAlu]
    becomes: imax(iadd(ushr(u2f32(iand(x, ineg(x))), 23), -127), -1)
  r600-highest-bit:
    doc: Likewise. With the bit below it cleared, the conversion cannot round up to the next power of two.
    match: ufind_msb(x@32)
    when: [basicAlu]
    becomes: imax(iadd(ushr(u2f32(iand(x, inot(ushr(x, 1)))), 23), -127), -1)
  r600-highest-signed-bit: { match: "ifind_msb(x@32)", when: [basicAlu], becomes: "ufind_msb(ixor(x, ishr(x, 31)))" }

  r600-pack-halves:
    match: pack_half_2x16_split(x, y)
    when: [basicAlu]
    unspecified: ior(fneu(x, x), fneu(y, y))
    becomes: ior(u2u32(f2f16(x)), ishl(u2u32(f2f16(y)), 16))
  "r600-unpack-half-{part}":
    each: [{ part: x, half: word }, { part: y, half: "ushr(word, 16)" }]
    match: "unpack_half_2x16_split_{part}(word)"
    when: [basicAlu]
    let:
      size: "iand({half}, 0x7fff)"
      normal: iadd(ishl(size, 13), bcsel(ult(size, 0x7c00), 0x38000000, 0x70000000))
      tiny: fmul(u2f32(size), 5.9604644775390625e-8)
    becomes: "ior(bcsel(ult(size, 0x400), tiny, normal), ishl(iand({half}, 0x8000), 16))"
  r600-from-half: { match: "f2f32(x@16)", when: [basicAlu], becomes: "unpack_half_2x16_split_x(u2u32(x))" }
  r600-to-half:
    doc: A sum with one half leaves a tiny value's rounded bits at the bottom of a float.
    match: f2f16(x@32)
    when: [basicAlu]
    let:
      size: iand(x, 0x7fffffff)
      normal: ushr(iadd(iadd(size, 0xc8000fff), iand(ushr(size, 13), 1)), 13)
      tiny: iand(fadd(fabs(x), 0.5), 0x7ff)
      number: bcsel(ult(size, 0x38800000), tiny, umin(normal, 0x7c00))
    becomes: u2u16(ior(bcsel(ult(0x7f800000, size), 0x7e00, number), iand(ushr(x, 16), 0x8000)))
  r600-to-half-towards-zero:
    match: f2f16_rtz(x)
    let:
      size: iand(x, 0x7fffffff)
      normal: umin(ushr(iadd(size, 0xc8000000), 13), 0x7bff)
      number: bcsel(ult(size, 0x38800000), f2u32(fmul(fabs(x), 16777216.0)), normal)
      special: bcsel(ult(0x7f800000, size), 0x7e00, 0x7c00)
    becomes: u2u16(ior(bcsel(ult(size, 0x7f800000), number, special), iand(ushr(x, 16), 0x8000)))
