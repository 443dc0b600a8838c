/** What a target offers, in Vulkan's terms. */
import { Generation, type Chip } from "@wavesmith/isa";
import { ScriptError } from "../error.ts";
import type { Pipeline, Script } from "../script.ts";

export interface Device {
  /** Undefined for the IR interpreter, which offers what any chip does. */
  readonly chip: Chip | undefined;
  readonly waveSize: 32 | 64;
}

const MOST_SAMPLES = 8;

/** Features and extensions that every generation has. */
const EVERYWHERE = new Set([
  "depthClamp",
  "fragmentStoresAndAtomics",
  "largePoints",
  "robustBufferAccess",
  "sampleRateShading",
  "vertexPipelineStoresAndAtomics",
  "shaderClipDistance",
  "shaderCullDistance",
  "shaderResourceMinLod",
  "imageCubeArray",
  "shaderFloat64",
  "shaderInt16",
  "shaderInt64",
  "shaderImageGatherExtended",
  "shaderSampledImageArrayDynamicIndexing",
  "shaderStorageBufferArrayDynamicIndexing",
  "shaderStorageImageArrayDynamicIndexing",
  "shaderUniformBufferArrayDynamicIndexing",
  "shaderStorageImageExtendedFormats",
  "shaderStorageImageMultisample",
  "shaderStorageImageReadWithoutFormat",
  "shaderStorageImageWriteWithoutFormat",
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
  "ZeroInitializeWorkgroupMemoryFeatures.shaderZeroInitializeWorkgroupMemory",
  "VK_AMD_shader_ballot",
  "VK_EXT_descriptor_indexing",
  "VK_EXT_scalar_block_layout",
  "VK_EXT_shader_atomic_float",
  "VK_EXT_shader_atomic_float2",
  "VK_EXT_shader_demote_to_helper_invocation",
  "VK_EXT_shader_image_atomic_int64",
  "VK_EXT_shader_stencil_export",
  "VK_EXT_shader_subgroup_ballot",
  "VK_EXT_shader_subgroup_vote",
  "VK_EXT_subgroup_size_control",
  "VK_KHR_8bit_storage",
  "VK_KHR_16bit_storage",
  "VK_KHR_buffer_device_address",
  "VK_KHR_get_physical_device_properties2",
  "VK_KHR_relaxed_block_layout",
  "VK_KHR_shader_atomic_int64",
  "VK_KHR_shader_draw_parameters",
  "VK_KHR_shader_float16_int8",
  "VK_KHR_shader_float_controls",
  "VK_KHR_shader_maximal_reconvergence",
  "VK_KHR_shader_non_semantic_info",
  "VK_KHR_shader_subgroup_extended_types",
  "VK_KHR_shader_subgroup_uniform_control_flow",
  "VK_KHR_shader_terminate_invocation",
  "VK_KHR_spirv_1_4",
  "VK_KHR_storage_buffer_storage_class",
  "VK_KHR_uniform_buffer_standard_layout",
  "VK_KHR_vulkan_memory_model",
  "VK_KHR_workgroup_memory_explicit_layout",
  "VK_KHR_zero_initialize_workgroup_memory",
]);

/** Those that came with a later generation. */
const FIRST_GENERATION = new Map([
  ["Float16Int8Features.shaderFloat16", Generation.gfx9],
  ["VK_EXT_fragment_shader_interlock", Generation.gfx9],
  ["VK_KHR_fragment_shader_barycentric", Generation.gfx10_3],
]);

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

function offers({ chip }: Device, name: string): boolean {
  const first = FIRST_GENERATION.get(name);
  return first === undefined ? EVERYWHERE.has(name) : !chip || chip.generation >= first;
}

function lacks({ chip }: Device, line: number, what: string): never {
  throw new ScriptError("unsupported", line, `${chip?.name ?? "the IR interpreter"} lacks ${what}`);
}
