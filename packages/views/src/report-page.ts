/** The script of the page that `wavesmith report` writes. */
import type { PageData } from "@wavesmith/report";
import { Comparison } from "./comparison.ts";
import { Focus } from "./focus.ts";
import { baseName } from "./line-costs.ts";
import { element } from "./parts/dom.ts";
import { appHeader, themeButton, workbench } from "./parts/shell.ts";
import { SourceView } from "./source-view.ts";
import { unpackText } from "./unpack.ts";

const { file, sources, targets }: PageData = JSON.parse(document.getElementById("report-data")!.textContent);
const first = { ...targets[0].report, sources };
const focus = new Focus();
const source = new SourceView(focus);
const comparison = new Comparison(focus);

document.title = `${baseName(file)} · wavesmith`;
document.body.append(
  appHeader([
    element("span", "subject", [element("b", {}, [file]), `${first.stage} shader`]),
    element("span", "spacer"),
    themeButton(),
  ]),
  workbench(source.element, comparison.element, targets.length > 1 ? 38 : 50),
);
source.show(first);
for (const { report, passes } of targets) {
  const wave = "waveSize" in report.stats && element("small", {}, [`wave${report.stats.waveSize}`]);
  const pane = comparison.addPane(element("h2", {}, [report.target, wave]));
  const baseline = { report: first, name: first.target };
  pane.show({
    report: { ...report, sources },
    baseline,
    loadPasses: async () => JSON.parse(await unpackText(passes)),
  });
}
