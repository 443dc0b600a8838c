/** The forms that an instruction can take, and the values of their modifiers. */

export enum Encoding {
  /** The opcode's own format. */
  Native,
  /** The 64-bit form of a vector instruction. For a VOP3 or VOP3P opcode, it is the same as `Native`. */
  Vop3,
  Dpp,
  Dpp8,
  Sdwa,
  /** VOP3 or VOP3P with DPP, from GFX11. */
  Vop3Dpp,
  Vop3Dpp8,
  /** The first half of a VOPD pair, whose second half is its `partner`. */
  Dual,
}

export const ENCODINGS = Object.values(Encoding).filter((value) => typeof value === "number");

/** Values of `dppControl`. Add the amount or lane to those that take one. */
export enum DppControl {
  /** Plus two bits for each lane of the quad. */
  QuadPermute = 0x000,
  RowShiftLeft = 0x100,
  RowShiftRight = 0x110,
  RowRotateRight = 0x120,
  WaveShiftLeft = 0x130,
  WaveRotateLeft = 0x134,
  WaveShiftRight = 0x138,
  WaveRotateRight = 0x13c,
  RowMirror = 0x140,
  RowHalfMirror = 0x141,
  RowBroadcast15 = 0x142,
  RowBroadcast31 = 0x143,
  RowShare = 0x150,
  RowXorMask = 0x160,
}

export enum SdwaSelect {
  Byte0,
  Byte1,
  Byte2,
  Byte3,
  Word0,
  Word1,
  Dword,
}

export enum ImageDimension {
  D1,
  D2,
  D3,
  Cube,
  D1Array,
  D2Array,
  D2Multisample,
  D2MultisampleArray,
}
