/** A cube is sampled by a place on a face, from 1 to 2, and the face's number plus eight times the layer. */
import { AluOp } from "@wavesmith/isa/r600";
import { ALL_CHANNELS, floatLiteral, ONE, OperandKind, ZERO, type Operand } from "../machine/operand.ts";
import { magnitude, negated, type Context } from "./context.ts";

export class CubeFace {
  private readonly context: Context;
  private readonly face: Operand;
  private readonly twiceMajor: Operand;
  /** The reciprocal of the magnitude of `twiceMajor`. */
  private readonly scale: Operand;
  /** The direction's two other components, along the face's axes. */
  private readonly across: readonly Operand[];

  constructor(context: Context, direction: readonly Operand[]) {
    // Three constants may be more than a group can read.
    const [x, y, z] = direction.map((part) =>
      part.kind === OperandKind.Constant ? context.inRegister(part) : part,
    );
    const [t, s, twiceMajor, face] = context.wide(AluOp.CUBE, ALL_CHANNELS, [z, y, z, x, x, z, y, z]);
    this.context = context;
    this.face = face;
    this.twiceMajor = twiceMajor;
    this.scale = context.alu(AluOp.RECIP_IEEE, magnitude(twiceMajor));
    this.across = [s, t];
  }

  /** `layer` is already rounded. */
  coordinates(layer: Operand | undefined): Operand[] {
    const { context, face, scale } = this;
    const place = this.across.map((part) => context.alu(AluOp.MULADD_IEEE, part, scale, floatLiteral(1.5)));
    if (!layer) return [...place, face];
    return [
      ...place,
      context.alu(AluOp.MULADD_IEEE, context.alu(AluOp.MAX_DX10, layer, ZERO), floatLiteral(8), face),
    ];
  }

  /** How the place on the face changes with the direction. */
  gradient([x, y, z]: readonly Operand[]): Operand[] {
    const { context, face, scale } = this;
    const product = (left: Operand, right: Operand): Operand => context.alu(AluOp.MUL_IEEE, left, right);
    const [pastX, pastY] = [-2, -4].map((first) => context.alu(AluOp.ADD, face, floatLiteral(first)));
    const byAxis = (onX: Operand, onY: Operand, onZ: Operand): Operand =>
      context.alu(AluOp.CNDGE, pastY, onZ, context.alu(AluOp.CNDGE, pastX, onY, onX));

    const sign = context.alu(AluOp.CNDGE, this.twiceMajor, ONE, negated(ONE));
    const signedZ = product(z, sign);
    const turned = [byAxis(negated(signedZ), x, product(x, sign)), byAxis(negated(y), signedZ, negated(y))];
    const growth = product(product(byAxis(x, y, z), product(sign, floatLiteral(2))), scale);
    return turned.map((part, axis) =>
      product(context.alu(AluOp.MULADD_IEEE, negated(this.across[axis]), growth, part), scale),
    );
  }
}
