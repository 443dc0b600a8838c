import { reportTarget, tracePasses } from "@wavesmith/report";
import { Renderer } from "../preview/renderer.ts";
import type { Jobs } from "../protocol.ts";
import type { ShaderSource, Target } from "../state.ts";
import { problemOf, translate, type GlslangRunner } from "./translate.ts";

export function createJobs(runGlslang: GlslangRunner): Jobs {
  const translated = rememberLast((shader: ShaderSource) => translate(shader, runGlslang));
  const renderer = rememberLast(async ([shader, target]: [ShaderSource, Target]) => {
    const { input, options } = await translated(shader);
    return new Renderer(input!, { ...options, ...target });
  });
  return {
    async compile({ shader, targets }) {
      const start = performance.now();
      const { input, options, problems } = await translated(shader);
      if (input === undefined) return { problems, results: [], milliseconds: performance.now() - start };
      const results = targets.map((target) => {
        try {
          return { report: reportTarget(input, { ...options, ...target }) };
        } catch (error) {
          return { problem: problemOf(error) };
        }
      });
      return { problems, results, milliseconds: performance.now() - start };
    },

    // These two are asked only of a shader that has compiled.
    async passes({ shader, target }) {
      const { input, options } = await translated(shader);
      return tracePasses(input!, { ...options, ...target });
    },
    async draw(request) {
      try {
        return (await renderer([request.shader, request.target])).draw(request);
      } catch (error) {
        return { standIns: [], fault: problemOf(error).message };
      }
    },
  };
}

/** Messages are copied on their way to a worker, so arguments are compared by value. */
function rememberLast<Argument, Result>(
  compute: (argument: Argument) => Result,
): (argument: Argument) => Result {
  let last: { key: string; result: Result } | undefined;
  return (argument) => {
    const key = JSON.stringify(argument);
    if (last?.key !== key) last = { key, result: compute(argument) };
    return last.result;
  };
}
