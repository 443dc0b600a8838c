# yaml-language-server: $schema=../../schemas/ir-costs.schema.json
# About how many machine instructions an op becomes; one, if it is not listed.
# Passes weigh these when they flatten an if, unroll a loop or move code.

- { cost: 0, ops: [phi, vec, extract, deref_var, deref_struct, deref_array, deref_cast, resource_index] }
- { cost: 0, ops: [fneg, fabs, fsat, pack_64_2x32_split, unpack_64_2x32_split_x, unpack_64_2x32_split_y] }
- { cost: 2, ops: [fdiv, flrp, fsin, fcos, fdot2] }
- { cost: 3, ops: [fpow, fsign, fdot3] }
- { cost: 4, ops: [fmod, frem, fdot4] }
- { cost: 20, ops: [udiv, idiv, umod, irem, imod] }
