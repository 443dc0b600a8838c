/** The report and the built playground work in Chromium. Given a folder, this also saves screenshots there. */
import { launchChromium } from "../support/browser.ts";
import { checkPlayground } from "./browser/playground.ts";
import { checkReport } from "./browser/report.ts";
import { Visit } from "./browser/visit.ts";

const browser = await launchChromium();
try {
  for (const check of [checkReport, checkPlayground]) {
    const visit = await Visit.start(browser, process.argv[2]);
    await check(visit);
    await visit.finish();
  }
} finally {
  await browser.close();
}
