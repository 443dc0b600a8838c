import { CompileError, Stage, type Shader } from "@wavesmith/ir";
import type { PipelineState } from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import { ComputeArguments } from "./compute.ts";
import { FragmentArguments } from "./fragment.ts";
import { Needs } from "./needs.ts";
import { VertexArguments } from "./vertex.ts";

export type StageArguments = ComputeArguments | VertexArguments | FragmentArguments;

export function argumentsFor(program: Program, shader: Shader, state: PipelineState = {}): StageArguments {
  switch (shader.stage) {
    case Stage.compute:
      return new ComputeArguments(program, shader, new Needs(shader));
    case Stage.vertex:
      return new VertexArguments(program, shader, new Needs(shader), state);
    case Stage.fragment:
      return new FragmentArguments(program, shader, new Needs(shader), state);
    default:
      throw new CompileError(
        "unsupported",
        `a ${Stage[shader.stage]} shader cannot be compiled: only vertex, fragment and compute shaders can`,
      );
  }
}
