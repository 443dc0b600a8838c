/** The rows of the classification table. defs/schemas documents each column; codegen fills them in. */
import { Mode } from "./generated/enums.ts";
import type { AtomicOp, Attribute, Family, Operation, Semantics } from "./generated/enums.ts";
import { copyList } from "./list.ts";

export type BaseType = "bool" | "int" | "uint" | "float";
export type ResourceClass = "ubo" | "ssbo" | "ssbo_size" | "image" | "texture";
export type InfoFlag =
  "system_value" | "quad" | "subgroup" | "query" | "gather" | "barrier" | "kill" | "demote" | "launch";

export interface AttributeInfo {
  readonly name: string;
  readonly kind: "number" | "boolean" | "enum" | "flags";
  /** The enum, which maps names to values and back. */
  readonly members: Readonly<Record<string, string | number>>;
}

/** What a source or a result must be. */
export class ValueInfo {
  readonly name: string = "";
  /** Only ALU ops say how they read bits. */
  readonly base: BaseType | undefined = undefined;
  /** Undefined where the width is open; an ALU op's open widths are all one. */
  readonly bits: number | undefined = undefined;
  readonly components: number | undefined = undefined;
  readonly optional: boolean = false;
  readonly isDeref: boolean = false;
  /** Whether the source has the shape of the result. */
  readonly likeResult: boolean = false;

  constructor(columns: Partial<ValueInfo>) {
    Object.assign(this, columns);
  }
}

export interface Synchronisation {
  readonly semantics: Semantics;
  readonly modes: Mode;
}

export interface CounterInfo {
  readonly atomicOp: AtomicOp;
  /** The data of an op that has no data source. */
  readonly data?: number;
  readonly returns: "old" | "new";
}

export class OpInfo {
  readonly name: string = "";
  readonly kind: "alu" | "structural" | "deref" | "intrinsic" = "intrinsic";
  readonly sources: readonly ValueInfo[] = [];
  readonly result: ValueInfo | undefined = undefined;
  readonly attributes: readonly Attribute[] = [];
  readonly names: "variable" | "type" | undefined = undefined;
  /** Pure ops may be merged and moved, pinned ones only removed, and the rest neither. */
  readonly effect: "pure" | "pinned" | "side-effects" = "pure";
  readonly convergent: boolean = false;
  readonly divergence: "any-source" | "all-sources" | "if-clustered" | "always" | "never" = "any-source";

  /** The shared widths of an ALU op; empty if all its types are fixed. */
  readonly widths: readonly number[] = [];
  readonly commutative: boolean = false;
  readonly associative: boolean = false;
  readonly identity: "0" | "1" | "lowest" | "highest" | undefined = undefined;
  readonly approximate: boolean = false;
  readonly conversion: boolean = false;

  readonly family: Family | undefined = undefined;
  readonly operation: Operation | undefined = undefined;
  readonly space: Mode = Mode.none;
  readonly spaceFromDeref: boolean = false;
  readonly reads: boolean = false;
  readonly writes: boolean = false;
  readonly resourceSource: number | undefined = undefined;
  readonly offsetSource: number | undefined = undefined;
  readonly dataSource: number | undefined = undefined;
  readonly coordinateSource: number | undefined = undefined;
  readonly sampleSource: number | undefined = undefined;
  readonly lodSource: number | undefined = undefined;
  readonly resourceClass: ResourceClass | undefined = undefined;
  readonly imageForm: "deref" | "index" | "bindless" | undefined = undefined;
  readonly derefsRead: readonly number[] = [];
  readonly derefsWritten: readonly number[] = [];
  readonly sync: Synchronisation | "from-attributes" | undefined = undefined;
  readonly info: readonly InfoFlag[] = [];
  readonly counter: CounterInfo | undefined = undefined;

  /** The first source whose width is open, from which an ALU op takes its shared width; or else the first. */
  readonly widthSource: number = 0;

  constructor(columns: Partial<OpInfo>) {
    Object.assign(this, columns);
    // Instructions copy it to make their own.
    this.attributes = copyList(this.attributes);
    this.widthSource = Math.max(
      this.sources.findIndex((source) => source.bits === undefined),
      0,
    );
  }
}
