/**
 * Takes every intrinsic of every memory family, and every atomic op in each form that it has, through each pass
 * that asks the tables about it. The cases come from the tables; what is expected of a family is stated here.
 */
import { expect, test } from "@jest/globals";
import {
  Access,
  ALL_ATOMIC_OPS,
  ALL_OPS,
  atomicInfo,
  Attribute,
  Family,
  isAtomic,
  Op,
  Operation,
  opInfo,
  parseShader,
  type OpInfo,
  type Shader,
} from "@wavesmith/ir";
import { canLowerMultiview, hasNonUniformAccess } from "@wavesmith/passes";
import { apply, applyAndRun, findAll } from "./support.ts";

const IMAGES = ["image_deref", "image", "bindless_image"];
const BUFFERS = ["deref", "ssbo", "global"];
const COUNTERS = ["counter", "counter_deref"];
const EXTERNAL = [...BUFFERS, ...IMAGES, ...COUNTERS];
const WITH_DESCRIPTORS = ["deref", "ubo", "ssbo", "tex", ...IMAGES];

interface Case {
  readonly name: string;
  readonly info: OpInfo;
  readonly family: string;
  readonly atomicOp: string | undefined;
  readonly reads: boolean;
  readonly writes: boolean;
}

const CASES = ALL_OPS.flatMap((op): Case[] => {
  const info = opInfo(op);
  if (info.family === undefined || info.family === Family.input || info.family === Family.output) return [];
  const operation = Operation[info.operation!];
  const isQuery = ["size", "samples", "levels", "query_lod"].includes(operation);
  const writes = /^(store|atomic|counter_(?!read))/.test(operation);
  const common = { info, family: Family[info.family], reads: !isQuery && operation !== "store", writes };
  if (!isAtomic(op)) return [{ ...common, name: info.name, atomicOp: undefined }];
  return ALL_ATOMIC_OPS.map(atomicInfo)
    .filter(({ swap }) => swap === (info.operation === Operation.atomic_swap))
    .map(({ name }) => ({ ...common, name: `${info.name} ${name}`, atomicOp: name }));
});

interface Setting {
  readonly stage?: string;
  /** The instruction that chooses the descriptor. */
  readonly which?: string;
  readonly flagged?: boolean;
  readonly before?: string;
  readonly after?: string;
}

/** A shader around one access, which is the only instruction with a source position. */
function shaderWith({ info, family, atomicOp }: Case, setting: Setting = {}) {
  const { stage = "compute", which = "iadd 1, 0", flagged = false, before = "", after = "" } = setting;
  const isTexture = family === "tex";
  const operands: Record<string, string> = {
    deref: family === "counter_deref" ? "%tally" : "%word",
    buffer: family === "ubo" ? "%block" : "%buffer",
    offset: "%offset",
    location: "%address",
    image_deref: "%picture",
    image_index: "%which",
    image_handle: "%handle",
    coordinate: "%texel",
    sample: "0",
    level: "0",
  };
  const sources = isTexture
    ? "texture: %albedo, sampler: %albedo, coord: %uv"
    : info.sources.map(({ name }) => operands[name] ?? "%data").join(", ");
  const attributes = [
    atomicOp && `atomic_op=${atomicOp}`,
    info.attributes.includes(Attribute.dim) && "dim=2d",
    info.attributes.includes(Attribute.data_type) && !isTexture && "data_type=uint",
    flagged && info.attributes.includes(Attribute.access) && "access=non_uniform",
    flagged && isTexture && "texture_non_uniform",
  ].filter((attribute) => attribute);
  const hasWorkgroup = stage === "compute" || stage === "task";
  return `shader ${stage} ${hasWorkgroup ? "workgroup=4" : ""} shared_size=16 task_payload_size=16 scratch_size=16
    var @buffers ssbo [4]{[stride 4]u32 at 0} binding=0
    var @blocks ubo [4]{[4 stride 4]u32 at 0} binding=1
    var @pictures image [4]image(2d) format=r32ui binding=2
    var @tally counter counter binding=3
    var @other ssbo {u32x2 at 0} binding=4
    var @results ssbo [64 stride 4]u32 access=restrict binding=5
    ${isTexture ? "var @albedos uniform [4]combined(2d) set=0 binding=6" : ""}
    %lane = load_subgroup_invocation
    %which = ${which}
    %offset = amul 1, 4
    %address = u2u64 ${family === "global" ? "%offset" : "0"}
    %short = u2u16 %lane
    %data = u2u32 %short
    %texel = vec 1, 2, undef, undef
    %uv = vec 0, 0
    %buffers = deref_var @buffers
    %one = deref_array %buffers, %which
    %words = deref_struct %one member=0
    %word = deref_array %words, ${family === "deref" ? "%offset" : "0"}
    %tally = deref_var @tally
    %pictures = deref_var @pictures
    %picture = deref_array %pictures, %which
    %buffer = resource_index @buffers, %which
    %block = resource_index @blocks, %which
    %handle = resource_index @pictures, %which
    ${isTexture ? "%albedo = resource_index @albedos, %which" : ""}
    %other = deref_var @other
    %pair = deref_struct %other member=0
    %x = deref_array %pair, 0
    %y = deref_array %pair, 1
    %results = deref_var @results
    %own = deref_array %results, %lane
    ${before}
    line "subject" 1 0
    ${info.result ? "%result = " : ""}${info.name} ${sources} ${attributes.join(" ")}
    line none
    ${info.result && info.result.bits !== 1 && !isTexture ? "store_deref %result, %own" : ""}
    ${after}`;
}

