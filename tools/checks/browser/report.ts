import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { sourceTools } from "@wavesmith/compiler/node";
import { reportPage, reportTarget } from "@wavesmith/report";
import { ROOT, temporaryFolder } from "../../support/workspace.ts";
import { MARKUP, type Visit } from "./visit.ts";

export async function checkReport(visit: Visit): Promise<void> {
  const { page } = visit;
  const file = `${MARKUP}.comp`;
  const text = `${readFileSync(join(ROOT, "examples/histogram.comp"), "utf8")}// ${MARKUP}\n`;
  const spirv = await sourceTools("wasm").compileGlsl(text, { stage: "compute" });
  const options = { file, sources: [{ file, text }] };
  const { instructions, blocks, occupancy } = reportTarget(spirv, options);
  const path = join(temporaryFolder(), "report.html");
  writeFileSync(path, await reportPage(spirv, options));
  const barrier = instructions.find(({ opcode }) => opcode === "s_barrier")!;

  await visit.step("the report opens from a file, loads nothing, and shows text as text", async () => {
    await page.goto(pathToFileURL(path).href);
    await visit.checkListing(page.locator(".pane"), instructions);
    assert.equal(await page.locator(".subject b").textContent(), file);
    await visit.see(".source-view .line", `// ${MARKUP}`);
    assert.equal(visit.requests.length, 1);
  });

  await visit.step("source and code mark each other", async () => {
    const line = page.locator(".source-view .line").nth(barrier.line! - 1);
    await line.hover();
    const expected = instructions.filter((each) => each.line === barrier.line).map((each) => each.text);
    assert.deepEqual(await page.locator(".listing .marked code").allTextContents(), expected);
    await (await visit.see(".mnemonic", "ds_add_u32")).hover();
    await visit.see(".source-view .marked", "atomicAdd");
    await visit.see("[role=tooltip]", "ds_add_u32");
    await visit.screenshot("report");
  });

  await visit.step("the keyboard reaches every view", async () => {
    await page.mouse.move(0, 0);
    await page.getByLabel("Machine code").focus();
    await page.keyboard.press("End");
    await page.keyboard.press("Enter");
    await visit.see("[role=tooltip]", "s_endpgm");
    await page.keyboard.press("2");
    await visit.see(".readout", `${occupancy!.peak.vgprs} v`);
    await page.keyboard.press("ArrowRight");
    await visit.see(".here-label", `${occupancy!.wavesPerSimd} waves`);
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.locator(".card").count(), blocks.length);
    assert.equal(await page.locator(".edge").count(), blocks.flatMap(({ successors }) => successors).length);
    await visit.screenshot("report-graph");
    await page.locator(".card").last().press("Enter");
    await visit.see(".listing [aria-selected]", "s_endpgm");
  });

  await visit.step("a pass shows what it changed", async () => {
    await page.keyboard.press("5");
    await visit.see(".passes .line", "shader compute");
    await page.getByLabel("Pass", { exact: true }).selectOption("lower-explicit-io 1");
    await visit.see(".line.removed", "store_deref");
    await visit.see(".line.added", "store_shared");
  });

  await visit.step("the report has two themes, and fits a phone", async () => {
    await visit.checkThemes();
    await visit.checkNarrow("report-narrow");
  });
}
