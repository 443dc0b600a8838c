import { Builder, Op, walk, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";

export const R600_LOWER_PACK_2X16 = definePass({
  name: "r600-lower-pack-2x16",
  doc: "Replaces the packing and unpacking of a vector of two half floats with their split forms.",
  run: lowerPack,
});

function lowerPack(shader: Shader): boolean {
  if (!shader.mayContain(Op.pack_half_2x16) && !shader.mayContain(Op.unpack_half_2x16)) return false;
  const b = new Builder(shader);
  let changed = false;
  walk(shader.body, (instr) => {
    if (instr.op !== Op.pack_half_2x16 && instr.op !== Op.unpack_half_2x16) return;
    const [source] = instr.sources;
    b.moveBefore(instr);
    instr.replaceWith(
      instr.op === Op.pack_half_2x16
        ? b.packHalf2x16Split(b.extract(source, 0), b.extract(source, 1))
        : b.vec([b.unpackHalf2x16SplitX(source), b.unpackHalf2x16SplitY(source)]),
    );
    changed = true;
  });
  return changed;
}
