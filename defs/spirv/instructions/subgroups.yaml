# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# Operations across the lanes of a subgroup. In the ballot operations, a is the ballot as 64 bits.

helpers: [word, lane, presentLanes, shuffleXor]

instructions:
  GroupNonUniformElect: { code: 333, operands: 1, read: plainIntrinsic, op: elect, scoped: true }
  GroupNonUniformAll: { code: 334, operands: 2, each: vote_all(a), scoped: true }
  GroupNonUniformAny: { code: 335, operands: 2, each: vote_any(a), scoped: true }
  GroupNonUniformAllEqual: { code: 336, operands: 2, read: allEqual, scoped: true }
  GroupNonUniformBroadcast: { code: 337, operands: 3, read: broadcast, scoped: true }
  GroupNonUniformBroadcastFirst: { code: 338, operands: 2, each: read_first_invocation(a), scoped: true }
  GroupNonUniformShuffle: { code: 345, operands: 3, each: "shuffle(a, word(b))", scoped: true }
  GroupNonUniformShuffleXor: { code: 346, operands: 3, each: "shuffleXor(a, word(b))", scoped: true }
  GroupNonUniformShuffleUp: { code: 347, operands: 3, each: "shuffle(a, isub(lane, word(b)))", scoped: true }
  GroupNonUniformShuffleDown:
    code: 348
    operands: 3
    each: shuffle(a, iadd(lane, word(b)))
    scoped: true
  GroupNonUniformRotateKHR: { code: 4431, operands: 3, read: rotate, scoped: true }
  GroupNonUniformQuadBroadcast: { code: 365, operands: 3, read: quadBroadcast, scoped: true }
  GroupNonUniformQuadSwap: { code: 366, operands: 3, read: quadSwap, scoped: true }

  GroupNonUniformBallot: { code: 339, operands: 2, read: ballot, scoped: true }
  GroupNonUniformBallotBitCount: { code: 342, operands: 3, read: countBallot, scoped: true }
  GroupNonUniformInverseBallot:
    code: 340
    operands: 2
    read: ofBallot
    each: ine(iand(word(ushr(a, lane)), 1), 0)
    scoped: true
  GroupNonUniformBallotBitExtract:
    code: 341
    operands: 3
    read: ofBallot
    each: ine(iand(word(ushr(a, word(b))), 1), 0)
    scoped: true
  GroupNonUniformBallotFindLSB:
    code: 343
    operands: 2
    read: ofBallot
    each: u2u(find_lsb(a))
    scoped: true
  GroupNonUniformBallotFindMSB:
    code: 344
    operands: 2
    read: ofBallot
    each: u2u(ufind_msb(iand(a, presentLanes)))
    scoped: true

  GroupNonUniformIAdd: { code: 349, operands: 3, read: reduce, op: iadd, scoped: true }
  GroupNonUniformFAdd: { code: 350, operands: 3, read: reduce, op: fadd, scoped: true }
  GroupNonUniformIMul: { code: 351, operands: 3, read: reduce, op: imul, scoped: true }
  GroupNonUniformFMul: { code: 352, operands: 3, read: reduce, op: fmul, scoped: true }
  GroupNonUniformSMin: { code: 353, operands: 3, read: reduce, op: imin, scoped: true }
  GroupNonUniformUMin: { code: 354, operands: 3, read: reduce, op: umin, scoped: true }
  GroupNonUniformFMin: { code: 355, operands: 3, read: reduce, op: fmin, scoped: true }
  GroupNonUniformSMax: { code: 356, operands: 3, read: reduce, op: imax, scoped: true }
  GroupNonUniformUMax: { code: 357, operands: 3, read: reduce, op: umax, scoped: true }
  GroupNonUniformFMax: { code: 358, operands: 3, read: reduce, op: fmax, scoped: true }
  GroupNonUniformBitwiseAnd: { code: 359, operands: 3, read: reduce, op: iand, scoped: true }
  GroupNonUniformBitwiseOr: { code: 360, operands: 3, read: reduce, op: ior, scoped: true }
  GroupNonUniformBitwiseXor: { code: 361, operands: 3, read: reduce, op: ixor, scoped: true }
  GroupNonUniformLogicalAnd: { code: 362, operands: 3, read: reduce, op: iand, scoped: true }
  GroupNonUniformLogicalOr: { code: 363, operands: 3, read: reduce, op: ior, scoped: true }
  GroupNonUniformLogicalXor: { code: 364, operands: 3, read: reduce, op: ixor, scoped: true }

  # SPV_KHR_shader_ballot and SPV_KHR_subgroup_vote
  SubgroupBallotKHR: { code: 4421, operands: 1, read: ballot }
  SubgroupFirstInvocationKHR: { code: 4422, operands: 1, each: read_first_invocation(a) }
  SubgroupReadInvocationKHR: { code: 4432, operands: 2, read: broadcast, with: [dynamicLane] }
  SubgroupAllKHR: { code: 4428, operands: 1, each: vote_all(a) }
  SubgroupAnyKHR: { code: 4429, operands: 1, each: vote_any(a) }
  SubgroupAllEqualKHR: { code: 4430, operands: 1, read: allEqual }

  # The Groups capability, as SPV_AMD_shader_ballot uses it
  GroupAll: { code: 261, operands: 2, each: vote_all(a), scoped: true }
  GroupAny: { code: 262, operands: 2, each: vote_any(a), scoped: true }
  GroupBroadcast: { code: 263, operands: 3, read: broadcast, with: [dynamicLane], scoped: true }
  GroupIAdd: { code: 264, operands: 3, read: reduce, op: iadd, scoped: true }
  GroupFAdd: { code: 265, operands: 3, read: reduce, op: fadd, scoped: true }
  GroupSMin: { code: 268, operands: 3, read: reduce, op: imin, scoped: true }
  GroupUMin: { code: 267, operands: 3, read: reduce, op: umin, scoped: true }
  GroupFMin: { code: 266, operands: 3, read: reduce, op: fmin, scoped: true }
  GroupSMax: { code: 271, operands: 3, read: reduce, op: imax, scoped: true }
  GroupUMax: { code: 270, operands: 3, read: reduce, op: umax, scoped: true }
  GroupFMax: { code: 269, operands: 3, read: reduce, op: fmax, scoped: true }
  GroupIAddNonUniformAMD: { code: 5000, operands: 3, read: reduce, op: iadd, scoped: true }
  GroupFAddNonUniformAMD: { code: 5001, operands: 3, read: reduce, op: fadd, scoped: true }
  GroupSMinNonUniformAMD: { code: 5004, operands: 3, read: reduce, op: imin, scoped: true }
  GroupUMinNonUniformAMD: { code: 5003, operands: 3, read: reduce, op: umin, scoped: true }
  GroupFMinNonUniformAMD: { code: 5002, operands: 3, read: reduce, op: fmin, scoped: true }
  GroupSMaxNonUniformAMD: { code: 5007, operands: 3, read: reduce, op: imax, scoped: true }
  GroupUMaxNonUniformAMD: { code: 5006, operands: 3, read: reduce, op: umax, scoped: true }
  GroupFMaxNonUniformAMD: { code: 5005, operands: 3, read: reduce, op: fmax, scoped: true }
