import { distance } from "fastest-levenshtein";

/** The candidates that `name` is most likely a misspelling or a part of, best first. */
export function nearNames(name: string, candidates: Iterable<string>, count: number): string[] {
  const tolerance = Math.max(2, name.length / 4);
  return [...candidates]
    .filter((candidate) => candidate.length >= name.length - tolerance)
    .map((candidate) => ({ candidate, cost: distance(name, candidate) }))
    .filter(({ candidate, cost }) => cost <= tolerance || candidate.includes(name))
    .sort((left, right) => left.cost - right.cost)
    .slice(0, count)
    .map(({ candidate }) => candidate);
}
