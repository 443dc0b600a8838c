/** Runs llvm-mc over many instructions at once. */
import { spawnSync, type SpawnSyncReturns } from "node:child_process";

function run(target: string, lines: readonly string[], flags: readonly string[]): SpawnSyncReturns<string> {
  const result = spawnSync("llvm-mc-22", ["-triple=amdgcn", `-mcpu=${target}`, ...flags], {
    input: `${lines.join("\n")}\n`,
    encoding: "utf8",
    env: { ...process.env, LLVM_DISABLE_SYMBOLIZATION: "1" },
    maxBuffer: 2 ** 30,
    // Its warnings about words that are no instruction cost more than the disassembly.
    stdio: ["pipe", "pipe", flags.includes("-disassemble") ? "ignore" : "pipe"],
  });
  if (result.error) throw result.error;
  return result;
}

/** For each line, its bytes in hex, or LLVM's complaint. */
export function llvmAssemble(
  target: string,
  lines: readonly string[],
  waveSize?: number,
): ({ hex: string } | { error: string })[] {
  const flags = ["-show-encoding", ...(waveSize ? [`-mattr=+wavefrontsize${waveSize}`] : [])];
  // A byte after each line keeps the lines' outputs apart, even where one has none.
  const separated = lines.map((line) => `${line}\n.byte 1`);
  const { stdout, stderr, signal } = run(target, separated, flags);
  if (signal && lines.length === 1) return [{ error: "llvm-mc crashed" }];
  if (signal) return halves(lines).flatMap((half) => llvmAssemble(target, half, waveSize));

  const errors = new Map(
    [...stderr.matchAll(/^<stdin>:(\d+):\d+: error: (.*)/gm)].map(([, line, error]) => [
      (Number(line) - 1) >> 1,
      error,
    ]),
  );
  const outputs = stdout.split(".byte\t1");
  return lines.map((_, index) => {
    const hex = /encoding: \[(.*)\]/.exec(outputs[index])?.[1].replaceAll(/0x|,/g, "");
    return hex === undefined || errors.has(index) ? { error: errors.get(index) ?? "no output" } : { hex };
  });
}

/** The instructions that LLVM finds in each list of words. It aborts on a few, whose neighbours are lost too. */
export function llvmDisassemble(target: string, candidates: readonly (readonly number[])[]): string[] {
  const lines = candidates.map((words) => `[${new Uint8Array(Uint32Array.from(words).buffer).join(" ")}]`);
  const { stdout, signal } = run(target, lines, ["-disassemble"]);
  if (signal)
    return candidates.length < 500 ? [] : halves(candidates).flatMap((half) => llvmDisassemble(target, half));
  return stdout
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /^[a-z]/.test(line) && !/\/\*|;/.test(line));
}

function halves<Item>(items: readonly Item[]): Item[][] {
  return [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
}

export function toHex(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("hex");
}

/** Prints a target's result, and makes the check fail if there are faults or nothing was checked. */
export function report(title: string, checked: number, faults: readonly string[]): void {
  console.log(`${title}: ${checked - faults.length} of ${checked} agree with LLVM`);
  for (const fault of faults.slice(0, Number(process.env.SHOW ?? 20))) console.log(`  ${fault}`);
  if (faults.length > 0 || checked === 0) process.exitCode = 1;
}
