/** Whatever is exported must keep working in later releases. A new export is added to the snapshot, with `-u`. */
import { expect, test } from "@jest/globals";
import { publicInterface } from "../tools/support/exports.ts";
import { ROOT } from "../tools/support/workspace.ts";

test.each([...publicInterface(ROOT)])("%s exports what it has promised", (_, names) => {
  expect(names.join("\n")).toMatchSnapshot();
});
