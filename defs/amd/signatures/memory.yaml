# yaml-language-server: $schema=../../schemas/amd-signatures.schema.json
# Memory signatures. Their operands are untyped data; `dwords: access` is the size of the opcode's memory access.

scalar_load:
  definitions: { result: { field: sdst, kind: sgpr, dwords: access } }
  operands:
    base: { field: saddr, kind: sgpr, dwords: 2 }
    soffset: { field: soffset, kind: sgpr, dwords: 1, optional: true }
  syntax: [result, base, scalar_offset]
scalar_store:
  operands:
    base: { field: saddr, kind: sgpr, dwords: 2 }
    soffset: { field: soffset, kind: sgpr, dwords: 1, optional: true }
    data: { field: sdst, kind: sgpr, dwords: access }
  syntax: [data, base, scalar_offset]
scalar_atomic:
  definitions: { result: { field: sdst, kind: sgpr, dwords: access, optional: true } }
  operands:
    base: { field: saddr, kind: sgpr, dwords: 2 }
    soffset: { field: soffset, kind: sgpr, dwords: 1, optional: true }
    data: { field: sdst, kind: sgpr, dwords: atomic_data, tied: true }
  syntax: [data, base, scalar_offset]
scalar_probe:
  immediateField: sdst
  operands:
    base: { field: saddr, kind: sgpr, dwords: 2 }
    soffset: { field: soffset, kind: sgpr, dwords: 1, optional: true }
  syntax: [number, base, scalar_offset]
scalar_prefetch:
  immediateField: sdst
  operands:
    base: { field: saddr, kind: sgpr, dwords: 2 }
    soffset: { field: soffset, kind: sgpr, dwords: 1, optional: true }
  syntax: [base, byte_offset, soffset, number]

scalar_buffer_load:
  definitions: { result: { field: sdst, kind: sgpr, dwords: access } }
  operands:
    base: { field: saddr, kind: sgpr, dwords: 4 }
    soffset: { field: soffset, kind: sgpr, dwords: 1, optional: true }
  syntax: [result, base, scalar_offset]
scalar_buffer_store:
  operands:
    base: { field: saddr, kind: sgpr, dwords: 4 }
    soffset: { field: soffset, kind: sgpr, dwords: 1, optional: true }
    data: { field: sdst, kind: sgpr, dwords: access }
  syntax: [data, base, scalar_offset]
scalar_buffer_atomic:
  definitions: { result: { field: sdst, kind: sgpr, dwords: access, optional: true } }
  operands:
    base: { field: saddr, kind: sgpr, dwords: 4 }
    soffset: { field: soffset, kind: sgpr, dwords: 1, optional: true }
    data: { field: sdst, kind: sgpr, dwords: atomic_data, tied: true }
  syntax: [data, base, scalar_offset]
scalar_buffer_probe:
  immediateField: sdst
  operands:
    base: { field: saddr, kind: sgpr, dwords: 4 }
    soffset: { field: soffset, kind: sgpr, dwords: 1, optional: true }
  syntax: [number, base, scalar_offset]
scalar_buffer_prefetch:
  immediateField: sdst
  operands:
    base: { field: saddr, kind: sgpr, dwords: 4 }
    soffset: { field: soffset, kind: sgpr, dwords: 1, optional: true }
  syntax: [base, byte_offset, soffset, number]
scalar_relative_prefetch:
  immediateField: sdst
  operands: { soffset: { field: soffset, kind: sgpr, dwords: 1, optional: true } }
  syntax: [byte_offset, soffset, number]
scalar_address:
  operands:
    base: { field: saddr, kind: sgpr, dwords: 2 }
    soffset: { field: soffset, kind: sgpr, dwords: 1, optional: true }
  syntax: [base, scalar_offset]

lds_load:
  definitions: { result: { field: vdst, kind: vgpr, dwords: access } }
  operands: { address: { field: vaddr, kind: vgpr, dwords: 1 } }
lds_load_pair:
  variant: pair
  definitions: { result: { field: vdst, kind: vgpr, dwords: pair } }
  operands: { address: { field: vaddr, kind: vgpr, dwords: 1 } }
lds_store:
  operands:
    address: { field: vaddr, kind: vgpr, dwords: 1 }
    data: { field: vdata, kind: vgpr, dwords: access }
lds_store_pair:
  variant: pair
  operands:
    address: { field: vaddr, kind: vgpr, dwords: 1 }
    data: { field: vdata, kind: vgpr, dwords: access }
    data2: { field: vdata1, kind: vgpr, dwords: access }
