/** Reads from buffers. */
import {
  DataFormat,
  EndianSwap,
  FETCH_OPS,
  FetchOp,
  FetchType,
  IndexMode,
  NumberFormat,
  type VertexFetch,
} from "@wavesmith/isa/r600";
import { hardwareFormats, type ChannelType, type TexelFormat } from "@wavesmith/numerics";
import { badProgram } from "../../core/error.ts";
import { readTexelOrZero } from "../../resources/image.ts";
import { unsupported } from "../faults.ts";
import { hasLane } from "../lanes.ts";
import type { Execute, Settings } from "../state.ts";
import { fetchEachLane, usesResult } from "./destination.ts";
import { readWord } from "./words.ts";

const INTEGER_TYPES: Record<NumberFormat, readonly [unsigned: ChannelType, signed: ChannelType]> = {
  [NumberFormat.Normalised]: ["UNORM", "SNORM"],
  [NumberFormat.Integer]: ["UINT", "SINT"],
  [NumberFormat.Scaled]: ["USCALED", "SSCALED"],
};

/** Fills the result rows. */
export function prepareVertexFetch(fetch: VertexFetch, { gprs }: Settings): Execute {
  const { op, resource, resourceIndexMode } = fetch;
  if (op !== FetchOp.VFETCH) throw unsupported(FETCH_OPS[op].name);
  if (!usesResult(fetch)) return () => {};
  if (fetch.type !== FetchType.NoOffset)
    throw badProgram("the fetch would add the draw's base vertex or instance to its index");
  if (fetch.endianSwap !== EndianSwap.None || fetch.structuredRead !== 0 || fetch.toLds)
    throw unsupported("a fetch that swaps bytes, is structured or goes to LDS");
  const ownFormat = fetch.useResourceFormat ? undefined : formatOf(fetch);
  const indices = gprs.row(fetch.source, fetch.sourceChannel);

  return (wave) => {
    const { rows, slots, workgroup } = wave;
    const source = slots.buffer(
      resource + wave.index(resourceIndexMode),
      resourceIndexMode !== IndexMode.None,
    );
    const { buffer, offset, range } = source.view;
    const format = ownFormat ?? source.format;
    const stride = fetch.noStride ? 0 : source.stride;
    const wordCount = format.channels.every(({ bits }) => bits === 32) ? format.channels.length : 0;
    const poison = rows.poison(indices);
    fetchEachLane(wave, poison, (lane, words) => {
      const start = hasLane(poison, lane) ? range : rows.u32[indices + lane] * stride + fetch.offset;
      const isConverted = wordCount === 0 && start + format.bytes <= range;
      readTexelOrZero(format, buffer, isConverted ? offset + start : -1, words);
      // Words are read one by one, so those before the end of the buffer arrive, and with every bit as it is.
      for (let word = 0; word < wordCount && start + 4 * word + 4 <= range; word++)
        words[word] = readWord(buffer, offset + start + 4 * word);
      for (let byte = 0; byte < format.bytes && start + byte < range; byte += source.format.bytes)
        workgroup.writes.checkRead(wave, lane, buffer.address + offset + start + byte);
    });
  };
}

function formatOf({ dataFormat, numberFormat, signed }: VertexFetch): TexelFormat {
  const name = DataFormat[dataFormat] ?? String(dataFormat);
  const widths = (name.match(/\d+/g) ?? []).reverse().join();
  const types = name.startsWith("Float")
    ? ["SFLOAT", "UFLOAT"]
    : [INTEGER_TYPES[numberFormat]?.[Number(signed)]];
  const found = hardwareFormats().find(
    ({ format: { channels } }) =>
      types.includes(channels[0].type) && channels.map(({ bits }) => bits).join() === widths,
  );
  if (!found) throw unsupported(`a fetch of ${name} as ${NumberFormat[numberFormat]}`);
  return found.format;
}
