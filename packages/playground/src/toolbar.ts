/** The page's header, and the ways of opening a file. */
import { appHeader, button, element, picker, themeButton } from "@wavesmith/views";
import { EXAMPLES } from "./examples.ts";

export interface ToolbarActions {
  openExample(title: string): void;
  openFiles(files: File[]): void;
  copyLink(): void;
}

const THEME_KEY = "wavesmith-theme";

const KEYS = [
  ["Alt+1 to Alt+6", "Open a view"],
  ["Escape, then Tab", "Leave the editor"],
  ["F8", "Go to the next error"],
  ["Ctrl+F, Ctrl+/", "Search, or comment out, in the editor"],
  ["↑ ↓", "Step through the code, following its source"],
  ["Enter", "Explain an instruction; in a pass, go to the next change"],
  ["[ ]", "Previous and next pass"],
  ["Ctrl+O", "Open a .spv file, or GLSL with its headers; or drop them here"],
  ["Ctrl+S", "Copy the link"],
];

export function toolbar(compare: HTMLElement, actions: ToolbarActions): HTMLElement {
  const prompt = element("option", { value: "", hidden: "" }, ["Examples"]);
  const examples = picker(
    "Examples",
    [prompt, ...[...EXAMPLES.keys()].map((title) => new Option(title))],
    (title) => {
      if (title !== "") actions.openExample(title);
    },
  );
  examples.addEventListener("blur", () => (examples.value = ""));

  const chooser = element("input", { type: "file", multiple: "", hidden: "" });
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) actions.openFiles([...chooser.files]);
    chooser.value = "";
  });
  acceptDrops(actions.openFiles);
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || (event.key !== "o" && event.key !== "s")) return;
    event.preventDefault();
    if (event.key === "o") chooser.click();
    else actions.copyLink();
  });

  const keys = keyList();
  const help = button("?", () => {}, { class: "icon", "aria-label": "Keys", title: "Keys" });
  help.popoverTargetElement = keys;
  return appHeader([
    examples,
    button("Open…", () => chooser.click(), { title: "A .spv file, or GLSL with its headers" }),
    chooser,
    element("span", "spacer"),
    compare,
    button("Copy link", actions.copyLink),
    lastingThemeButton(),
    help,
    keys,
  ]);
}

function keyList(): HTMLElement {
  const rows = KEYS.flatMap(([key, effect]) => [element("dt", {}, [key]), element("dd", {}, [effect])]);
  return element("div", { class: "keys", popover: "" }, [
    element("dl", {}, rows),
    element("p", {}, ["Everything runs in this browser. Your shader is sent nowhere."]),
  ]);
}

function lastingThemeButton(): HTMLElement {
  try {
    const saved = localStorage.getItem(THEME_KEY);
    if (saved) document.documentElement.dataset.theme = saved;
    return themeButton((theme) => localStorage.setItem(THEME_KEY, theme));
  } catch {
    // The browser may forbid storage.
    return themeButton();
  }
}

function acceptDrops(open: (files: File[]) => void): void {
  const { classList } = document.body;
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => {
    const hasLeftPage = relatedTarget === null;
    if (hasLeftPage) classList.remove("dropping");
  });
  document.addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open([...event.dataTransfer.files]);
  });
}
