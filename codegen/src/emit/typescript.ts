/** Small helpers for writing readable TypeScript as text. */

export function camelCase(name: string): string {
  return name.replace(/[_-]+(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function pascalCase(name: string): string {
  return name.charAt(0).toUpperCase() + camelCase(name.slice(1));
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => line.replace(/^(?=.)/gm, "  "));
}

/** `opening`, the indented lines, then `closing`. */
export function block(opening: string, lines: readonly string[], closing = "}"): string {
  return [opening, ...indent(lines), closing].join("\n");
}

export function docComment(text: string | undefined): string[] {
  return text === undefined ? [] : [`/** ${text.trim().replaceAll(/\s+/g, " ").replaceAll("*/", "* /")} */`];
}

export interface EnumMember {
  readonly name: string;
  readonly value?: number | string;
  readonly doc?: string;
}

/** Members with no value are numbered by position. */
export function enumDeclaration(name: string, members: readonly EnumMember[]): string {
  const lines = members.flatMap((member, position) => {
    const key = /^[a-z_]\w*$/i.test(member.name) ? member.name : JSON.stringify(member.name);
    return [...docComment(member.doc), `${key} = ${member.value ?? position},`];
  });
  return block(`export enum ${name} {`, lines);
}

/** Comma-separated items, filled into lines of about a hundred characters. */
export function wrapList(items: readonly (string | number)[]): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + String(item).length < 100) lines[last] += ` ${item},`;
    else lines.push(`${item},`);
  }
  return lines;
}
