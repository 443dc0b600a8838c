export { Comparison, type PaneContent } from "./comparison.ts";
export { Focus, type FocusListener, type Place } from "./focus.ts";
export { bandOf, baseName, lineCosts, type LineCost } from "./line-costs.ts";
export type { Pane } from "./pane.ts";
export { button, clamp, element, picker, plural } from "./parts/dom.ts";
export { appHeader, themeButton, workbench } from "./parts/shell.ts";
export { SourceView } from "./source-view.ts";
export { GLSL_TOKENS, type TokenRule } from "./tokens.ts";
export { unpackText } from "./unpack.ts";
