import type { Browser, CDPSession, Page } from "playwright-core";

/** Times are in microseconds. `tts` and `tdur` are processor time, which waiting does not stretch. */
export interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  tts: number;
  tdur?: number;
}

export interface FrameTime {
  /** The name of the mark that began it. */
  name: string;
  /** Scripts, workers' messages, garbage collection, style and layout. */
  ownMs: number;
  /** With the browser's painting of the instruments, and all else that it did. */
  wholeMs: number;
  /** By the clock on the wall, until the next frame. */
  gapMs: number;
}

const OWN_WORK =
  /^(TimerFire|FireAnimationFrame|RunMicrotasks|HandlePostMessage|M..orGC|UpdateLayoutTree|Layout)$/;

/** What all of the page's threads did while `work` ran, each in order. */
export async function traced(
  browser: Browser,
  page: Page,
  work: () => Promise<unknown>,
): Promise<TraceEvent[]> {
  await browser.startTracing(page, {
    categories: ["-*", "blink.user_timing", "devtools.timeline"],
  });
  await work();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  return events.sort((a, b) => a.ts - b.ts);
}

function onThreadOf(mark: TraceEvent | undefined, events: TraceEvent[]): TraceEvent[] {
  return events.filter(({ pid, tid }) => pid === mark?.pid && tid === mark.tid);
}

/** The main thread's work from each mark whose name starts with "frame" to the next. */
export function framesIn(events: TraceEvent[]): FrameTime[] {
  const marks = events.filter(({ name }) => name.startsWith("frame"));
  const tasks = onThreadOf(marks[0], events).filter(
    ({ name, tdur }) => tdur && OWN_WORK.test(name),
  );
  return marks.slice(0, -1).map((mark, index) => {
    const next = marks[index + 1] ?? mark;
    let own = 0;
    // Tasks nest, so each counts only from where the others have reached.
    let reached = mark.tts;
    for (const { tts, tdur = 0 } of tasks) {
      const until = Math.min(tts + tdur, next.tts);
      if (tts >= next.tts || until <= reached) continue;
      own += until - Math.max(tts, reached);
      reached = until;
    }
    const [wholeMs, gapMs] = [(next.tts - mark.tts) / 1000, (next.ts - mark.ts) / 1000];
    return { name: mark.name, ownMs: own / 1000, wholeMs, gapMs };
  });
}

/** The processor time of each message that a worker handled and left a mark of this name in. */
export function messageTimesMs(events: TraceEvent[], markName: string): number[] {
  const marks = events.filter(({ name }) => name === markName);
  return onThreadOf(marks[0], events)
    .filter(({ name }) => name === "HandlePostMessage")
    .filter(({ tts, tdur = 0 }) => marks.some((mark) => mark.tts >= tts && mark.tts <= tts + tdur))
    .map(({ tdur = 0 }) => tdur / 1000);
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
