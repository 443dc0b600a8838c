/** The instruction has no encoding on the target. */
export class EncodingError extends Error {
  override readonly name = "EncodingError";
}
