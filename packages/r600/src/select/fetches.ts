/** Builds fetch nodes, and finds the slot that a handle names. */
import { Op, type Instr } from "@wavesmith/ir";
import {
  ChipClass,
  DataFormat,
  FetchOp,
  FetchType,
  IndexMode,
  NumberFormat,
  TextureFetch,
  VertexFetch,
} from "@wavesmith/isa/r600";
import type { Slots } from "../abi/bindings.ts";
import { Node, NodeKind } from "../machine/node.ts";
import { CHANNELS, EACH_CHANNEL, literal, register, UNUSED, ZERO, type Operand } from "../machine/operand.ts";
import { vector, type Context } from "./context.ts";

const WORD_FORMATS = [
  DataFormat.Int32,
  DataFormat.Int32_32,
  DataFormat.Int32_32_32,
  DataFormat.Int32_32_32_32,
];
const LARGEST_FETCH_OFFSET = 0xffff;

/** One descriptor: an element of a binding, which is known or is in `index`. */
export interface Descriptor {
  readonly slots: Slots;
  readonly element: number;
  readonly index: Operand | undefined;
}

export function descriptorOf(context: Context, handle: Instr | undefined, isSampler = false): Descriptor {
  if (handle?.op !== Op.resource_index) context.refuse("an access with no descriptor of a known binding");
  const { bindings } = context;
  const slots = isSampler ? bindings.samplerOf(handle.variable!) : bindings.of(handle.variable!);
  const [element] = handle.sources;
  if (element.isConstant) return { slots, element: Math.min(element.low, slots.count - 1), index: undefined };
  if (slots.count === 1) return { slots, element: 0, index: undefined };
  return { slots, element: 0, index: context.inRegister(context.operand(element)) };
}

/** Adds a fetch with `count` results. Its sources are whole vectors. */
export function addFetch(
  context: Context,
  instruction: TextureFetch | VertexFetch,
  count: number,
  sources: Operand[],
  index?: Operand,
): Node {
  const results = EACH_CHANNEL.slice(0, count).map(() => context.program.newValue());
  const node = context.add(new Node(NodeKind.Fetch, results, sources, context.position));
  node.instruction = instruction;
  if (index) {
    instruction.resourceIndexMode = IndexMode.Index0;
    node.addIndex(index);
  }
  return node;
}

export function resultsOf({ results }: Node): Operand[] {
  return results.map((value) => (value ? register(value) : UNUSED));
}

/** Reads up to four words from `bytes` into an element of a buffer whose stride is `1 << shift`. */
export function fetchWords(
  context: Context,
  resource: number,
  resourceIndex: Operand | undefined,
  element: { readonly index: Operand | undefined; readonly bytes: number },
  shift: number,
  count: number,
): Node {
  const fetch = bufferFetch(context, resource, 4 * count);
  fetch.dataFormat = WORD_FORMATS[count - 1];
  fetch.numberFormat = NumberFormat.Integer;
  const bytes = element.bytes >>> 0;
  const elements = bytes > LARGEST_FETCH_OFFSET ? bytes >>> shift : 0;
  fetch.offset = bytes - elements * 2 ** shift;
  const address = context.inRegister(context.sum(element.index ?? ZERO, literal(elements)));
  return addFetch(context, fetch, count, vector([address]), resourceIndex);
}

/** Reads an element in the format that its resource has. */
export function fetchTexel(
  context: Context,
  resource: number,
  index: Operand | undefined,
  element: Operand,
): Node {
  const fetch = bufferFetch(context, resource, 4 * CHANNELS);
  fetch.useResourceFormat = true;
  return addFetch(context, fetch, CHANNELS, vector([context.inRegister(element)]), index);
}

/** A texture fetch that needs no sampler. */
export function fetchUnsampled(
  context: Context,
  op: FetchOp,
  { slots, element, index }: Descriptor,
  sources: readonly Operand[],
): Node {
  const fetch = new TextureFetch(op, 0, 0);
  fetch.resource = slots.first + element;
  return addFetch(context, fetch, CHANNELS, vector(sources), index);
}

function bufferFetch({ chip }: Context, resource: number, bytes: number): VertexFetch {
  const fetch = new VertexFetch(FetchOp.VFETCH, 0, 0);
  fetch.resource = resource;
  fetch.type = FetchType.NoOffset;
  fetch.megaFetch = chip.class !== ChipClass.cayman;
  fetch.megaFetchCount = fetch.megaFetch ? bytes - 1 : 0;
  return fetch;
}
