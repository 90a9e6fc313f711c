import type { Browser, CDPSession, Page } from "playwright-core";

/** Times are in microseconds of the thread's processor time, which waiting does not stretch. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  tts: number;
  tdur?: number;
}

export interface FrameTime {
  /** Scripts, workers' messages, garbage collection, style and layout. */
  ownMs: number;
  /** With the browser's painting of the instruments, and all else that it did. */
  wholeMs: number;
}

const OWN_WORK = /^(TimerFire|RunMicrotasks|HandlePostMessage|M..orGC|UpdateLayoutTree|Layout)$/;

/** The main thread's work from each mark named "frame" to the next, while `work` runs. */
export async function frameTimes(
  browser: Browser,
  page: Page,
  work: () => Promise<void>,
): Promise<FrameTime[]> {
  await browser.startTracing(page, {
    categories: ["-*", "blink.user_timing", "devtools.timeline"],
  });
  await work();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const marks = events.filter(({ name }) => name === "frame").sort((a, b) => a.tts - b.tts);
  const tasks = events
    .filter(({ pid, tid }) => pid === marks[0]?.pid && tid === marks[0].tid)
    .filter(({ name, tdur }) => tdur && OWN_WORK.test(name))
    .sort((a, b) => a.tts - b.tts);
  return marks.slice(1).map(({ tts: end }, index) => {
    const start = marks[index]?.tts ?? end;
    let own = 0;
    // Tasks nest, so each counts only from where the others have reached.
    let reached = start;
    for (const { tts, tdur = 0 } of tasks) {
      const until = Math.min(tts + tdur, end);
      if (tts >= end || until <= reached) continue;
      own += until - Math.max(tts, reached);
      reached = until;
    }
    return { ownMs: own / 1000, wholeMs: (end - start) / 1000 };
  });
}

/** The main thread's heap, array buffers and WebAssembly memory, once garbage is collected. */
export async function memoryBytes(page: CDPSession): Promise<number> {
  await page.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await page.send("Runtime.getHeapUsage");
  const { result } = await page.send("Runtime.evaluate", {
    expression: "WebAssembly.Memory.prototype",
  });
  const { objects } = await page.send("Runtime.queryObjects", {
    prototypeObjectId: result.objectId ?? "",
  });
  const total = await page.send("Runtime.callFunctionOn", {
    objectId: objects.objectId,
    functionDeclaration:
      "function () { return this.reduce((sum, memory) => sum + memory.buffer.byteLength, 0) }",
  });
  return usedSize + backingStorageSize + Number(total.result.value);
}
