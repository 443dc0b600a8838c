/** MIMG instructions. */
import { Behaviour, ChannelSelect, ImageFeature, MemoryEffect, OFF, ResourceType } from "@wavesmith/isa";
import { f32ToBits, texelFormats } from "@wavesmith/numerics";
import { EmulatorError } from "../../core/error.ts";
import { queryLevel, sample, type Sampler } from "../../resources/sampler.ts";
import { decodeImage, decodeSampler } from "../driver/descriptors.ts";
import { requireDeclaredVgpr } from "../register-use.ts";
import type { WaveState } from "../state.ts";
import { unsupported, type Execute, type Site } from "../step.ts";
import { DescriptorOperand } from "./descriptor-operand.ts";
import { layOutAddress } from "./image-address.ts";
import { RequestReader, type ImageResource } from "./sample-request.ts";
import { selectComponent, TexelRegisters } from "./texels.ts";
import {
  forActiveLanes,
  isCompareSwap,
  Locator,
  untypedAccess,
  vectorTransfer,
  type LaneAction,
} from "./transfer.ts";

export function imageAccess(site: Site): Execute {
  const { instruction, info } = site;
  const memory = info.memory!;
  for (const modifier of ["lwe", "r128"] as const)
    if (instruction[modifier]) throw unsupported(site, modifier);
  if (memory.image & (ImageFeature.Raw | ImageFeature.Horizontal | ImageFeature.Samples))
    throw unsupported(site);
  const locator = new ImageLocator(site);
  const components = [0, 1, 2, 3].filter((component) => (instruction.dmask >> component) & 1);
  const [result] = instruction.definitions;
  const data = instruction.operands[3];

  if (memory.effect === MemoryEffect.Atomic) {
    const sized = { ...memory, bytes: (4 * components.length) / (isCompareSwap(memory) ? 2 : 1) };
    return untypedAccess(sized, locator, [vectorTransfer(sized, result, data)]);
  }
  const isStore = memory.effect === MemoryEffect.Store;
  const isGather = (memory.image & ImageFeature.Gather) !== 0;
  const registers = new TexelRegisters(site, isStore ? data : result, isGather ? [0, 1, 2, 3] : components);
  let action: LaneAction;
  if (info.behaviour === Behaviour.ImageSize) action = sizeLane(locator, registers);
  else if (info.behaviour === Behaviour.ImageLod) action = lodLane(site, locator, registers);
  else if (memory.effect === MemoryEffect.Sample)
    action = sampleLane(site, locator, registers, isGather ? components[0] : undefined);
  else if (memory.effect === MemoryEffect.Query) throw unsupported(site);
  else action = isStore ? storeLane(locator, registers) : loadLane(locator, registers);

  return (wave) => {
    if ((wave.exec(0) | wave.exec(1)) === 0) return;
    locator.begin(wave);
    forActiveLanes(wave, action);
    if (!isStore) registers.commit(wave);
  };
}

class ImageLocator extends Locator {
  resource!: ImageResource;
  sampler!: Sampler;
  private readonly resourceOperand: DescriptorOperand<ImageResource>;
  private readonly samplerOperand: DescriptorOperand<Sampler> | undefined;

  constructor(site: Site) {
    super();
    const { instruction, settings } = site;
    const { generation } = settings.chip;
    const [resource, sampler] = instruction.operands;
    this.resourceOperand = new DescriptorOperand(resource, 8, (words, wave) => {
      const image = decodeImage(generation, words, wave.memory);
      const address = layOutAddress(site, image.type);
      for (const code of address.registers) requireDeclaredVgpr(settings, code);
      return { ...image, address };
    });
    this.samplerOperand =
      sampler === OFF
        ? undefined
        : new DescriptorOperand(sampler, 4, (words) => {
            const decoded = decodeSampler(generation, words);
            return { ...decoded, unnormalized: decoded.unnormalized || instruction.unorm };
          });
  }

  /** Only now is the length of the address known, so this also checks that its loads were waited for. */
  begin(wave: WaveState): void {
    this.resource = this.resourceOperand.read(wave);
    if (this.samplerOperand) this.sampler = this.samplerOperand.read(wave);
    this.buffer = this.resource.view.image.buffer;
    for (const code of this.resource.address.registers) {
      wave.waits.check(code, false, undefined, wave.exec(0), wave.exec(1));
      wave.requireDefined(code, 1, "an image address");
    }
  }

  locate(wave: WaveState, lane: number, _offset: number, size: number): number {
    const { view, format, address } = this.resource;
    if (size !== format.bytes) {
      throw new EmulatorError(
        "bad-binding",
        `an atomic of ${size} bytes does not suit the format ${format.name}`,
      );
    }
    const [x, y, z = address.slice] = address.coordinates;
    const value = (part: typeof z): number => part?.integer(wave, lane) ?? 0;
    return view.texelOffset(value(x), value(y), value(z), value(address.level), value(address.sample));
  }
}

function loadLane(locator: ImageLocator, registers: TexelRegisters): LaneAction {
  const texel = new Uint32Array(4);
  return (wave, lane) => {
    const { resource } = locator;
    resource.view.read(locator.locate(wave, lane, 0, resource.format.bytes), texel);
    registers.stageTexel(wave, lane, resource, texel);
  };
}

function storeLane(locator: ImageLocator, registers: TexelRegisters): LaneAction {
  return (wave, lane) => {
    const at = locator.locate(wave, lane, 0, locator.resource.format.bytes);
    if (at >= 0) registers.store(wave, lane, locator.resource, locator.buffer, at);
  };
}

function stageWords(
  wave: WaveState,
  lane: number,
  registers: TexelRegisters,
  words: number[],
  format: string,
): void {
  for (const [position, component] of registers.components.entries()) {
    registers.stage(wave, lane, position, words[component], texelFormats().get(format)!);
  }
}

function sizeLane(locator: ImageLocator, registers: TexelRegisters): LaneAction {
  return (wave, lane) => {
    const { view, type, address } = locator.resource;
    const { width = 0, height = 0, slices = 0 } = view.levels[address.level!.integer(wave, lane)] ?? {};
    const sizes = [width, type === ResourceType.D1Array ? slices : height, slices, view.levels.length];
    stageWords(wave, lane, registers, sizes, "R32_UINT");
  };
}

function lodLane(site: Site, locator: ImageLocator, registers: TexelRegisters): LaneAction {
  const reader = new RequestReader(site);
  return (wave, lane) => {
    const { resource, sampler } = locator;
    const levels = queryLevel(resource.view, sampler, reader.read(resource, wave, lane, undefined));
    stageWords(wave, lane, registers, [...levels, 0, 0].map(f32ToBits), "R32_SFLOAT");
  };
}

function sampleLane(
  site: Site,
  locator: ImageLocator,
  registers: TexelRegisters,
  gathered: number | undefined,
): LaneAction {
  const reader = new RequestReader(site);
  const texel = new Uint32Array(4);
  return (wave, lane) => {
    const { resource, sampler } = locator;
    const channel = gathered === undefined ? undefined : resource.selects[gathered] - ChannelSelect.X;
    sample(resource.view, sampler, reader.read(resource, wave, lane, channel && Math.max(channel, 0)), texel);
    if (gathered === undefined) {
      // A comparison's result does not pass through the swizzle.
      if (resource.address.reference) texel.fill(texel[0]);
      registers.stageTexel(wave, lane, resource, texel);
      return;
    }
    if (channel! < 0) texel.fill(selectComponent(resource, texel, gathered));
    for (let position = 0; position < 4; position++)
      registers.stage(wave, lane, position, texel[position], resource.format);
  };
}
