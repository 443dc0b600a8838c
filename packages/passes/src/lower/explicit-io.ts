/**
 * Replaces accesses through derefs with explicit ones: byte offsets for memory, and handles for buffers, images
 * and samplers. Shared, scratch, payload and push-constant variables give way to the shader's size attributes.
 */
import {
  Attribute,
  Builder,
  CompileError,
  Family,
  memberOffset,
  Mode,
  Op,
  Operation,
  OpSet,
  strideOf,
  twinOf,
  walkOps,
  writeMaskOf,
  type ArrayType,
  type Instr,
  type Shader,
  type ValueInfo,
  type Variable,
} from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import {
  attributesAt,
  BYTE_MODES,
  explicitTwin,
  loadColumnWithMatrix,
  loadFrom,
  storeTo,
} from "./explicit-io/access.ts";
import { expandCopies, expandMemcpy } from "./explicit-io/copies.ts";
import { handleOf, placeOfCast, placeOfStep, placeOfVariable, type Place } from "./explicit-io/place.ts";
import {
  LAID_OUT_MODES,
  layOutVariables,
  zeroSharedVariables,
  type Offsets,
} from "./explicit-io/variables.ts";

export interface ExplicitIoOptions {
  /** The spaces to lower; by default, all but inputs and outputs, which have no explicit form. */
  readonly modes?: Mode;
}

const EXPLICIT_MODES = BYTE_MODES | Mode.image | Mode.uniform | Mode.counter;

const ROOTS = OpSet.of(Op.deref_var);
const DEREFS_AND_USERS = OpSet.where(
  ({ kind, family, sources }) =>
    kind === "deref" ||
    family === Family.tex ||
    (kind === "intrinsic" && sources.some(({ isDeref }) => isDeref)),
);

export function lowerExplicitIo(shader: Shader, options: ExplicitIoOptions = {}): boolean {
  const modes = (options.modes ?? EXPLICIT_MODES) & EXPLICIT_MODES;
  expandCopies(shader, modes);

  if (!shader.mayContain(Op.deref_cast) && !shader.variables.some(({ mode }) => mode & modes)) return false;

  const laidOut = (variable: Variable): boolean => (variable.mode & modes & LAID_OUT_MODES) !== 0;
  if (!shader.variables.some(laidOut)) return new DerefLowering(shader, modes, undefined).run();
  const variableCount = shader.variables.length;
  const offsets = layOutVariables(shader, occupyingVariables(shader, shader.variables.filter(laidOut)));
  shader.variables = shader.variables.filter((variable) => !laidOut(variable));

  const changed = new DerefLowering(shader, modes, offsets).run();
  zeroSharedVariables(shader, offsets);
  return changed || shader.variables.length !== variableCount;
}

export const LOWER_EXPLICIT_IO = definePass<ExplicitIoOptions>({
  name: "lower-explicit-io",
  doc: "Replaces derefs with byte offsets and descriptor handles, and lays out shared and scratch memory.",
  options: { modes: { kind: "flags", members: Mode, default: EXPLICIT_MODES, doc: "The spaces to lower." } },
  run: lowerExplicitIo,
});

/**
 * Those variables that need room: the ones in use; a payload, which the next stage may read in any case;
 * and a block that gives its zeros to those that it overlays.
 */
function occupyingVariables(shader: Shader, variables: Variable[]): Variable[] {
  const used = new Set<Variable>();
  walkOps(shader.body, ROOTS, ({ variable, useCount }) => {
    if (useCount > 0) used.add(variable!);
  });
  return variables.filter(
    (variable) =>
      used.has(variable) ||
      variable.mode === Mode.task_payload ||
      (variable.get(Attribute.aliased) && variable.get(Attribute.zero_initialised)),
  );
}

class DerefLowering {
  private readonly b: Builder;
  private readonly modes: Mode;
  private readonly offsets: Offsets | undefined;
  /** Every deref in the chosen spaces, in program order. */
  private readonly derefs: Instr[] = [];
  /** By the deref's id. */
  private readonly places: (Place | undefined)[];

  constructor(shader: Shader, modes: Mode, offsets: Offsets | undefined) {
    this.b = new Builder(shader, { numbering: true, expected: 0 });
    this.modes = modes;
    this.offsets = offsets;
    this.places = new Array<Place | undefined>(shader.idBound);
  }