/** With no store of the result, which would be a write in its own right. */
function bareShaderWith(access: Case, setting?: Setting) {
  return shaderWith(access, setting).replace("store_deref %result, %own", "");
}

function subjectOf(shader: Shader) {
  return findAll(shader, ({ position, info }) => position !== undefined && info.family !== undefined)[0];
}

function check<Outcome>(actual: (access: Case) => Outcome, expected: (access: Case) => Outcome) {
  const table = (outcome: (access: Case) => Outcome) =>
    Object.fromEntries(CASES.map((access) => [access.name, outcome(access)]));
  expect(table(actual)).toEqual(table(expected));
}

function spelling(shader: Shader) {
  const subject = subjectOf(shader);
  const { name } = subject.info;
  return isAtomic(subject.op) ? `${name} ${atomicInfo(subject.get(Attribute.atomic_op)).name}` : name;
}

test("the cases hold all eight atomic families with every op, and both forms of every counter op", () => {
  const atomics = CASES.filter(({ atomicOp }) => atomicOp);
  expect(new Set(atomics.map(({ family }) => family))).toEqual(
    new Set([...BUFFERS, ...IMAGES, "shared", "task_payload"]),
  );
  expect(ALL_ATOMIC_OPS.length).toBeGreaterThanOrEqual(16);
  expect(atomics).toHaveLength(8 * ALL_ATOMIC_OPS.length);
  expect(CASES.filter(({ family }) => COUNTERS.includes(family))).toHaveLength(24);
});

test("gather-info notes writes that outlive the shader, and handles", () => {
  check(
    (access) => {
      const { shader } = apply("gather-info", bareShaderWith(access));
      return [shader.get(Attribute.writes_memory), shader.get(Attribute.uses_bindless)];
    },
    ({ family, writes }) => [writes && EXTERNAL.includes(family), ["bindless_image", "tex"].includes(family)],
  );
});

test("lower-amul keeps the full multiply for unbounded memory", () => {
  check(
    (access) =>
      findAll(applyAndRun("lower-amul", shaderWith(access)).shader, ({ op }) => op === Op.imul).length,
    ({ family }) => Number(BUFFERS.includes(family)),
  );
});

test("lower-cl-images gives each access through an image deref its indexed twin", () => {
  check(
    (access) => spelling(applyAndRun("lower-cl-images:lowerImageDerefs", shaderWith(access)).shader),
    ({ name }) => name.replace("image_deref", "image"),
  );
});

test.each([false, true])("lower-helper-writes guards external writes (stores too: %s)", (stores) => {
  check(
    (access) => {
      const text = bareShaderWith(access, { stage: "fragment" });
      const { shader } = applyAndRun(`lower-helper-writes:lowerPlainStores=${stores}`, text, {
        helperWrites: true,
      });
      return subjectOf(shader).block !== shader.body;
    },
    ({ family, reads, writes }) => writes && (reads || stores) && EXTERNAL.includes(family),
  );
});

test("lower-mediump folds image coordinates and store data, but never an atomic's data", () => {
  check(
    (access) => {
      const subject = subjectOf(applyAndRun("lower-mediump:textureSources=none", shaderWith(access)).shader);
      return subject.info.sources.map(({ name }) => name).filter((name) => subject.source(name)?.bits === 16);
    },
    ({ family, info, reads, writes }) => {
      const folded = IMAGES.includes(family) && (reads || writes) ? ["coordinate", "data", "level"] : [];
      return info.sources.map(({ name }) => name).filter((name) => folded.includes(name));
    },
  );
});

