# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Image loads, stores, atomics and sampling.

defaults: { unit: vmem }

families:
  image_atomic:
    doc: Image atomics; `dmask` gives their width.
    members:
      swap: { offset: 0, columns: { memory: { atomic: xchg } } }
      cmpswap: { offset: 1, columns: { memory: { atomic: cmpxchg } } }
      add: { offset: 2, spelling: { gfx12: add_uint }, columns: { memory: { atomic: iadd } } }
      sub: { offset: 3, spelling: { gfx12: sub_uint }, columns: { memory: { atomic: isub } } }
      rsub: { offset: { gfx6-7: 4 }, columns: { memory: { atomic: irsub } } }
      smin:
        offset: { gfx6-7: 5, gfx8-9: 4, gfx10: 5, gfx11+: 4 }
        spelling: { gfx12: min_int }
        columns: { memory: { atomic: imin } }
      umin:
        offset: { gfx6-7: 6, gfx8-9: 5, gfx10: 6, gfx11+: 5 }
        spelling: { gfx12: min_uint }
        columns: { memory: { atomic: umin } }
      smax:
        offset: { gfx6-7: 7, gfx8-9: 6, gfx10: 7, gfx11+: 6 }
        spelling: { gfx12: max_int }
        columns: { memory: { atomic: imax } }
      umax:
        offset: { gfx6-7: 8, gfx8-9: 7, gfx10: 8, gfx11+: 7 }
        spelling: { gfx12: max_uint }
        columns: { memory: { atomic: umax } }
      and: { offset: { gfx6-7: 9, gfx8-9: 8, gfx10: 9, gfx11+: 8 }, columns: { memory: { atomic: iand } } }
      or: { offset: { gfx6-7: 10, gfx8-9: 9, gfx10: 10, gfx11+: 9 }, columns: { memory: { atomic: ior } } }
      xor: { offset: { gfx6-7: 11, gfx8-9: 10, gfx10: 11, gfx11+: 10 }, columns: { memory: { atomic: ixor } } }
      inc:
        offset: { gfx6-7: 12, gfx8-9: 11, gfx10: 12, gfx11+: 11 }
        spelling: { gfx12: inc_uint }
        columns: { memory: { atomic: inc_wrap } }
      dec:
        offset: { gfx6-7: 13, gfx8-9: 12, gfx10: 13, gfx11+: 12 }
        spelling: { gfx12: dec_uint }
        columns: { memory: { atomic: dec_wrap } }
      fcmpswap: { offset: { gfx10: 14 }, columns: { memory: { atomic: fcmpxchg } } }
      fmin: { offset: { gfx10: 15, gfx12: 122 }, spelling: { gfx12: min_flt }, columns: { memory: { atomic: fmin } } }
      fmax: { offset: { gfx10: 16, gfx12: 123 }, spelling: { gfx12: max_flt }, columns: { memory: { atomic: fmax } } }
      add_flt: { offset: { gfx12: 121 }, columns: { memory: { atomic: fadd } } }
      pk_add_f16: { offset: { gfx12: 124 }, columns: { memory: { atomic: fadd_f16x2 } } }
      pk_add_bf16: { offset: { gfx12: 125 }, columns: { memory: { atomic: fadd_bf16x2 } } }
  mip:
    doc: Whether an image access names a mip level.
    members:
      base: { text: "", offset: 0 }
      mip: { text: _mip, offset: 1, columns: { memory: { image: [mip] } } }
  depth:
    doc: Whether sampling compares with a depth reference.
    members:
      plain: { text: "", offset: 0 }
      compare: { text: _c, offset: { gfx6-10: 8, gfx11+: 5 }, columns: { memory: { image: [compare] } } }
  texel_offset:
    doc: Whether sampling adds texel offsets.
    members:
      plain: { text: "", offset: 0 }
      offset: { text: _o, offset: { gfx6-10: 16, gfx11+: 10 }, columns: { memory: { image: [offset] } } }
  level:
    doc: How sampling picks the mip level.
    members:
      implicit: { text: "", offset: 0, values: { doc: the level that the quad's coordinates imply } }
      clamp:
        text: _cl
        offset: { gfx6-10: 1, gfx11+: 37 }
        values: { doc: "the implied level, clamped" }
        columns: { memory: { image: [clamp] } }
      derivatives:
        text: _d
        offset: { gfx6-10: 2, gfx11+: 1 }
        values: { doc: the level that derivatives give }
        columns: { memory: { image: [derivatives] } }
      derivatives_clamp:
        text: _d_cl
        offset: { gfx6-10: 3, gfx11+: 38 }
        values: { doc: "the level that derivatives give, clamped" }
        columns: { memory: { image: [derivatives, clamp] } }
      lod:
        text: _l
        offset: { gfx6-10: 4, gfx11+: 2 }
        values: { doc: a given level }
        columns: { memory: { image: [lod] } }
      bias:
        text: _b
        offset: { gfx6-10: 5, gfx11+: 3 }
        values: { doc: "the implied level, biased" }
        columns: { memory: { image: [bias] } }
      bias_clamp:
        text: _b_cl
        offset: { gfx6-10: 6, gfx11+: 39 }
        values: { doc: "the implied level, biased and clamped" }
        columns: { memory: { image: [bias, clamp] } }
      zero:
        text: _lz
        offset: { gfx6-10: 7, gfx11+: 4 }
        values: { doc: level 0 }
        columns: { memory: { image: [level_zero] } }
  min_level:
    doc: Whether sampling with derivatives clamps the level.
    members:
      plain: { text: "" }
      clamp: { text: _cl, columns: { memory: { image: [clamp] } } }

opcodes:
  image_load{mip}:
    doc: Loads a texel.
    format: mimg
    number: 0
    signature: image_load
    memory: { effect: load, space: image }
  image_load{mip}_pck:
    doc: Loads a texel's raw bits.
    format: mimg
    signature: image_load
    memory: { effect: load, space: image, image: [raw] }
    members:
      image_load_pck: { number: 2 }
      image_load_mip_pck: { number: 4 }
  image_load{mip}_pck_sgn:
    doc: Loads a texel's raw bits, sign-extended.
    format: mimg
    signature: image_load
    memory: { effect: load, space: image, signed: true, image: [raw] }
    members:
      image_load_pck_sgn: { number: 3 }
      image_load_mip_pck_sgn: { number: 5 }
  image_store{mip}:
    doc: Stores a texel.
    format: mimg
    number: { gfx6-10: 8, gfx11+: 6 }
    signature: image_store
    memory: { effect: store, space: image }
  image_store{mip}_pck:
    doc: Stores a texel's raw bits.
    format: mimg
    number: { gfx6-10: 10, gfx11+: 8 }
    signature: image_store
    memory: { effect: store, space: image, image: [raw] }
  image_msaa_load:
    doc: Loads one channel of up to four samples.
    format: mimg
    number: { gfx10: 128, gfx11+: 24 }
    signature: image_load_samples
    feature: ray_tracing
    memory: { effect: load, space: image, image: [samples] }
  image_atomic_{image_atomic}:
    doc: Atomic {image_atomic} on a texel.
    format: mimg
    number: { gfx6-7: 15, gfx8-9: 16, gfx10: 15, gfx11+: 10 }
    signature: image_atomic
    memory: { effect: atomic, space: image }
  image_get_resinfo:
    doc: The size and level count of an image, at a mip level.
    format: mimg
    number: { gfx6-10: 14, gfx11+: 23 }
    signature: image_load
    behaviour: image_size
    memory: { effect: query, space: image, image: [no_coordinates, mip] }
  image_get_lod:
    doc: The level of detail that sampling would use.
    format: mimg
    number: { gfx6-10: 96, gfx11+: 56 }
    signature: image_sample
    behaviour: image_lod
    memory: { effect: query, space: image }
  image_sample{depth}{level}{texel_offset}:
    doc: Samples at {level.doc}.
    format: mimg
    number: { gfx6-10: 32, gfx11+: 27 }
    signature: image_sample
    memory: { effect: sample, space: image }
    members:
      image_sample_cl_o: { number: { gfx11+: 70 } }
      image_sample_d_cl_o: { number: { gfx11+: 71 } }
      image_sample_b_cl_o: { number: { gfx11+: 72 } }
      image_sample_c_cl: { number: { gfx11+: 67 } }
      image_sample_c_cl_o: { number: { gfx11+: 73 } }
      image_sample_c_d_cl: { number: { gfx11+: 68 } }
      image_sample_c_d_cl_o: { number: { gfx11+: 74 } }
      image_sample_c_b_cl: { number: { gfx11+: 69 } }
      image_sample_c_b_cl_o: { number: { gfx11+: 75 } }
  image_gather4{depth}{level}{texel_offset}:
    doc: Gathers four texels at {level.doc}.
    format: mimg
    signature: image_sample
    memory: { effect: sample, space: image, image: [gather] }
    members:
      image_gather4: { number: { gfx6-10: 64, gfx11+: 47 } }
      image_gather4_o: { number: { gfx6-10: 80, gfx11+: 53 } }
      image_gather4_cl: { number: { gfx6-10: 65, gfx11+: 96 } }
      image_gather4_cl_o: { number: { gfx6-10: 81 } }
      image_gather4_l: { number: { gfx6-10: 68, gfx11+: 48 } }
      image_gather4_l_o: { number: { gfx6-10: 84 } }
      image_gather4_b: { number: { gfx6-10: 69, gfx11+: 49 } }
      image_gather4_b_o: { number: { gfx6-10: 85 } }
      image_gather4_b_cl: { number: { gfx6-10: 70, gfx11+: 97 } }
      image_gather4_b_cl_o: { number: { gfx6-10: 86 } }
      image_gather4_lz: { number: { gfx6-10: 71, gfx11+: 50 } }
      image_gather4_lz_o: { number: { gfx6-10: 87, gfx11+: 54 } }
      image_gather4_c: { number: { gfx6-10: 72, gfx11+: 51 } }
      image_gather4_c_o: { number: { gfx6-10: 88 } }
      image_gather4_c_cl: { number: { gfx6-10: 73, gfx11+: 98 } }
      image_gather4_c_cl_o: { number: { gfx6-10: 89 } }
      image_gather4_c_l: { number: { gfx6-10: 76, gfx11+: 99 } }
      image_gather4_c_l_o: { number: { gfx6-10: 92 } }
      image_gather4_c_b: { number: { gfx6-10: 77, gfx11+: 100 } }
      image_gather4_c_b_o: { number: { gfx6-10: 93 } }
      image_gather4_c_b_cl: { number: { gfx6-10: 78, gfx11+: 101 } }
      image_gather4_c_b_cl_o: { number: { gfx6-10: 94 } }
      image_gather4_c_lz: { number: { gfx6-10: 79, gfx11+: 52 } }
      image_gather4_c_lz_o: { number: { gfx6-10: 95, gfx11+: 55 } }
  image_gather4h:
    doc: Gathers four texels in a row.
    format: mimg
    number: { gfx9: 66, gfx10: 97, gfx11+: 144 }
    signature: image_sample
    memory: { effect: sample, space: image, image: [gather, horizontal] }
  image_sample{depth}_cd{min_level}{texel_offset}:
    doc: Samples with derivatives that the quad shares.
    format: mimg
    signature: image_sample
    memory: { effect: sample, space: image, image: [derivatives, coarse] }
    members:
      image_sample_cd: { number: { gfx6-10: 104 } }
      image_sample_cd_o: { number: { gfx6-10: 108 } }
      image_sample_cd_cl: { number: { gfx6-10: 105 } }
      image_sample_cd_cl_o: { number: { gfx6-10: 109 } }
      image_sample_c_cd: { number: { gfx6-10: 106 } }
      image_sample_c_cd_o: { number: { gfx6-10: 110 } }
      image_sample_c_cd_cl: { number: { gfx6-10: 107 } }
      image_sample_c_cd_cl_o: { number: { gfx6-10: 111 } }
  image_sample{depth}_d{min_level}{texel_offset}_g16:
    doc: Samples with 16-bit derivatives.
    format: mimg
    signature: image_sample
    memory: { effect: sample, space: image, image: [derivatives, g16] }
    members:
      image_sample_d_g16: { number: { gfx10: 162, gfx11+: 57 } }
      image_sample_d_o_g16: { number: { gfx10: 178, gfx11+: 59 } }
      image_sample_d_cl_g16: { number: { gfx10: 163, gfx11+: 95 } }
      image_sample_d_cl_o_g16: { number: { gfx10: 179, gfx11+: 85 } }
      image_sample_c_d_g16: { number: { gfx10: 170, gfx11+: 58 } }
      image_sample_c_d_o_g16: { number: { gfx10: 186, gfx11+: 60 } }
      image_sample_c_d_cl_g16: { number: { gfx10: 171, gfx11+: 84 } }
      image_sample_c_d_cl_o_g16: { number: { gfx10: 187, gfx11+: 86 } }
  image_sample{depth}_cd{min_level}{texel_offset}_g16:
    doc: Samples with 16-bit derivatives that the quad shares.
    format: mimg
    signature: image_sample
    memory: { effect: sample, space: image, image: [derivatives, coarse, g16] }
    members:
      image_sample_cd_g16: { number: { gfx10: 232 } }
      image_sample_cd_o_g16: { number: { gfx10: 236 } }
      image_sample_cd_cl_g16: { number: { gfx10: 233 } }
      image_sample_cd_cl_o_g16: { number: { gfx10: 237 } }
      image_sample_c_cd_g16: { number: { gfx10: 234 } }
      image_sample_c_cd_o_g16: { number: { gfx10: 238 } }
      image_sample_c_cd_cl_g16: { number: { gfx10: 235 } }
      image_sample_c_cd_cl_o_g16: { number: { gfx10: 239 } }
  image_bvh_intersect_ray:
    doc: Tests a ray against a BVH node.
    format: mimg
    number: { gfx10: 230, gfx11+: 25 }
    signature: image_intersect
    feature: ray_tracing
    dwords: { result: 4 }
    memory: { effect: load, space: image, image: [ray], rayAddress: [1, 1, 3, 3, 3] }
  image_bvh64_intersect_ray:
    doc: Tests a ray against a BVH node at a 64-bit address.
    format: mimg
    number: { gfx10: 231, gfx11+: 26 }
    signature: image_intersect
    feature: ray_tracing
    dwords: { result: 4 }
    memory: { effect: load, space: image, image: [ray], rayAddress: [2, 1, 3, 3, 3] }
  image_bvh_dual_intersect_ray:
    doc: Tests a ray against two BVH nodes.
    format: mimg
    number: { gfx12: 128 }
    signature: image_intersect
    dwords: { result: 10 }
    memory: { effect: load, space: image, image: [ray], rayAddress: [2, 2, 3, 3, 2] }
  image_bvh8_intersect_ray:
    doc: Tests a ray against a BVH node with eight children.
    format: mimg
    number: { gfx12: 129 }
    signature: image_intersect
    dwords: { result: 10 }
    memory: { effect: load, space: image, image: [ray], rayAddress: [2, 2, 3, 3, 1] }
