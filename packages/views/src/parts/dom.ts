/** Builders of elements. A string always becomes a text node, so nothing from a shader is ever read as markup. */

export type Child = Node | string | number | false | undefined;
export type Attributes = Readonly<Record<string, string | number | undefined>>;

function fill<Made extends Element>(made: Made, attributes: Attributes, children: readonly Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child !== false && child !== undefined)
      made.append(typeof child === "number" ? String(child) : child);
  }
  return made;
}

/** A string in place of attributes is the class. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  children: readonly Child[] = [],
): HTMLElementTagNameMap[Tag] {
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  return fill(document.createElement(tag), all, children);
}

export function shape<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  children: readonly Child[] = [],
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, [label]);
  made.addEventListener("click", onClick);
  return made;
}

export function picker(
  label: string,
  options: readonly (HTMLOptionElement | HTMLOptGroupElement)[],
  onChange: (value: string) => void,
): HTMLSelectElement {
  const made = element("select", { "aria-label": label, title: label }, options);
  made.addEventListener("change", () => onChange(made.value));
  return made;
}

export function table(headings: readonly string[], rows: readonly HTMLTableRowElement[]): HTMLTableElement {
  const cells = headings.map((heading) => element("th", { scope: "col" }, [heading]));
  return element("table", {}, [element("thead", {}, [element("tr", {}, cells)]), element("tbody", {}, rows)]);
}

export function tableRow(cells: readonly Child[], attributes: Attributes = {}): HTMLTableRowElement {
  return element(
    "tr",
    attributes,
    cells.map((cell) => element("td", {}, [cell])),
  );
}

/** Makes something that is not a button act as one, for the mouse and the keyboard. */
export function onActivate(target: HTMLElement | SVGElement, act: () => void): void {
  target.tabIndex = 0;
  target.addEventListener("click", act);
  target.addEventListener("keydown", (event) => {
    if ((event as KeyboardEvent).key === "Enter") act();
  });
}