lds_exchange:
  definitions: { result: { field: vdst, kind: vgpr, dwords: access } }
  operands:
    address: { field: vaddr, kind: vgpr, dwords: 1 }
    data: { field: vdata, kind: vgpr, dwords: access }
lds_exchange_pair:
  variant: pair
  definitions: { result: { field: vdst, kind: vgpr, dwords: pair } }
  operands:
    address: { field: vaddr, kind: vgpr, dwords: 1 }
    data: { field: vdata, kind: vgpr, dwords: access }
    data2: { field: vdata1, kind: vgpr, dwords: access }
lds_store_two:
  operands:
    address: { field: vaddr, kind: vgpr, dwords: 1 }
    data: { field: vdata, kind: vgpr, dwords: access }
    data2: { field: vdata1, kind: vgpr, dwords: access }
lds_exchange_two:
  definitions: { result: { field: vdst, kind: vgpr, dwords: access } }
  operands:
    address: { field: vaddr, kind: vgpr, dwords: 1 }
    data: { field: vdata, kind: vgpr, dwords: access }
    data2: { field: vdata1, kind: vgpr, dwords: access }
# From GFX11, a compare-swap encodes the replacement before the comparand.
lds_store_two_reversed:
  operands:
    address: { field: vaddr, kind: vgpr, dwords: 1 }
    data: { field: vdata1, kind: vgpr, dwords: access }
    data2: { field: vdata, kind: vgpr, dwords: access }
  syntax: [address, data2, data]
lds_exchange_two_reversed:
  definitions: { result: { field: vdst, kind: vgpr, dwords: access } }
  operands:
    address: { field: vaddr, kind: vgpr, dwords: 1 }
    data: { field: vdata1, kind: vgpr, dwords: access }
    data2: { field: vdata, kind: vgpr, dwords: access }
  syntax: [result, address, data2, data]
lds_address:
  operands: { address: { field: vaddr, kind: vgpr, dwords: 1 } }
lds_result:
  definitions: { result: { field: vdst, kind: vgpr, dwords: access } }
lds_data:
  operands: { data: { field: vdata, kind: vgpr, dwords: access } }
lds_swizzle:
  definitions: { result: { field: vdst, kind: vgpr, dwords: 1 } }
  operands: { data: { field: vaddr, kind: vgpr, dwords: 1 } }
lds_permute:
  definitions: { result: { field: vdst, kind: vgpr, dwords: 1 } }
  operands:
    address: { field: vaddr, kind: vgpr, dwords: 1 }
    data: { field: vdata, kind: vgpr, dwords: 1 }
lds_counter:
  definitions: { result: { field: vdst, kind: vgpr, dwords: 1 } }
lds_register:
  definitions: { result: { field: vdst, kind: vgpr, dwords: 2 } }
  operands: { data: { field: vdata, kind: vgpr, dwords: 1 } }
lds_stack:
  definitions: { result: { field: vdst, kind: vgpr } }
  operands:
    address: { field: vaddr, kind: vgpr, dwords: 1 }
    last: { field: vdata, kind: vgpr, dwords: 1 }
    nodes: { field: vdata1, kind: vgpr }

buffer_load:
  definitions: { result: { field: vdata, kind: vgpr, dwords: access, size: buffer_data, optional: true } }
  operands:
    resource: { field: resource, kind: sgpr, dwords: 4 }
    address: { field: vaddr, kind: vgpr, size: buffer_address, optional: true }
    soffset: { field: soffset, kind: scalar, dwords: 1 }
  syntax: [result, address, resource, soffset]
buffer_store:
  operands:
    resource: { field: resource, kind: sgpr, dwords: 4 }
    address: { field: vaddr, kind: vgpr, size: buffer_address, optional: true }
    soffset: { field: soffset, kind: scalar, dwords: 1 }
    data: { field: vdata, kind: vgpr, dwords: access, size: buffer_data }
  syntax: [data, address, resource, soffset]
buffer_atomic:
  definitions: { result: { field: vdata, kind: vgpr, dwords: access, optional: true } }
  operands:
    resource: { field: resource, kind: sgpr, dwords: 4 }
    address: { field: vaddr, kind: vgpr, size: buffer_address, optional: true }
    soffset: { field: soffset, kind: scalar, dwords: 1 }
    data: { field: vdata, kind: vgpr, dwords: atomic_data, tied: true }
  syntax: [data, address, resource, soffset]
