import { afterEach, expect, jest, test } from "@jest/globals";
import { startRunProgress } from "../src/progress.ts";
import type { Terminal } from "../src/terminal.ts";

afterEach(() => void jest.useRealTimers());

test("a run shows its progress only once it is long, and clears it", () => {
  jest.useFakeTimers();
  const drawn: string[] = [];
  const progressStream = () => ({ isTTY: true, write: (text: string) => drawn.push(text) > 0 });
  const progress = startRunProgress({ progressStream } as Terminal);
  progress.update(100, 7);
  jest.advanceTimersByTime(1500);
  progress.update(1234567, 7);
  progress.update(1234568, 7);
  progress.stop();
  expect(drawn).toEqual(["\r\x1b[Kline 7: 1,234,567 instructions", "\r\x1b[K"]);
});
