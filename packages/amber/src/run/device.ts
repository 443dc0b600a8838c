/** What a target offers, in Vulkan's terms. */
import { resolveR600Target, resolveTarget, type TargetChoice } from "@wavesmith/compiler";
import { Generation, type Chip } from "@wavesmith/isa";
import type { Chip as R600Chip } from "@wavesmith/isa/r600";
import { ScriptError } from "../error.ts";
import type { Pipeline, Script } from "../script.ts";

/** With neither kind of chip it is the IR interpreter, which offers what any chip does. */
export interface Device {
  readonly chip?: Chip;
  readonly r600?: R600Chip;
  readonly waveSize: 32 | 64;
}

const MOST_SAMPLES = 8;

/** Features and extensions that every chip has, from R600 on. */
const FROM_R600 = new Set([
  "depthClamp",
  "largePoints",
  "robustBufferAccess",
  "sampleRateShading",
  "shaderClipDistance",
  "shaderCullDistance",
  "shaderUniformBufferArrayDynamicIndexing",
  "VK_EXT_scalar_block_layout",
  "VK_EXT_shader_demote_to_helper_invocation",
  "VK_EXT_shader_stencil_export",
  "VK_KHR_get_physical_device_properties2",
  "VK_KHR_relaxed_block_layout",
  "VK_KHR_shader_draw_parameters",
  "VK_KHR_shader_non_semantic_info",
  "VK_KHR_shader_terminate_invocation",
  "VK_KHR_spirv_1_4",
  "VK_KHR_storage_buffer_storage_class",
  "VK_KHR_uniform_buffer_standard_layout",
]);

const FROM_EVERGREEN = new Set([
  ...FROM_R600,
  "fragmentStoresAndAtomics",
  "imageCubeArray",
  "shaderImageGatherExtended",
  "shaderSampledImageArrayDynamicIndexing",
  "shaderStorageBufferArrayDynamicIndexing",
  "shaderStorageImageArrayDynamicIndexing",
  "shaderStorageImageExtendedFormats",
  "shaderStorageImageReadWithoutFormat",
  "shaderStorageImageWriteWithoutFormat",
  "VK_KHR_shader_float_controls",
  "VK_KHR_workgroup_memory_explicit_layout",
  "VK_KHR_zero_initialize_workgroup_memory",
  "ZeroInitializeWorkgroupMemoryFeatures.shaderZeroInitializeWorkgroupMemory",
]);

const FROM_GFX6 = new Set([
  ...FROM_EVERGREEN,
  "vertexPipelineStoresAndAtomics",
  "shaderResourceMinLod",
  "shaderFloat64",
  "shaderInt16",
  "shaderInt64",
  "shaderStorageImageMultisample",
  "BufferDeviceAddressFeatures.bufferDeviceAddress",
  "Float16Int8Features.shaderInt8",
  "ShaderSubgroupExtendedTypesFeatures.shaderSubgroupExtendedTypes",
  "Storage8BitFeatures.storageBuffer8BitAccess",
  "Storage8BitFeatures.storagePushConstant8",
  "Storage8BitFeatures.uniformAndStorageBuffer8BitAccess",
  "Storage16BitFeatures.storageBuffer16BitAccess",
  "Storage16BitFeatures.storagePushConstant16",
  "Storage16BitFeatures.uniformAndStorageBuffer16BitAccess",
  "SubgroupSizeControl.computeFullSubgroups",
  "SubgroupSizeControl.subgroupSizeControl",
  "SubgroupSupportedOperations.arithmetic",
  "SubgroupSupportedOperations.ballot",
  "SubgroupSupportedOperations.basic",
  "SubgroupSupportedOperations.clustered",
  "SubgroupSupportedOperations.quad",
  "SubgroupSupportedOperations.shuffle",
  "SubgroupSupportedOperations.shuffleRelative",
  "SubgroupSupportedOperations.vote",
  "SubgroupSupportedStages.compute",
  "SubgroupSupportedStages.fragment",
  "SubgroupSupportedStages.vertex",
  "VulkanMemoryModelFeatures.vulkanMemoryModel",
  "VulkanMemoryModelFeatures.vulkanMemoryModelDeviceScope",
  "VK_AMD_shader_ballot",
  "VK_EXT_descriptor_indexing",
  "VK_EXT_shader_atomic_float",
  "VK_EXT_shader_atomic_float2",
  "VK_EXT_shader_image_atomic_int64",
  "VK_EXT_shader_subgroup_ballot",
  "VK_EXT_shader_subgroup_vote",
  "VK_EXT_subgroup_size_control",
  "VK_KHR_8bit_storage",
  "VK_KHR_16bit_storage",
  "VK_KHR_buffer_device_address",
  "VK_KHR_shader_atomic_int64",
  "VK_KHR_shader_float16_int8",
  "VK_KHR_shader_maximal_reconvergence",
  "VK_KHR_shader_subgroup_extended_types",
  "VK_KHR_shader_subgroup_uniform_control_flow",
  "VK_KHR_vulkan_memory_model",
]);

/** Those that came with a later generation. */
const FIRST_GENERATION = new Map([
  ["Float16Int8Features.shaderFloat16", Generation.gfx9],
  ["VK_EXT_fragment_shader_interlock", Generation.gfx9],
  ["VK_KHR_fragment_shader_barycentric", Generation.gfx10_3],
]);

export function deviceFor(choice: TargetChoice): Device {
  const { target, waveSize = 64 } = choice;
  if (target === "ir") return { waveSize };
  const r600 = resolveR600Target(choice);
  return r600 ? { r600, waveSize } : resolveTarget(choice);
}

/** Throws `unsupported` for the first thing that the script asks for and the device lacks. */
export function checkRequirements(script: Script, device: Device): void {
  for (const { line, kind, name } of script.requirements) {
    if (!offers(device, name)) lacks(device, line, `the ${kind} ${name}`);
  }
  for (const { line, shape } of script.buffers.values()) {
    if (shape.samples > MOST_SAMPLES) lacks(device, line, `images with ${shape.samples} samples`);
  }
}

export function waveSizeFor({ subgroupSize, line }: Pipeline, device: Device): 32 | 64 {
  const sizes = device.chip?.waveSizes.toSorted((left, right) => left - right) ?? ([32, 64] as const);
  if (subgroupSize === undefined) return device.waveSize;
  if (subgroupSize === "MIN") return sizes[0];
  if (subgroupSize === "MAX") return sizes[sizes.length - 1];
  return sizes.find((size) => size === subgroupSize) ?? lacks(device, line, `subgroups of ${subgroupSize}`);
}

function offers({ chip, r600 }: Device, name: string): boolean {
  if (r600) return (r600.features.compute ? FROM_EVERGREEN : FROM_R600).has(name);
  const first = FIRST_GENERATION.get(name);
  return first === undefined ? FROM_GFX6.has(name) : !chip || chip.generation >= first;
}

function lacks({ chip, r600 }: Device, line: number, what: string): never {
  throw new ScriptError("unsupported", line, `${(chip ?? r600)?.name ?? "the IR interpreter"} lacks ${what}`);
}
