/** The shape of the files in defs/ir/intrinsics, as their schema guarantees it. */
import type { Row } from "../load/expand.ts";

export interface EnumEntry {
  doc: string;
  flags?: boolean;
  members: string[];
}

export interface AttributeEntry {
  type: string;
  doc: string;
}

export interface SourceEntry {
  shape: string;
  role?: "resource" | "offset" | "data" | "coordinate" | "sample" | "lod";
  optional?: boolean;
}

export interface FamilyEntry {
  space: string;
  address: string[];
  resource?: string[];
  attributes?: string[];
  resourceClass?: string;
  imageForm?: string;
  suffix?: string;
}

export interface IntrinsicEntry {
  each?: Row[];
  doc: string;
  kind?: "structural" | "deref";
  families?: string[];
  operation?: string;
  names?: "variable" | "type";
  sources?: string[];
  attributes?: string[];
  result?: string;
  space?: string;
  resourceClass?: string;
  reads?: boolean;
  writes?: boolean;
  derefsRead?: string[];
  derefsWritten?: string[];
  effect?: "pure" | "pinned" | "side-effects";
  convergent?: boolean;
  divergence?: string;
  sync?: "from-attributes" | { semantics: string[]; modes: string[] };
  info?: string[];
  counter?: { atomicOp: string; data?: string; returns?: string };
}

export interface IntrinsicsFile {
  enums?: Record<string, EnumEntry>;
  attributes?: Record<string, AttributeEntry>;
  sources?: Record<string, SourceEntry>;
  families?: Record<string, FamilyEntry>;
  intrinsics?: Record<string, IntrinsicEntry>;
}
