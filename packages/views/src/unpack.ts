import { toUint8Array } from "js-base64";

/** Undoes `packText`. It rejects text that is damaged, or that would unpack to more than `maxBytes`. */
export async function unpackText(packed: string, maxBytes = Infinity): Promise<string> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > maxBytes) throw new RangeError(`it unpacks to more than ${maxBytes} bytes`);
      controller.enqueue(chunk);
    },
  });
  const deflated = new Blob([toUint8Array(packed).slice()]).stream();
  return new Response(deflated.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text();
}