test("lower-mediump leaves the variable of any atomic wide", () => {
  for (const { info, atomicOp } of CASES.filter((access) => access.family === "deref" && access.atomicOp)) {
    const { changed } = apply(
      "lower-mediump",
      `shader compute
      var @count shared u32 mediump
      %count = deref_var @count
      %old = ${info.name} %count${", 1".repeat(info.sources.length - 1)} atomic_op=${atomicOp}`,
    );
    expect([atomicOp, changed]).toEqual([atomicOp, false]);
  }
});

test.each(["make_visible", "make_available"])(
  "lower-memory-model turns %s into coherent accesses",
  (semantics) => {
    const barrier = `barrier memory_scope=device semantics=${semantics} modes=ssbo|global|image`;
    check(
      (access) => {
        const { shader } = apply(
          "lower-memory-model",
          shaderWith(access, { before: barrier, after: barrier }),
        );
        return subjectOf(shader).get(Attribute.access) === Access.coherent;
      },
      ({ family, reads, writes }) =>
        [...BUFFERS, ...IMAGES].includes(family) && (semantics === "make_visible" ? reads : writes),
    );
  },
);

test("multiview is refused for any write but to scratch memory", () => {
  const after = "store_output 1.0, 0 built_in=position";
  check(
    (access) => canLowerMultiview(parseShader(bareShaderWith(access, { stage: "vertex", after }))),
    ({ family, writes }) => !writes || family === "scratch",
  );
});

test("lower-non-uniform-access loops over each flagged descriptor, and leaves no flag", () => {
  check(
    (access) => {
      const text = shaderWith(access, { which: "iand %lane, 1", flagged: true });
      const { shader } = applyAndRun("lower-non-uniform-access", text);
      return [subjectOf(shader).block!.innermostLoop() !== undefined, hasNonUniformAccess(shader)];
    },
    ({ family }) => [WITH_DESCRIPTORS.includes(family), false],
  );
});

test.each([
  ["iadd 1, 0", false],
  ["iand %lane, 1", true],
])("opt-non-uniform-access with the index %s keeps the flag: %s", (which, keeps) => {
  check(
    (access) =>
      hasNonUniformAccess(
        apply("opt-non-uniform-access", shaderWith(access, { which, flagged: true })).shader,
      ),
    ({ family }) => keeps && WITH_DESCRIPTORS.includes(family),
  );
});

test("lower-task-shader moves a payload with any atomic to shared memory, keeping the op", () => {
  const setting = {
    stage: "task",
    before: "%zeros = vec 0, 0, 0, 0\nstore_task_payload %zeros, 0",
    after: "%counts = vec 1, 1, 1\nlaunch_mesh_workgroups %counts payload_size=16",
  };
  check(
    (access) =>
      spelling(
        applyAndRun("lower-task-shader:payloadToSharedForAtomics", shaderWith(access, setting)).shader,
      ),
    ({ name, atomicOp }) => (atomicOp ? name.replace("task_payload", "shared") : name),
  );
});

test("opt-access lets no load reorder past a write to a buffer or an image, and changes no atomic", () => {
  check(
    (access) => {
      const { shader } = apply("opt-access", bareShaderWith(access, { before: "%first = load_deref %x" }));
      const [load] = findAll(shader, ({ op }) => op === Op.load_deref);
      const atomicFlags = access.atomicOp ? subjectOf(shader).get(Attribute.access) : Access.none;
      return [(load.get(Attribute.access) & Access.can_reorder) !== 0, atomicFlags];
    },
    ({ family, writes }) => [!(writes && [...BUFFERS, ...IMAGES].includes(family)), Access.none],
  );
});

test("opt-combine-stores merges across all but an access that may alias", () => {
  const setting = { before: "store_deref 71, %x", after: "store_deref 72, %y" };
  check(
    (access) => applyAndRun("opt-combine-stores", shaderWith(access, setting)).changed,
    ({ family }) => !BUFFERS.includes(family),
  );
});

test("opt-copy-prop-vars forwards across all but a write that may alias", () => {
  const setting = { before: "store_deref 71, %x", after: "%again = load_deref %x\nstore_deref %again, %y" };
  check(
    (access) => applyAndRun("opt-copy-prop-vars", shaderWith(access, setting)).changed,
    ({ family, writes }) => !(writes && BUFFERS.includes(family)),
  );
});
