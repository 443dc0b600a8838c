/**
 * The only way from this package to the R600 family's code. The command's bundle turns each import here into a
 * `require` within its function (see tools/bundle.ts), so that a GCN compile sets none of that code up.
 */
import * as isa from "@wavesmith/isa/r600";
import * as backEnd from "@wavesmith/r600";

export function r600Isa(): typeof isa {
  return isa;
}

export function r600BackEnd(): typeof backEnd {
  return backEnd;
}
