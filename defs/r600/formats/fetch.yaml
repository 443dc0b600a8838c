# yaml-language-server: $schema=../../schemas/r600-formats.schema.json
# The 128 bits of a fetch. The last word is padding.

parts:
  fetch:
    words: 4
    fields:
      wholeQuad: 7
      source: 22:16
      sourceRelative: 23
      destination: 38:32
      destinationRelative: 39
      destinationSwizzle.0: 43:41
      destinationSwizzle.1: 46:44
      destinationSwizzle.2: 49:47
      destinationSwizzle.3: 52:50
  formatted:
    fields:
      sourceChannel: 25:24
      dataFormat: { bits: 59:54, values: DataFormat }
      numberFormat: { bits: 61:60, values: NumberFormat }
      signed: 62
      noZero: 63
      endianSwap: { bits: 81:80, values: EndianSwap }

formats:
  texture_fetch:
    doc: Samples, reads or queries a texture.
    record: TextureFetch
    parts: [fetch]
    frame: { opcode: 4:0 }
    fields:
      resource: 15:8
      sampler: 83:79
      resourceIndexMode: { bits: { evergreen+: 26:25 }, values: IndexMode }
      samplerIndexMode: { bits: { evergreen+: 28:27 }, values: IndexMode }
      fractionMode: { r600-r700: 5 }
      modifier: { evergreen+: 6:5 }
      alternateConstants: { r700+: 24 }
      lodBias: { bits: 59:53, signed: true }
      normalised: 63:60
      offsetX: { bits: 68:64, signed: true }
      offsetY: { bits: 73:69, signed: true }
      offsetZ: { bits: 78:74, signed: true }
      sourceSwizzle.0: 86:84
      sourceSwizzle.1: 89:87
      sourceSwizzle.2: 92:90
      sourceSwizzle.3: 95:93
  vertex_fetch:
    doc: Reads a buffer.
    record: VertexFetch
    parts: [fetch, formatted]
    frame: { opcode: 4:0 }
    fields:
      resource: 15:8
      resourceIndexMode: { bits: { evergreen+: 86:85 }, values: IndexMode }
      type: { bits: 6:5, values: FetchType }
      offset: 79:64
      useResourceFormat: 53
      noStride: 82
      megaFetch: { r600-evergreen: 83 }
      megaFetchCount: { r600-evergreen: 31:26 }
      alternateConstants: { r700+: 84 }
      secondChannel: { cayman: 27:26 }
      structuredRead: { cayman: 29:28 }
      toLds: { cayman: 30 }
      coalesced: { cayman: 31 }
  memory_read:
    doc: Reads what a `memory_write` wrote.
    on: r700+
    record: MemoryRead
    parts: [fetch, formatted]
    match: { 4:0: 2 }
    frame: { opcode: 10:8 }
    fields:
      base: 76:64
      arraySize: 95:84
      elementSize: 6:5
      burst: { bits: 29:26, bias: 1 }
      uncached: 11
      indexed: 12
  gds_access:
    doc: Reads or changes the memory that all workgroups share.
    on: evergreen+
    record: GdsAccess
    words: 4
    match: { 4:0: 2, 10:8: 4 }
    frame: { opcode: 46:41 }
    fields:
      source: 17:11
      sourceRelative: 18
      sourceSwizzle.0: 22:20
      sourceSwizzle.1: 25:23
      sourceSwizzle.2: 28:26
      destination: 38:32
      destinationRelative: 39
      secondSource: 54:48
      counterIndexMode: { bits: 57:56, values: IndexMode }
      counter: 61:58
      allocateConsume: 62
      broadcastFirst: 63
      destinationSwizzle.0: 66:64
      destinationSwizzle.1: 69:67
      destinationSwizzle.2: 72:70
      destinationSwizzle.3: 75:73
