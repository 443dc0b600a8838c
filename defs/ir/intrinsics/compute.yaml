# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# System values of compute and task shaders.

intrinsics:
  load_{name}:
    each:
      - { name: local_invocation_id, shape: b32x3, varies: always, doc: The invocation's place in its workgroup }
      - { name: local_invocation_index, shape: b32, varies: always, doc: "The local id as one number, x fastest" }
      - { name: global_invocation_id, shape: b32x3, varies: always, doc: The invocation's place in the dispatch }
      - { name: workgroup_id, shape: b32x3, varies: never, doc: The workgroup's place in the dispatch }
      - { name: num_workgroups, shape: b32x3, varies: never, doc: The size of the dispatch in workgroups }
      - { name: subgroup_id, shape: b32, varies: never, doc: The subgroup's place in its workgroup }
      - { name: num_subgroups, shape: b32, varies: never, doc: The number of subgroups in a workgroup }
      - { name: subgroup_size, shape: b32, varies: never, doc: The number of lanes in a subgroup }
      - { name: subgroup_invocation, shape: b32, varies: always, doc: The lane's place in its subgroup }
    doc: "{doc}."
    result: "{shape}"
    divergence: "{varies}"
    info: [system_value]
