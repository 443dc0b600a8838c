import type { Jobs, Reply, Request } from "./protocol.ts";

interface Task extends Request {
  readonly topic: string;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Runs jobs in a worker, one at a time. Of those on one topic only the newest matters. */
export class WorkerClient {
  private readonly patienceMs: number;
  private readonly waiting = new Map<string, Task>();
  private worker: Worker | undefined;
  private running: Task | undefined;
  private watchdog: number | undefined;

  /** A job that keeps a newer one waiting for `patienceMs` is stopped, with its worker. */
  constructor(patienceMs: number) {
    this.patienceMs = patienceMs;
  }

  /** Gives undefined if a newer job took its place. */
  run<Job extends keyof Jobs>(
    job: Job,
    argument: Parameters<Jobs[Job]>[0],
    topic: string = job,
  ): Promise<Awaited<ReturnType<Jobs[Job]>> | undefined> {
    return new Promise((resolve, reject) => {
      this.waiting.get(topic)?.resolve(undefined);
      this.waiting.set(topic, { job, argument, topic, resolve: resolve as Task["resolve"], reject });
      if (!this.running) return this.startNext();
      if (this.running.topic !== topic) return;
      this.watchdog ??= window.setTimeout(() => {
        this.stopWorker();
        this.finish({ result: undefined });
      }, this.patienceMs);
    });
  }

  private startNext(): void {
    const [task] = this.waiting.values();
    this.running = task;
    if (!task) return;
    this.waiting.delete(task.topic);
    this.worker ??= this.startWorker();
    this.worker.postMessage({ job: task.job, argument: task.argument } satisfies Request);
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.finish(data);
    worker.onerror = ({ message }) => this.finish({ failure: message ?? "the compiler could not be loaded" });
    return worker;
  }

  private stopWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private finish(reply: Reply): void {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
    const task = this.running;
    if ("failure" in reply) this.stopWorker();
    if (task && this.waiting.has(task.topic)) task.resolve(undefined);
    else if ("failure" in reply) task?.reject(new Error(reply.failure));
    else task?.resolve(reply.result);
    this.startNext();
  }
}
