export const VERSION_LINE = /^[ \t]*#[ \t]*version[ \t]+(\d+)([ \t]+es\b)?/m;

/** `#line N` numbers the next line N plus this, which is 1 in desktop GLSL before 3.30. */
export function lineDirectiveBias(text: string): number {
  const [, version, isEs] = VERSION_LINE.exec(text) ?? [];
  return Number(version) < 330 && !isEs ? 1 : 0;
}
