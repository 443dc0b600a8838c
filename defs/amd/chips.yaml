# yaml-language-server: $schema=../schemas/chips.schema.json
# Generations in order, then chips under LLVM's processor names.
# A generation inherits the limits of the one before it, and a chip those of its generation.

features:
  fast_fma: v_fma_f32 runs at full rate.
  mad_f32: Has the unfused v_mad_f32 and v_mac_f32.
  inverse_two_pi: 1/(2 pi) is an inline constant.
  vop3_literal: A VOP3 instruction may carry a literal.
  nsa: Image instructions may name each address register separately.
  partial_nsa: The last separate image address may start a run of registers.
  true16: Instructions with 16-bit operands address either half of a VGPR.
  unpacked_d16: 16-bit formatted data takes a whole VGPR for each component.
  xnack: Can replay memory instructions, and has the xnack_mask register.
  sgpr_init_bug: Every wave must declare 96 SGPRs.
  mad_mix: Has the unfused mixed-precision multiply-adds.
  fma_mix: Has the fused mixed-precision multiply-adds.
  deep_learning: Has v_fmac_f32 and v_xnor_b32.
  dot_products: Has the packed dot products.
  ray_tracing: Has the BVH intersection instructions and image_msaa_load.

generations:
  gfx6:
    version: "6"
    features: [mad_f32]
    limits:
      addressableSgprs: 104
      physicalSgprs: 512
      sgprGranule: 8
      addressableVgprs: 256
      wave64: { physicalVgprs: 256, vgprGranule: 4, vgprEncodingGranule: 4 }
      ldsBytesPerWorkgroup: 32768
      ldsBytesPerUnit: 65536
      ldsGranule: 256
      ldsEncodingGranule: 256
      simdsPerUnit: 4
      maxWavesPerSimd: 10
      constantBusLimit: 1
      maxNsaAddresses: 0
  gfx7:
    version: "7"
    features: [mad_f32]
    limits: { ldsBytesPerWorkgroup: 65536, ldsGranule: 512, ldsEncodingGranule: 512 }
  gfx8:
    version: "8"
    features: [mad_f32, inverse_two_pi]
    limits: { addressableSgprs: 102, physicalSgprs: 800, sgprGranule: 16 }
  gfx9:
    version: "9"
    features: [mad_f32, inverse_two_pi, fast_fma, xnack]
  gfx10:
    version: "10.1"
    features: [mad_f32, inverse_two_pi, fast_fma, xnack, fma_mix, deep_learning, vop3_literal, nsa]
    limits:
      addressableSgprs: 106
      # Every wave slot has 128 SGPRs of its own, so they never limit occupancy.
      physicalSgprs: 2560
      sgprGranule: 128
      wave32: { physicalVgprs: 1024, vgprGranule: 8, vgprEncodingGranule: 8 }
      wave64: { physicalVgprs: 512, vgprGranule: 4, vgprEncodingGranule: 4 }
      ldsBytesPerUnit: 131072
      maxWavesPerSimd: 20
      constantBusLimit: 2
      maxNsaAddresses: 5
  gfx10_3:
    version: "10.3"
    features: [inverse_two_pi, fast_fma, fma_mix, deep_learning, dot_products, ray_tracing, vop3_literal, nsa]
    limits:
      wave32: { physicalVgprs: 1024, vgprGranule: 16, vgprEncodingGranule: 8 }
      wave64: { physicalVgprs: 512, vgprGranule: 8, vgprEncodingGranule: 4 }
      ldsGranule: 1024
      maxWavesPerSimd: 16
      maxNsaAddresses: 13
  gfx11:
    version: "11.0"
    features: [inverse_two_pi, fast_fma, fma_mix, deep_learning, dot_products, ray_tracing, vop3_literal, nsa, partial_nsa, true16]
    limits: { maxNsaAddresses: 5 }
  gfx11_5:
    version: "11.5"
    features: [inverse_two_pi, fast_fma, fma_mix, deep_learning, dot_products, ray_tracing, vop3_literal, nsa, partial_nsa, true16]
  gfx12:
    version: "12"
    features: [inverse_two_pi, fast_fma, fma_mix, deep_learning, dot_products, ray_tracing, vop3_literal, nsa, partial_nsa, true16]

# Limits that several chips share.
variants:
  eight-waves: { maxWavesPerSimd: 8 }
  large-register-file:
    wave32: { physicalVgprs: 1536, vgprGranule: 24, vgprEncodingGranule: 8 }
    wave64: { physicalVgprs: 768, vgprGranule: 12, vgprEncodingGranule: 4 }

