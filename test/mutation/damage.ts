/** Seeded damage to inputs, of the kinds that broken tools and slips of the hand leave. */
import type { Random } from "../random/random.ts";

const HEADER_WORDS = 5;
const EXTREMES = [0, 1, 2, 3, 4, 8, 16, 32, 64, 255, 0xffff, 0x7fffffff, 0x80000000, 0xffffffff];
const STRAY_TOKENS = [
  ...["", "\n", "{", "}", "[", "]", "(", ",", "=", ":", '"', "\\", "%", "@", "#", ";", "é", "__proto__"],
  ...["0", "-1", "65", "256", "4096", "4294967296", "1e99", "0x", "1.5", "nan"],
];

/** Deletes, repeats, moves or replaces one item. */
function disturb<Item>(random: Random, items: Item[], replacement: () => Item): void {
  const at = random.below(items.length);
  const kind = random.below(6);
  if (kind === 0) items.splice(at, 1);
  else if (kind === 1) items.splice(at, 0, items[at]);
  else if (kind === 2) items.splice(random.below(items.length), 0, ...items.splice(at, 1));
  else items[at] = replacement();
}

function fewTimes(random: Random, change: () => void): void {
  for (let count = random.pick([1, 1, 1, 2, 3]); count > 0; count--) change();
}

/** Most changes keep the instructions' lengths right, so that they get past the first checks. */
export function damageSpirv(random: Random, bytes: Uint8Array): Uint8Array {
  if (random.chance(0.03)) return damageBytes(random, bytes);
  const words = new Uint32Array(Uint8Array.from(bytes).buffer);
  const instructions: number[][] = [];
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16)
    instructions.push([...words.subarray(at, at + (words[at] >>> 16))]);
  const idBound = words[3];

  fewTimes(random, () => {
    if (random.chance(0.15)) return disturb(random, instructions, () => [...random.pick(instructions)]);
    const instruction = random.pick(instructions);
    const operand = random.between(1, Math.max(instruction.length - 1, 1));
    const kind = random.below(10);
    if (kind === 0) instruction[0] = random.pick(instructions)[0];
    else if (kind === 1) instruction.splice(operand, 1);
    else if (kind === 2) instruction.push(random.below(idBound));
    else if (kind < 5) instruction[operand] = random.pick(EXTREMES);
    else if (kind < 7) instruction[operand] += random.between(-3, 3);
    else instruction[operand] = random.below(idBound);
    instruction[0] = (instruction.length << 16) | (instruction[0] & 0xffff);
    return undefined;
  });
  return new Uint8Array(
    Uint32Array.from([...words.subarray(0, HEADER_WORDS), ...instructions.flat()]).buffer,
  );
}

export function damageBytes(random: Random, bytes: Uint8Array): Uint8Array {
  if (random.chance(0.2)) return Uint8Array.from(bytes.subarray(0, random.below(bytes.length)));
  const damaged = Uint8Array.from(bytes);
  fewTimes(random, () => {
    // Headers and tables lie at the two ends.
    const reach = Math.min(bytes.length, 256);
    const at = random.pick([
      random.below(bytes.length),
      random.below(reach),
      bytes.length - 1 - random.below(reach),
    ]);
    damaged[at] = random.pick([damaged[at] ^ (1 << random.below(8)), random.below(256), 0, 0xff]);
  });
  return damaged;
}

export function damageText(random: Random, text: string): string {
  if (random.chance(0.05)) return text.slice(0, random.below(text.length));
  const byLine = random.chance(0.25);
  const pieces = text.match(byLine ? /.*\n?/g : /[%@]?[\w.]+ ?|\W/g)!;
  const replacement = (): string =>
    byLine || random.chance(0.6) ? random.pick(pieces) : random.pick(STRAY_TOKENS);
  fewTimes(random, () => disturb(random, pieces, replacement));
  return pieces.join("");
}
