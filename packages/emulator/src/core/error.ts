/** Why a run stopped. Only `unsupported` says nothing against the program or its bindings. */
export type FaultKind =
  | "unsupported"
  | "limit"
  | "step-limit"
  | "deadlock"
  | "bad-binding"
  | "bad-program"
  | "unmapped-memory"
  | "missing-wait"
  | "hazard"
  | "undefined-value"
  | "undeclared-register"
  | "helper-write";

/** Where a run stopped, as far as it is known. */
export interface FaultPlace {
  /** The instruction, as text. */
  readonly instruction?: string;
  /** The instruction's byte offset in machine code. */
  readonly address?: number;
  readonly workgroup?: readonly number[];
  /** The wave's index in its workgroup. */
  readonly wave?: number;
  readonly lane?: number;
  readonly file?: string;
  readonly line?: number;
}

export class EmulatorError extends Error {
  readonly kind: FaultKind;
  /** The message without the place. */
  readonly reason: string;
  readonly place: FaultPlace;

  constructor(kind: FaultKind, reason: string, place: FaultPlace = {}) {
    super(describe(reason, place));
    this.name = "EmulatorError";
    this.kind = kind;
    this.reason = reason;
    this.place = place;
  }

  /** The same fault, with the parts of its place that it lacked. */
  at(place: FaultPlace): EmulatorError {
    return new EmulatorError(this.kind, this.reason, { ...place, ...this.place });
  }
}

export function badProgram(reason: string, lane?: number): EmulatorError {
  return new EmulatorError("bad-program", reason, lane === undefined ? {} : { lane });
}

function describe(reason: string, place: FaultPlace): string {
  const { instruction, address, workgroup, wave, lane, file, line } = place;
  const details: string[] = [];
  if (instruction !== undefined) details.push(`in \`${instruction}\``);
  if (address !== undefined) details.push(`at 0x${address.toString(16)}`);
  if (workgroup !== undefined) details.push(`workgroup ${workgroup.join(",")}`);
  if (wave !== undefined) details.push(`wave ${wave}`);
  if (lane !== undefined) details.push(`lane ${lane}`);
  const source = line ? `${file ?? "shader"}:${line}: ` : "";
  return details.length === 0 ? source + reason : `${source}${reason} (${details.join(", ")})`;
}
