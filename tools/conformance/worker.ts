import type { ScriptResult } from "@wavesmith/amber";
import { runScriptFile, type RunFileOptions } from "@wavesmith/amber/node";
import { describeError } from "@wavesmith/compiler";
import { producingTools, type Producer } from "../support/producers.ts";
import { cachedTools } from "./cache.ts";

export interface Job extends Omit<RunFileOptions, "tools"> {
  readonly file: string;
  readonly producer?: Producer;
}

const tools = cachedTools();

export default async function runJob(job: Job): Promise<ScriptResult> {
  try {
    return await runScriptFile(job.file, {
      ...job,
      tools: job.producer ? producingTools(tools, job.producer) : tools,
    });
  } catch (error) {
    const where = (error as Error).stack?.match(/^ +at .*/m)?.[0].trim() ?? "";
    return { status: "fail", message: `${describeError(error, job.file)} ${where}`, steps: 0 };
  }
}
