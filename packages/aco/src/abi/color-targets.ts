/** The form in which each colour leaves a fragment shader. */
import { CompileError, list } from "@wavesmith/ir";
import type { PipelineState } from "@wavesmith/isa";
import { EXPORT_FORMS, type ExportForm } from "../generated/color-exports.ts";
import { writtenMask, type Outputs, type OutputVector } from "./interface.ts";

const MAX_TARGETS = 8;

export class ColorTarget {
  readonly location: number;
  readonly scalars: OutputVector;
  readonly form: ExportForm;

  constructor(location: number, scalars: OutputVector, form: ExportForm) {
    this.location = location;
    this.scalars = scalars;
    this.form = form;
  }
}

/** The targets that get anything, in order. A second blend source has the form of the first. */
export function colorTargets(
  { locations, hasSecondSource }: Outputs,
  { colorExports }: PipelineState,
): ColorTarget[] {
  if (locations.length > MAX_TARGETS)
    throw new CompileError(
      "limit",
      `colour ${locations.length - 1} is past the limit of ${MAX_TARGETS} targets`,
    );
  const targets = list<ColorTarget>();
  for (let location = 0; location < locations.length; location++) {
    const scalars = locations[location];
    if (!scalars) continue;
    const form = formNamed(colorExports?.[hasSecondSource ? 0 : location] ?? "rgba32");
    if (form.channels & writtenMask(scalars)) targets.push(new ColorTarget(location, scalars, form));
  }
  return targets;
}

function formNamed(name: string): ExportForm {
  const form = EXPORT_FORMS.get(name);
  if (form) return form;
  const names = [...EXPORT_FORMS.keys()].join(", ");
  throw new CompileError("invalid", `"${name}" is no colour export; use one of ${names}`);
}
