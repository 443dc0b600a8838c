/** The functions of GLSL.std.450 that treat a vector as a whole. */
import { list, Op, type Builder, type Instr } from "@wavesmith/ir";
import { convert, inverseRoot } from "../expansions.ts";
import { dot } from "../linear-algebra.ts";
import { mapList } from "../lists.ts";
import type { Reader } from "../reader.ts";

function lengthOf(b: Builder, vector: readonly Instr[]): Instr {
  return vector.length === 1 ? b.fabs(vector[0]) : b.fsqrt(dot(b, vector, vector));
}

export function length(r: Reader): void {
  r.defineScalar(lengthOf(r.b, r.anyVector(0)));
}

export function distance(r: Reader): void {
  const from = r.anyVector(0);
  const to = r.vector(1, from.length);
  const difference = mapList(from, (value, i) => r.b.fsub(value, to[i]));
  r.defineScalar(lengthOf(r.b, difference));
}

export function cross(r: Reader): void {
  const { b } = r;
  const x = r.vector(0, 3);
  const y = r.vector(1, 3);
  const area = (i: number, j: number): Instr => b.fsub(b.fmul(x[i], y[j]), b.fmul(x[j], y[i]));
  r.define(list(area(1, 2), area(2, 0), area(0, 1)));
}

export function normalize(r: Reader): void {
  const { b } = r;
  const vector = r.anyVector(0);
  const scale = inverseRoot(b, dot(b, vector, vector));
  r.define(mapList(vector, (value) => b.fmul(value, scale)));
}

export function faceForward(r: Reader): void {
  const { b } = r;
  const cosine = dot(b, r.anyVector(2), r.anyVector(1));
  const faces = b.flt(cosine, b.float(0, cosine.bits));
  r.define(mapList(r.anyVector(0), (value) => b.bcsel(faces, value, b.fneg(value))));
}

export function reflect(r: Reader): void {
  const { b } = r;
  const incident = r.anyVector(0);
  const normal = r.anyVector(1);
  const cosine = dot(b, normal, incident);
  const scale = b.fmul(cosine, b.float(-2, cosine.bits));
  r.define(mapList(incident, (value, i) => b.fadd(b.fmul(scale, normal[i]), value)));
}

export function refract(r: Reader): void {
  const { b } = r;
  const incident = r.anyVector(0);
  const normal = r.anyVector(1);
  const cosine = dot(b, normal, incident);
  const { bits } = cosine;
  const eta = convert(b, r.scalar(2), bits, undefined, Op.f2f16, Op.f2f32, Op.f2f64);
  const zero = b.float(0, bits);
  const one = b.float(1, bits);
  const k = b.fsub(one, b.fmul(b.fmul(eta, eta), b.fsub(one, b.fmul(cosine, cosine))));
  const isReflected = b.flt(k, zero);
  const scale = b.fadd(b.fmul(eta, cosine), b.fsqrt(k));
  r.define(
    mapList(incident, (value, i) =>
      b.bcsel(isReflected, zero, b.fsub(b.fmul(eta, value), b.fmul(scale, normal[i]))),
    ),
  );
}
