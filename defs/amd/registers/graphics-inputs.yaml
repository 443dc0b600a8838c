# yaml-language-server: $schema=../../schemas/amd-registers.schema.json
# Words that vertex and fragment waves start with, or hand back to the hardware.

registers:
  NGG_GROUP_INFO:
    doc: The NGG system SGPR that AMD calls gs_tg_info, in s2.
    fields:
      vertices:   { bits: { gfx10-11: 20:12 }, doc: Vertices in the group. }
      primitives: { bits: { gfx10-11: 30:22 }, doc: Primitives in the group. }

  NGG_WAVE_INFO:
    doc: The NGG system SGPR that AMD calls merged_wave_info, in s3.
    fields:
      vertices:   { bits: { gfx10-11: 7:0 }, doc: Lanes of this wave that have a vertex. }
      primitives: { bits: { gfx10-11: 15:8 }, doc: Lanes that have a primitive. }
      waveIndex:  { bits: { gfx10-11: 27:24 }, doc: The wave's index in its group. }
      waves:      { bits: { gfx10-11: 31:28 }, doc: Waves in the group. }

  NGG_RING_OFFSET:
    doc: The NGG system SGPR that AMD calls gs_attr_offset, in s5.
    fields:
      offset: { bits: { gfx11: 14:0 }, doc: "Where the group's part of the attribute ring starts, in units of 512 bytes." }

  NGG_ALLOCATION:
    doc: What M0 holds for `MSG_GS_ALLOC_REQ`.
    fields:
      vertices:   { bits: { gfx10-11: 10:0 }, doc: Vertices that the group will export. }
      primitives: { bits: { gfx10-11: 22:12 }, doc: Primitives that it will export. }

  NGG_PRIMITIVE:
    doc: A primitive export. Vertices are numbered within the group.
    fields:
      first:  { bits: { gfx10-11: 8:0 }, doc: The first vertex. }
      second: { bits: { gfx10-11: 18:10 }, doc: The second. }
      third:  { bits: { gfx10-11: 28:20 }, doc: The third. }
      isNull: { bits: { gfx10-11: 31 }, doc: Nothing is drawn. }

  VERTEX_SHADING_RATE:
    doc: The second channel of the position export that holds the point size.
    fields:
      x: { bits: { gfx10.3: 3:2, gfx11: 5:4 }, doc: Log2 of the width of the primitive's fragments in pixels. }
      y: { bits: { gfx10.3: 5:4, gfx11: 3:2 }, doc: Log2 of their height. }

  PS_FIXED_POSITION:
    doc: The fragment input VGPR that `fixedPosition` enables.
    fields:
      x: { bits: { gfx6-11: 15:0 }, doc: The pixel's column. }
      y: { bits: { gfx6-11: 31:16 }, doc: Its row. }

  PS_PRIMITIVE_MASK:
    doc: A fragment wave's first system SGPR, which interpolation needs in M0.
    fields:
      parameters:       { bits: { gfx6-11: 15:0 }, doc: Where the wave's attributes start in LDS. }
      newPrimitives:    { bits: { gfx6-11: 30:16 }, doc: "One bit for each quad after the first, set if it starts another primitive." }
      centroidIsCenter: { bits: { gfx6-11: 31 }, doc: "Every pixel is wholly covered, and where both were asked for, only centres were computed." }

  PS_ANCILLARY:
    doc: The fragment input VGPR that `ancillary` enables.
    fields:
      rateX:  { bits: { gfx10.3-11: 3:2 }, doc: Log2 of the fragment's width in pixels. }
      rateY:  { bits: { gfx10.3-11: 5:4 }, doc: Log2 of its height. }
      sample: { bits: { gfx6-11: 11:8 }, doc: The sample's number. }
      layer:  { bits: { gfx6-11: 28:16 }, doc: The layer. }

  PS_COLLISION:
    doc: The fragment system SGPR that `collisionWord` enables. Wave ids wrap at 1024.
    fields:
      current:  { bits: { gfx9-10: 9:0 }, doc: This wave's id. }
      newest:   { bits: { gfx9-10: 25:16 }, doc: "The newest wave that it overlaps; on GFX9, one too few if the ids wrapped since." }
      packer:   { bits: { gfx9: 28, gfx10: 29:28 }, doc: The packer that numbers these waves. }
      overlaps: { bits: { gfx9-10: 31 }, doc: It overlaps an earlier wave. }

  HW_REG_POPS_PACKER:
    doc: Whose ordered waves this one watches. GFX9 has `HW_REG_MODE.packer` instead.
    fields:
      enable: { bits: { gfx10: 0 }, doc: It watches a packer. }
      packer: { bits: { gfx10: 2:1 }, doc: The packer. }
