import { fromUint8Array } from "js-base64";

/** Text as deflated UTF-8, in the URL-safe form of base64. */
export async function packText(text: string): Promise<string> {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  return fromUint8Array(new Uint8Array(await new Response(deflated).arrayBuffer()), true);
}
