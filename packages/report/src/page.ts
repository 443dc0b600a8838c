import type { AnalyseOptions, ShaderInput, SourceText, TargetChoice } from "@wavesmith/compiler";
import { VIEWER_SCRIPT, VIEWER_STYLE } from "./generated/viewer.ts";
import { packText } from "./pack.ts";
import { reportTarget, tracePasses, type TargetReport } from "./target-report.ts";

/** What a report's script finds in the page. */
export interface PageData {
  readonly file: string;
  /** Those of all the targets, each once. */
  readonly sources: readonly SourceText[];
  readonly targets: readonly {
    readonly report: Omit<TargetReport, "sources">;
    /** `PassDump[]` as packed JSON, since the passes are many times the size of all the rest. */
    readonly passes: string;
  }[];
}

/** The page may load nothing, from anywhere. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/** One self-contained HTML page about a shader. Given `targets`, it shows them side by side. */
export async function reportPage(
  input: ShaderInput,
  options: AnalyseOptions = {},
  targets: readonly TargetChoice[] = [{}],
): Promise<string> {
  const sourcesByFile = new Map<string, SourceText>();
  const sections: PageData["targets"][number][] = [];
  for (const target of targets) {
    const chosen = { ...options, ...target };
    const { sources, ...report } = reportTarget(input, chosen);
    for (const source of sources) sourcesByFile.set(source.file, source);
    sections.push({ report, passes: await packText(JSON.stringify(tracePasses(input, chosen))) });
  }
  const data: PageData = {
    file: options.file ?? "shader",
    sources: [...sourcesByFile.values()],
    targets: sections,
  };
  // The shader's words enter the page here alone. With no `<` left, they cannot end the element.
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>wavesmith report</title>
<style>${VIEWER_STYLE}</style>
</head>
<body>
<noscript>This report draws itself with JavaScript, which is turned off.</noscript>
<script type="application/json" id="report-data">${json}</script>
<script>${VIEWER_SCRIPT}</script>
</body>
</html>
`;
}
