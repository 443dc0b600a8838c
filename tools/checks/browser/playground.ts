import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sourceTools } from "@wavesmith/compiler/node";
import { reportTarget } from "@wavesmith/report";
import { context } from "esbuild";
import { buildSite } from "../../support/playground-site.ts";
import { ROOT, temporaryFolder } from "../../support/workspace.ts";
import { MARKUP, type Visit } from "./visit.ts";

const TYPED = `#version 450
layout(location = 0) out vec4 color; // ${MARKUP}
layout(binding = 0) uniform Look { float gain; };
void main() { color = gain * vec4(1.0, 0.4, 0.2, 1.0); }
`;

/** The site is served as plain files, from a folder below the root. */
export async function checkPlayground(visit: Visit): Promise<void> {
  const servedir = temporaryFolder();
  await buildSite(join(servedir, "site"));
  const server = await context({});
  try {
    const { port } = await server.serve({ servedir, host: "127.0.0.1", port: 0 });
    const url = `http://127.0.0.1:${port}/site/`;
    await visit.page.goto(url);
    await checkEditing(visit);
    await checkLinks(visit, url);
    await checkModules(visit);
    assert.deepEqual(
      visit.requests.filter((request) => !request.startsWith(url)),
      [],
    );
  } finally {
    await server.dispose();
  }
}

async function seePixel({ page }: Visit, color: string): Promise<void> {
  await page.locator(".preview[aria-busy=false]").waitFor();
  const pixel = `document.querySelector("canvas").getContext("2d").getImageData(5, 5, 1, 1).data.join()`;
  assert.equal(await page.evaluate(pixel), color);
}

async function checkEditing(visit: Visit): Promise<void> {
  const { page } = visit;
  await visit.step("the playground compiles its first example for two targets, and draws it", async () => {
    await visit.see("[aria-label=gfx1100] .mnemonic", "v_interp_p10_f32");
    await visit.see("[aria-label=gfx900] .mnemonic", "v_interp_p1_f32");
    await visit.see(".caption", "gfx1100 code");
    await visit.see(".preview[aria-busy=false]");
    await visit.checkThemes();
    await (await visit.see(".mnemonic", "v_rsq_f32")).hover();
    await visit.see("[role=tooltip]", /square root/);
    await visit.see(".cm-line.marked", "normalize");
    await visit.screenshot("playground");
  });

  await visit.step("errors show on their lines, and go when they are mended", async () => {
    await page.locator(".cm-content").fill(TYPED.replace("gain *", "loss *"));
    await visit.see(".problems .error", /raymarch.frag:4.*'loss'.*undeclared/);
    assert.equal(await page.locator(".cm-lintRange-error").first().textContent(), "loss");
    await page.keyboard.press("F8");
    await page.keyboard.type("gain");
    await visit.see(".pane:not(.stale) .instruction", "0x3ecccccd");
    assert.equal(await page.locator(".problems .error, .cm-lintRange-error").count(), 0);
  });

  await visit.step("the preview follows the code and its uniforms", async () => {
    await visit.see(".stand-ins", "Look.gain");
    await seePixel(visit, "255,102,51,255");
    await page.getByLabel("Look.gain").fill("2");
    await seePixel(visit, "255,204,102,255");
  });

  await visit.step("the keyboard can leave the editor", async () => {
    await page.locator(".cm-content").press("Alt+6");
    await visit.see(".sheet", "Instruction mix");
    await page.keyboard.press("Escape");
    await page.keyboard.press("Tab");
    await visit.see("summary:focus");
  });
}

async function checkLinks(visit: Visit, url: string): Promise<void> {
  const { page } = visit;
  await visit.step("a link restores the source, the targets, the view and the uniforms", async () => {
    await page.getByLabel("First target's wave size").selectOption("32");
    await page.getByLabel("Second target", { exact: true }).selectOption("gfx601");
    await page.getByText("Copy link").first().click();
    await visit.see(".toast", "Link copied");
    const link = await page.evaluate<string>("navigator.clipboard.readText()");
    await page.goto("about:blank");
    await page.goto(link);
    await visit.see("[aria-label=gfx1100] tr", /waveSize\s*32/);
    await visit.see("[aria-label=gfx601] .sheet");
    assert.deepEqual(await page.locator(".cm-line").allTextContents(), TYPED.split("\n"));
    await seePixel(visit, "255,204,102,255");
  });

  await visit.step("the playground fits a phone", () => visit.checkNarrow("playground-narrow"));

  await visit.step("an R600 target is listed, explained and drawn", async () => {
    await page.getByLabel("First target", { exact: true }).selectOption("cypress");
    await (await visit.see("[aria-label=cypress] .mnemonic", "EXPORT")).hover();
    await visit.see("[role=tooltip]", "EXPORT");
    await visit.see(".caption", "cypress code");
    await seePixel(visit, "255,204,102,255");
    await page.getByLabel("First target", { exact: true }).selectOption("gfx1100");
  });

  await visit.step("going back from an example loses no work", async () => {
    await page.getByLabel("Examples").selectOption("Compute: subgroup");
    await visit.see(".mnemonic", "v_mbcnt_lo_u32_b32");
    await page.goBack();
    await visit.see(".cm-line", MARKUP);
  });

  await visit.step("a damaged link says so", async () => {
    await page.goto(`${url}#v1=eJyrVg`);
    await visit.see(".toast", "damaged");
  });
}

async function checkModules(visit: Visit): Promise<void> {
  const { page } = visit;
  const drop = (name: string, bytes: Uint8Array): Promise<unknown> =>
    page.evaluate(`{
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.of(${bytes.join()})], ${JSON.stringify(name)}));
      document.querySelector(".source-panel").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }`);
  const text = readFileSync(join(ROOT, "examples/histogram.comp"), "utf8");
  const spirv = await sourceTools("native").compileGlsl(text, { file: "histogram.comp" });

  await visit.step(
    "a dropped module compiles as it does in Node, beside the source that it carries",
    async () => {
      await drop(`${MARKUP}.spv`, spirv);
      await visit.see(".mnemonic", "ds_add_u32");
      const { instructions } = reportTarget(spirv, { target: "gfx1100" });
      await visit.checkListing(page.locator("[aria-label=gfx1100]"), instructions);
      await visit.see(".source-view .line", "atomicAdd");
      await visit.screenshot("playground-module");
    },
  );

  await visit.step("a broken module says what is wrong with it", async () => {
    await drop("cut.spv", spirv.subarray(0, 40));
    await visit.see(".problem", "truncated");
  });
}
