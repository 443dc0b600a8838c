# yaml-language-server: $schema=../../schemas/ir-target-options.schema.json
# What a target has. A list is a set of widths: in TypeScript, `16 | 32`. The defaults describe gfx1030.

waveSize: { default: 64, doc: The number of lanes in a subgroup. }
fastFma: { default: [16, 32, 64], doc: The widths at which ffma is as fast as fmul. }
fastMad: { default: [], doc: "The widths at which fmad is as fast as fmul, and flushes denormals." }
halfArithmetic: { default: true, doc: "Whether half floats have arithmetic, and not only conversions." }
roundsDoubles: { default: true, doc: "Whether ffloor, fceil, ftrunc and fround_even exist at 64 bits." }
narrowTrigRange: { default: false, doc: Whether fsin_amd and fcos_amd need their argument reduced to one turn. }
directIo:
  optional: true
  default: false
  doc: Whether inputs and outputs must be at constant places, with each output stored once as the shader ends.
noSubgroups: { optional: true, default: false, doc: Whether passes must do without operations across the subgroup. }
noImul24: { optional: true, default: false, doc: Whether imul24 is no cheaper than imul. }
indexedRegisters: { optional: true, default: false, doc: Whether scratch memory is registers that an index can reach. }
radianTrig: { optional: true, default: false, doc: "Whether the hardware's sine and cosine take radians, not turns." }
basicAlu:
  optional: true
  default: false
  doc: Whether bit fields, bit counts, carries, 24-bit products and conversions of half floats are all missing.
mostSpeculated: { optional: true, default: 12, doc: The most instructions that may run needlessly to save an if. }
loadCover:
  optional: true
  default: 512
  doc: How many instructions run while a load is in flight. A longer loop is not unrolled for the sake of its loads.
constantData: { default: false, optional: true, doc: Whether constants can be read from beside the code. }