chips:
  gfx600: { generation: gfx6, elfMachine: 0x20, aliases: [tahiti], features: [fast_fma] }
  gfx601: { generation: gfx6, elfMachine: 0x21, aliases: [pitcairn, verde, gfx6, gcn1] }
  gfx602: { generation: gfx6, elfMachine: 0x3a, aliases: [hainan, oland] }
  gfx700: { generation: gfx7, elfMachine: 0x22, aliases: [kaveri] }
  gfx701: { generation: gfx7, elfMachine: 0x23, aliases: [hawaii], features: [fast_fma] }
  gfx702: { generation: gfx7, elfMachine: 0x24, features: [fast_fma] }
  gfx703: { generation: gfx7, elfMachine: 0x25, aliases: [kabini, mullins] }
  gfx704: { generation: gfx7, elfMachine: 0x26, aliases: [bonaire, gfx7, gcn2] }
  gfx705: { generation: gfx7, elfMachine: 0x3b }
  gfx801: { generation: gfx8, elfMachine: 0x28, aliases: [carrizo], features: [fast_fma, xnack, unpacked_d16] }
  gfx802: { generation: gfx8, elfMachine: 0x29, aliases: [iceland, tonga, gcn3], features: [sgpr_init_bug, unpacked_d16] }
  gfx803:
    generation: gfx8
    elfMachine: 0x2a
    aliases: [polaris10, polaris11, polaris12, fiji, gfx8, gcn4]
    features: [unpacked_d16]
    variant: eight-waves # Polaris; Fiji holds ten.
  gfx805: { generation: gfx8, elfMachine: 0x3c, aliases: [tongapro], features: [sgpr_init_bug, unpacked_d16] }
  gfx810: { generation: gfx8, elfMachine: 0x2b, aliases: [stoney], features: [xnack] }
  gfx900: { generation: gfx9, elfMachine: 0x2c, aliases: [vega10, vega, gfx9, gcn5], features: [mad_mix] }
  gfx902: { generation: gfx9, elfMachine: 0x2d, aliases: [raven], features: [mad_mix] }
  gfx904: { generation: gfx9, elfMachine: 0x2e, aliases: [vega12], features: [fma_mix] }
  gfx906: { generation: gfx9, elfMachine: 0x2f, aliases: [vega20], features: [fma_mix, deep_learning, dot_products] }
  gfx909: { generation: gfx9, elfMachine: 0x31, aliases: [raven2], features: [mad_mix] }
  gfx90c: { generation: gfx9, elfMachine: 0x32, aliases: [renoir], features: [mad_mix] }
  gfx1010: { generation: gfx10, elfMachine: 0x33, aliases: [navi10, gfx10, rdna, rdna1] }
  gfx1011: { generation: gfx10, elfMachine: 0x34, aliases: [navi12], features: [dot_products] }
  gfx1012: { generation: gfx10, elfMachine: 0x35, aliases: [navi14], features: [dot_products] }
  gfx1013: { generation: gfx10, elfMachine: 0x42, features: [ray_tracing] }
  gfx1030: { generation: gfx10_3, elfMachine: 0x36, aliases: [navi21, gfx10.3, rdna2] }
  gfx1031: { generation: gfx10_3, elfMachine: 0x37, aliases: [navi22] }
  gfx1032: { generation: gfx10_3, elfMachine: 0x38, aliases: [navi23] }
  gfx1033: { generation: gfx10_3, elfMachine: 0x39, aliases: [vangogh] }
  gfx1034: { generation: gfx10_3, elfMachine: 0x3e, aliases: [navi24] }
  gfx1035: { generation: gfx10_3, elfMachine: 0x3d, aliases: [rembrandt] }
  gfx1036: { generation: gfx10_3, elfMachine: 0x45, aliases: [raphael] }
  gfx1100: { generation: gfx11, elfMachine: 0x41, aliases: [navi31, gfx11, rdna3], variant: large-register-file }
  gfx1101: { generation: gfx11, elfMachine: 0x46, aliases: [navi32], variant: large-register-file }
  gfx1102: { generation: gfx11, elfMachine: 0x47, aliases: [navi33] }
  gfx1103: { generation: gfx11, elfMachine: 0x44, aliases: [phoenix] }
  gfx1150: { generation: gfx11_5, elfMachine: 0x43, aliases: [strix-point, gfx11.5, rdna3.5] }
  gfx1151: { generation: gfx11_5, elfMachine: 0x4a, aliases: [strix-halo], variant: large-register-file }
  gfx1152: { generation: gfx11_5, elfMachine: 0x55, aliases: [krackan] }
  gfx1153: { generation: gfx11_5, elfMachine: 0x58 }
  gfx1200: { generation: gfx12, elfMachine: 0x48, aliases: [navi44, gfx12, rdna4], variant: large-register-file }
  gfx1201: { generation: gfx12, elfMachine: 0x4e, aliases: [navi48], variant: large-register-file }
