# yaml-language-server: $schema=../packages/cli/src/budget/budget.schema.json
budgets:
  # No shader may spill, or leave a SIMD half empty.
  - max: { spilledVgprs: 0, spilledSgprs: 0 }
    min: { wavesPerSimd: 5 }

  - files: blur.comp
    targets: [rdna2, rdna3]
    max: { vgprs: 48, instructions: 150 }