  run(): boolean {
    walkOps(this.b.shader.body, DEREFS_AND_USERS, (instr) => {
      const { kind, family } = instr.info;
      if (kind === "deref") this.locate(instr);
      else if (family === Family.tex) this.lowerTexture(instr);
      else this.lowerAccess(instr);
    });
    for (let i = this.derefs.length - 1; i >= 0; i--) this.derefs[i].remove();
    return this.derefs.length > 0;
  }

  /** Works out a deref's address where the deref stands, so that all its users share the arithmetic. */
  private locate(deref: Instr): void {
    const place = this.placeOf(deref);
    if (!place) return;
    this.places[deref.id] = place;
    this.derefs.push(deref);
  }

  private placeOf(deref: Instr): Place | undefined {
    const { variable } = deref;
    if (variable) {
      if (!(variable.mode & this.modes)) return undefined;
      return placeOfVariable(variable, this.offsets?.get(variable) ?? variable.get(Attribute.base));
    }
    if (deref.op === Op.deref_cast)
      return deref.get(Attribute.mode) & this.modes ? placeOfCast(deref) : undefined;
    const parent = this.places[deref.sources[0].id];
    return parent && placeOfStep(this.b.moveBefore(deref), parent, deref);
  }

  private lowerTexture(instr: Instr): void {
    const { sources } = instr;
    for (let i = 0; i < sources.length; i++) {
      const place = sources[i].info.kind === "deref" ? this.places[sources[i].id] : undefined;
      if (place) instr.setSource(i, handleOf(this.b.moveBefore(instr), place));
    }
  }

  private lowerAccess(instr: Instr): void {
    const b = this.b.moveBefore(instr);
    if (instr.op === Op.memcpy_deref) return this.lowerMemcpy(instr);
    const { family, operation, sources, dataSource } = instr.info;
    const place = this.places[instr.sources[firstDeref(sources)].id];
    if (!place) return;

    if (family === Family.image_deref) instr.replaceWith(bindlessTwin(b, place, instr));
    else if (instr.op === Op.deref_array_length) instr.replaceWith(arrayLength(b, place, instr));
    else if (operation === Operation.load) this.lowerLoad(instr, place);
    else if (operation === Operation.store) {
      storeTo(b, place, instr, instr.sources[dataSource!], writeMaskOf(instr));
      instr.remove();
    } else instr.replaceWith(explicitTwin(b, place, instr));
  }

  private lowerLoad(load: Instr, place: Place): void {
    const { b } = this;
    const deref = load.sources[0];
    const matrix = deref.op === Op.deref_array ? this.places[deref.sources[0].id] : undefined;
    if (!matrix || !loadColumnWithMatrix(b, matrix, place, load)) load.replaceWith(loadFrom(b, place, load));
  }

  private lowerMemcpy(copy: Instr): void {
    const destination = this.places[copy.sources[0].id];
    const origin = this.places[copy.sources[1].id];
    if (!destination && !origin) return;
    if (!destination || !origin) {
      throw new CompileError("unsupported", "memcpy_deref with only one side lowered", copy.position);
    }
    expandMemcpy(this.b, copy, destination, origin);
    copy.remove();
  }
}

function firstDeref(sources: readonly ValueInfo[]): number {
  let position = 0;
  while (!sources[position].isDeref) position++;
  return position;
}

function bindlessTwin(b: Builder, place: Place, access: Instr): Instr {
  const op = twinOf(access.op, Family.bindless_image)!;
  const sources = access.sources.slice();
  sources[access.info.resourceSource!] = handleOf(b, place);
  return b.intrinsic(op, access.bits, access.components, sources, attributesAt(place, access, op));
}

/** The deref is the array, or a struct that ends in it. A buffer that stops short of the array has no elements. */
function arrayLength(b: Builder, place: Place, query: Instr): Instr {
  while (place.type.kind === "struct") {
    const last = place.type.members.length - 1;
    place = place.advanced(place.type.members[last].type, memberOffset(place.type, last));
  }
  const size = b.getSsboSize(handleOf(b, place), { access: query.get(Attribute.access) | place.access });
  const start = b.int(place.constant);
  const bytes = place.constant === 0 ? size : b.isub(b.umax(size, start), start);
  return b.udiv(bytes, b.int(strideOf(place.type as ArrayType)));
}
