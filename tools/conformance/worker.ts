import type { ScriptResult } from "@wavesmith/amber";
import { runScriptFile, type RunFileOptions } from "@wavesmith/amber/node";
import { describeError } from "@wavesmith/compiler";
import { cachedTools } from "./cache.ts";

export interface Job extends Omit<RunFileOptions, "tools"> {
  readonly file: string;
}

const tools = cachedTools();

export default async function runJob(job: Job): Promise<ScriptResult> {
  try {
    return await runScriptFile(job.file, { ...job, tools });
  } catch (error) {
    const where = (error as Error).stack?.match(/^ +at .*/m)?.[0].trim() ?? "";
    return { status: "fail", message: `${describeError(error, job.file)} ${where}`, steps: 0 };
  }
}
