import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import type { Document, Node } from "yaml";
import type { Diagnostic, Place } from "./diagnostic.ts";

/** A parsed YAML file that remembers where each of its maps and lists was written. */
export class YamlFile {
  readonly name: string;
  readonly data: unknown = null;
  readonly syntaxErrors: Diagnostic[];
  private readonly lines = new LineCounter();
  private readonly document: Document;
  private readonly nodes = new Map<object, Node>();

  constructor(name: string, text: string) {
    this.name = name;
    this.document = parseDocument(text, { lineCounter: this.lines, prettyErrors: false });
    this.syntaxErrors = this.document.errors.map(({ pos, message }) => ({
      ...this.placeAt(pos[0]),
      message,
    }));
    if (this.syntaxErrors.length === 0) this.data = this.toData(this.document.contents);
  }

  holds(container: object): boolean {
    return this.nodes.has(container);
  }

  /** Where `container[key]` was written, or the container itself if it has no such key. */
  placeOf(container: object, key?: string | number): Place {
    const node = this.nodes.get(container);
    let child: unknown;
    if (isMap(node)) child = node.items.find((pair) => keyText(pair.key) === String(key))?.key;
    if (isSeq(node) && key !== undefined) child = node.items[Number(key)];
    return this.placeAt((isNode(child) ? child : node)?.range?.[0] ?? 0);
  }

  placeAt(offset: number): Place {
    const { line, col } = this.lines.linePos(offset);
    return { file: this.name, line: Math.max(line, 1), column: Math.max(col, 1) };
  }

  private toData(node: unknown): unknown {
    if (isScalar(node)) return node.value;
    if (isAlias(node)) {
      const message = "YAML aliases are not used in definitions; name a shared signature or family instead";
      this.syntaxErrors.push({ ...this.placeAt(node.range?.[0] ?? 0), message });
    }
    if (isSeq(node)) return this.remember(node.items.map(this.toData, this), node);
    if (!isMap(node)) return null;
    const entries = node.items.map((pair) => [keyText(pair.key), this.toData(pair.value)] as const);
    return this.remember(Object.fromEntries(entries), node);
  }

  private remember(container: object, node: Node): object {
    this.nodes.set(container, node);
    return container;
  }
}

function keyText(key: unknown): string {
  return String(isScalar(key) ? key.value : key);
}
