/** Builds the playground into packages/playground/dist, or with --serve, serves it from source. */
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildSite, serveSite } from "./support/playground-site.ts";
import { ROOT } from "./support/workspace.ts";

const { values } = parseArgs({ options: { serve: { type: "boolean" }, port: { type: "string" } } });
if (values.serve) {
  const url = await serveSite(values.port === undefined ? undefined : Number(values.port));
  console.log(`The playground is at ${url} (Ctrl+C stops it)`);
} else await buildSite(join(ROOT, "packages/playground/dist"));
