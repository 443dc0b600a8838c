/** The expressions of rules, patterns and atomic ops: `name`, `-1.5`, `0xff` and `name(argument, ...)`. */
export type Expression =
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "number"; readonly text: string }
  | { readonly kind: "call"; readonly name: string; readonly arguments: readonly Expression[] };

/** A mistake in an expression, for the caller to report at its YAML key. */
export class ExpressionError extends Error {}

const NUMBER = /^-?(0x[\da-f]+|\d+(\.\d+)?(e[-+]?\d+)?)$/i;
const NAME = /^[#a-z_][\w.:@]*$/i;

/** A name may begin with `#` and contain `.`, `:` and `@`; what those mean is up to the caller. */
export function parseExpression(text: string): Expression {
  const tokens = (text.match(/[(),]|[^\s(),]+/g) ?? []).reverse();

  function expression(): Expression {
    const token = tokens.pop();
    if (token === undefined) throw new ExpressionError(`"${text}" ends too early`);
    if (NUMBER.test(token)) return { kind: "number", text: token };
    if (!NAME.test(token)) throw new ExpressionError(`unexpected "${token}" in "${text}"`);
    if (!accept("(")) return { kind: "name", name: token };
    const parsed = [expression()];
    while (accept(",")) parsed.push(expression());
    if (!accept(")")) throw new ExpressionError(`expected "," or ")" in "${text}"`);
    return { kind: "call", name: token, arguments: parsed };
  }

  function accept(token: string): boolean {
    const isNext = tokens.at(-1) === token;
    if (isNext) tokens.pop();
    return isNext;
  }

  const whole = expression();
  if (tokens.length > 0) throw new ExpressionError(`unexpected "${tokens.at(-1)}" in "${text}"`);
  return whole;
}
