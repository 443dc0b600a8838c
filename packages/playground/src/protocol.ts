/** What the page asks of its workers. */
import type { PassDump, TargetReport } from "@wavesmith/report";
import type { ShaderSource, ShapeName, State, Target } from "./state.ts";

export interface Problem {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
}

export interface Compilation {
  /** Of the source, whatever the target. */
  readonly problems: readonly Problem[];
  /** For each target; none if the source has an error. */
  readonly results: readonly ({ readonly report: TargetReport } | { readonly problem: Problem })[];
  readonly milliseconds: number;
}

export interface DrawRequest {
  readonly shader: ShaderSource;
  readonly target: Target;
  /** The picture is square. */
  readonly size: number;
  /** The most instructions that all its waves together may run. */
  readonly stepLimit: number;
  /** In seconds. */
  readonly time: number;
  readonly shape: ShapeName;
  readonly uniforms: State["uniforms"];
}

/** What the preview gave the shader in place of something that an application would. */
export interface StandIn {
  readonly name: string;
  readonly value: string;
  /** The user may type numbers in its place. */
  readonly isUniform: boolean;
}

export interface Frame {
  /** Red, green, blue and alpha. */
  readonly pixels: Uint8ClampedArray<ArrayBuffer>;
  readonly size: number;
  readonly waves: number;
  readonly steps: number;
  readonly usesTime: boolean;
}

export type Drawing = { readonly standIns: readonly StandIn[] } & (
  { readonly frame: Frame } | { readonly fault: string }
);

export interface Jobs {
  compile(request: { shader: ShaderSource; targets: readonly Target[] }): Promise<Compilation>;
  passes(request: { shader: ShaderSource; target: Target }): Promise<PassDump[]>;
  draw(request: DrawRequest): Promise<Drawing>;
}

export interface Request {
  readonly job: keyof Jobs;
  readonly argument: unknown;
}

/** After a `failure` the worker cannot be trusted. */
export type Reply = { readonly result: unknown } | { readonly failure: string };
