/** glslang garbles a file name that is not plain ASCII, so it is given stand-ins, which are put right afterwards. */

const HEADER_WORDS = 5;
const OP_STRING = 7;
/** glslang refuses a token of more than 1,024 characters. */
const LONGEST_NAME = 1000;

export class FileNames {
  private readonly files = new Map<string, string>();
  private readonly bias: number;

  /** `bias` is the source's `lineDirectiveBias`. */
  constructor(bias: number) {
    this.bias = bias;
  }

  /** Says that the next line is this one. */
  lineDirective(file: string, line: number): string {
    const escaped = file.replace(
      /[^ -~]|["%:\\]/g,
      (character) => `%${character.charCodeAt(0).toString(16)}`,
    );
    const standIn = escaped.slice(-LONGEST_NAME);
    this.files.set(standIn, file);
    return `#line ${line - this.bias} "${standIn}"`;
  }

  /** Notes another name by which glslang knows a file. */
  alias(standIn: string, file: string): void {
    this.files.set(standIn, file);
  }

  fileOf(standIn: string): string {
    return this.files.get(standIn) ?? standIn;
  }

  /** The module that glslang made, with the real names in its line information. */
  restoreIn(spirv: Uint8Array): Uint8Array {
    if ([...this.files].every(([standIn, file]) => standIn === file)) return spirv;
    const words = new Uint32Array(Uint8Array.from(spirv).buffer);
    const parts: Uint32Array[] = [];
    let copied = 0;
    for (let at = HEADER_WORDS, end; at < words.length; at = end) {
      end = at + (words[at] >>> 16);
      if ((words[at] & 0xffff) !== OP_STRING) continue;
      const [text] = new TextDecoder().decode(words.subarray(at + 2, end)).split("\0");
      if (this.fileOf(text) === text) continue;
      parts.push(words.subarray(copied, at), opString(words[at + 1], this.fileOf(text)));
      copied = end;
    }
    parts.push(words.subarray(copied));

    const result = new Uint32Array(parts.reduce((sum, part) => sum + part.length, 0));
    let at = 0;
    for (const part of parts) {
      result.set(part, at);
      at += part.length;
    }
    return new Uint8Array(result.buffer);
  }
}

function opString(id: number, text: string): Uint32Array {
  const bytes = new TextEncoder().encode(text);
  const words = new Uint32Array(2 + Math.ceil((bytes.length + 1) / 4));
  words.set([(words.length << 16) | OP_STRING, id]);
  new Uint8Array(words.buffer, 8).set(bytes);
  return words;
}
