/** The orders in which a match must be tried. The IR keeps a constant second, which rules most of them out. */
import type { Rule } from "./model.ts";
import { subterms, type OpTerm, type Term } from "./terms.ts";

/** For each op of the match, whether its first two sources are swapped: one set of swapped ops for each form. */
export function commutedForms(rule: Rule, terms: readonly Term[]): Set<Term>[] {
  let forms = [new Set<Term>()];
  for (const term of terms) {
    if (term.kind !== "op") continue;
    const choices = swapChoices(rule, term);
    forms = choices.flatMap((swap) => forms.map((form) => (swap ? new Set([...form, term]) : form)));
  }
  return forms;
}

export function sourcesInForm(term: OpTerm, swapped: ReadonlySet<Term>): readonly Term[] {
  const [first, second, ...rest] = term.sources;
  return swapped.has(term) ? [second, first, ...rest] : term.sources;
}

export function matchesOnlyConstants(term: Term): boolean {
  return term.kind === "literal" || (term.kind === "value" && term.constant);
}

function swapChoices(rule: Rule, term: OpTerm): boolean[] {
  const [first, second] = term.sources;
  if (!term.op.laws?.includes("commutative") || first === second) return [false];
  if (matchesOnlyConstants(first) !== matchesOnlyConstants(second)) return [matchesOnlyConstants(first)];
  return isFree(rule, first) && isFree(rule, second) ? [false] : [false, true];
}

/** Whether the term matches any value, with no test of it elsewhere in the rule. */
function isFree(rule: Rule, term: Term): boolean {
  const mentions = [rule.match, ...rule.where]
    .flatMap(subterms)
    .filter((other) => other === term || (other.kind === "fact" && other.subject === term));
  return term.kind === "value" && mentions.length === 1;
}
