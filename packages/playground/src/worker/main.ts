/** The worker. The page runs two, so that drawing never holds up compiling. */
import type { Reply, Request } from "../protocol.ts";
import { createJobs } from "./jobs.ts";
import { runGlslang } from "./glslang.ts";

const jobs = createJobs(runGlslang);
const reply = (message: Reply): void => postMessage(message);

addEventListener("message", async ({ data: { job, argument } }: MessageEvent<Request>) => {
  reply({ result: await jobs[job](argument as never) });
});

// This is also the only sign that glslang gives of having failed to load.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reply({ failure: event.reason instanceof Error ? event.reason.message : String(event.reason) });
});