buffer_from_lds:
  operands:
    resource: { field: resource, kind: sgpr, dwords: 4 }
    soffset: { field: soffset, kind: scalar, dwords: 1 }

# Flat instructions share these, with the base always off.
global_load:
  definitions: { result: { field: vdst, kind: vgpr, dwords: access, optional: true } }
  operands:
    address: { field: vaddr, kind: vgpr, size: global_address }
    base: { field: saddr, kind: sgpr, dwords: 2, optional: true }
global_store:
  operands:
    address: { field: vaddr, kind: vgpr, size: global_address }
    base: { field: saddr, kind: sgpr, dwords: 2, optional: true }
    data: { field: vdata, kind: vgpr, dwords: access }
  syntax: [address, data, base]
global_atomic:
  definitions: { result: { field: vdst, kind: vgpr, dwords: access, optional: true } }
  operands:
    address: { field: vaddr, kind: vgpr, size: global_address }
    base: { field: saddr, kind: sgpr, dwords: 2, optional: true }
    data: { field: vdata, kind: vgpr, dwords: atomic_data }
  syntax: [result, address, data, base]
global_load_by_lane:
  definitions: { result: { field: vdst, kind: vgpr, dwords: access, optional: true } }
  operands: { base: { field: saddr, kind: sgpr, dwords: 2, optional: true } }
global_store_by_lane:
  operands:
    base: { field: saddr, kind: sgpr, dwords: 2, optional: true }
    data: { field: vdata, kind: vgpr, dwords: access }
  syntax: [data, base]
global_load_transposed:
  definitions: { result: { field: vdst, kind: vgpr, size: matrix } }
  operands:
    address: { field: vaddr, kind: vgpr, size: global_address }
    base: { field: saddr, kind: sgpr, dwords: 2, optional: true }
global_cache: { variant: cache }

scratch_load:
  definitions: { result: { field: vdst, kind: vgpr, dwords: access, optional: true } }
  operands:
    address: { field: vaddr, kind: vgpr, dwords: 1, optional: true }
    base: { field: saddr, kind: sgpr, dwords: 1, optional: true }
scratch_store:
  operands:
    address: { field: vaddr, kind: vgpr, dwords: 1, optional: true }
    base: { field: saddr, kind: sgpr, dwords: 1, optional: true }
    data: { field: vdata, kind: vgpr, dwords: access }
  syntax: [address, data, base]

image_load:
  definitions: { result: { field: vdata, kind: vgpr, size: image_data } }
  operands:
    resource: { field: resource, kind: sgpr, dwords: 8 }
    sampler: { kind: sgpr, dwords: 4, optional: true }
    address: { field: vaddr, kind: vgpr, size: image_address }
  syntax: [result, address, resource]
image_load_samples:
  variant: sampler
  definitions: { result: { field: vdata, kind: vgpr, size: image_data } }
  operands:
    resource: { field: resource, kind: sgpr, dwords: 8 }
    sampler: { kind: sgpr, dwords: 4, optional: true }
    address: { field: vaddr, kind: vgpr, size: image_address }
  syntax: [result, address, resource]
image_store:
  operands:
    resource: { field: resource, kind: sgpr, dwords: 8 }
    sampler: { kind: sgpr, dwords: 4, optional: true }
    address: { field: vaddr, kind: vgpr, size: image_address }
    data: { field: vdata, kind: vgpr, size: image_data }
  syntax: [data, address, resource]
image_atomic:
  definitions: { result: { field: vdata, kind: vgpr, size: image_data, optional: true } }
  operands:
    resource: { field: resource, kind: sgpr, dwords: 8 }
    sampler: { kind: sgpr, dwords: 4, optional: true }
    address: { field: vaddr, kind: vgpr, size: image_address }
    data: { field: vdata, kind: vgpr, size: image_data, tied: true }
  syntax: [data, address, resource]
image_sample:
  variant: sampler
  definitions: { result: { field: vdata, kind: vgpr, size: image_data } }
  operands:
    resource: { field: resource, kind: sgpr, dwords: 8 }
    sampler: { field: sampler, kind: sgpr, dwords: 4 }
    address: { field: vaddr, kind: vgpr, size: image_address }
  syntax: [result, address, resource, sampler]
image_intersect:
  definitions: { result: { field: vdata, kind: vgpr } }
  operands:
    resource: { field: resource, kind: sgpr, dwords: 4 }
    sampler: { kind: sgpr, dwords: 4, optional: true }
    address: { field: vaddr, kind: vgpr, size: image_address }
  syntax: [result, address, resource]
