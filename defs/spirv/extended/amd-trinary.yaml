# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# The least, greatest and middle of three values.

set: SPV_AMD_shader_trinary_minmax

instructions:
  FMin3AMD: { code: 1, operands: 3, each: "fmin(fmin(a, b), c)" }
  FMax3AMD: { code: 4, operands: 3, each: "fmax(fmax(a, b), c)" }
  FMid3AMD: { code: 7, operands: 3, each: "fmax(fmin(a, b), fmin(fmax(a, b), c))" }
  UMin3AMD: { code: 2, operands: 3, each: "umin(umin(a, b), c)" }
  UMax3AMD: { code: 5, operands: 3, each: "umax(umax(a, b), c)" }
  UMid3AMD: { code: 8, operands: 3, each: "umax(umin(a, b), umin(umax(a, b), c))" }
  SMin3AMD: { code: 3, operands: 3, each: "imin(imin(a, b), c)" }
  SMax3AMD: { code: 6, operands: 3, each: "imax(imax(a, b), c)" }
  SMid3AMD: { code: 9, operands: 3, each: "imax(imin(a, b), imin(imax(a, b), c))" }
