# yaml-language-server: $schema=../schemas/amd-operands.schema.json
# Special registers and sources. `code` is what a MachineInstruction holds on every generation,
# and `number` what each generation encodes.

vcc_lo: { code: 106, number: 106, pair: vcc }
vcc_hi: { code: 107, number: 107 }
ttmp: { code: 108, number: { gfx6-8: 112, gfx9+: 108 }, count: { gfx6-8: 12, gfx9+: 16 } }
m0: { code: 124, number: { gfx6-10: 124, gfx11+: 125 } }
"null": { code: 125, number: { gfx10: 125, gfx11+: 124 } }
exec_lo: { code: 126, number: 126, pair: exec }
exec_hi: { code: 127, number: 127 }
flat_scratch_lo: { code: 210, number: { gfx7: 104, gfx8-9: 102 }, pair: flat_scratch }
flat_scratch_hi: { code: 211, number: { gfx7: 105, gfx8-9: 103 } }
xnack_mask_lo: { code: 212, number: { gfx8-9: 104 }, pair: xnack_mask }
xnack_mask_hi: { code: 213, number: { gfx8-9: 105 } }
tba_lo: { code: 214, number: { gfx6-8: 108 }, pair: tba }
tba_hi: { code: 215, number: { gfx6-8: 109 } }
tma_lo: { code: 216, number: { gfx6-8: 110 }, pair: tma }
tma_hi: { code: 217, number: { gfx6-8: 111 } }
src_shared_base: { code: 235, number: { gfx9+: 235 } }
src_shared_limit: { code: 236, number: { gfx9+: 236 } }
src_private_base: { code: 237, number: { gfx9+: 237 } }
src_private_limit: { code: 238, number: { gfx9+: 238 } }
src_pops_exiting_wave_id: { code: 239, number: { gfx9-10: 239 } }
src_vccz: { code: 251, number: { gfx6-10: 251 } }
src_execz: { code: 252, number: { gfx6-10: 252 } }
src_scc: { code: 253, number: 253 }
src_lds_direct: { code: 254, number: { gfx6-10: 254 } }
