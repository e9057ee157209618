/** The one loop that talks to Python: request, reply, save, paint. */
import { Ledger } from "../storage/ledger";
import files from "./files.json";
import type { Reply, Request, View } from "./protocol";
import { Python, PythonFault } from "./python";
import { offerFile } from "./saveFile";
import { Signal } from "./signal";
import { report } from "./status";

export type Refusal = NonNullable<Reply["refusal"]>;

interface Tap {
  request: Request;
  resolve: (reply: Reply) => void;
  retried: boolean;
}

/** Odds pause while a finger comes down, so that its tap finds Python free, and while the result is painted. */
const REST_MS = { touch: 200, paint: 50 };
const OTHER_TAB = "Close Call was used in another tab, so nothing was recorded here.";

/** Undefined until storage has said whether it holds a view. */
export const view = new Signal<View | null | undefined>(undefined);
export const refusals = new Signal<Refusal | null>(null);

const ledger = new Ledger<View>(files.build);
const taps: Tap[] = [];
let loaded: Promise<void> | undefined;
let python: Python | null = null;
let lastReply: Promise<unknown> = Promise.resolve();
let running = false;
let busy = false;
/** Set when working out odds failed, so that it is not tried again until the next tap. */
let workFailed = false;
let resting: number | null = null;

export function startEngine(): void {
  addEventListener("pointerdown", () => rest(REST_MS.touch), { capture: true, passive: true });
  loaded = ledger.load((saved) => view.set(saved));
  drain();
}

export function send(request: Request): Promise<Reply> {
  const reply = new Promise<Reply>((resolve) => taps.push({ request, resolve, retried: false }));
  lastReply = reply;
  showQueue();
  if (loaded) drain();
  return reply;
}

/** Resolves when every request sent so far has been answered. */
export function tapsServed(): Promise<unknown> {
  return lastReply;
}

/** Starts Python if it is not running and serves all that waits. */
export function drain(): void {
  if (!running) void loop();
}

async function loop(): Promise<void> {
  running = true;
  try {
    for (;;) {
      python ??= await launch();
      const [tap] = taps;
      if (tap) await serve(python, tap);
      else if (hasWork() && !resting) await work(python);
      else return;
      showQueue();
    }
  } catch (error) {
    report("engine", { state: "failed", message: describe(error) });
  } finally {
    running = false;
  }
}

/** A new worker that knows every command answered so far, whether or not storage took them. */
async function launch(): Promise<Python> {
  const loading = (progress: number) => report("engine", { state: "loading", progress });
  loading(0);
  const fresh = new Python(loading);
  // A long campaign is packed while Python boots.
  const pack = async () => {
    await loaded;
    return encode({ type: "open", records: Object.fromEntries(ledger.records) });
  };
  const [request] = await Promise.all([pack(), fresh.started]);
  const opened = await ask(fresh, request);
  if (!opened.view) throw new Error(opened.refusal?.message);
  await accept(opened);
  report("engine", { state: "ready" });
  showQueue();
  return fresh;
}

async function serve(worker: Python, tap: Tap): Promise<void> {
  let reply: Reply;
  try {
    reply = ledger.locked
      ? refuse("other-tab", OTHER_TAB)
      : await accept(await ask(worker, encode(tap.request)));
  } catch (error) {
    python = null;
    // Whatever the lost worker did went with it, so sending the request again cannot apply it twice.
    if (!tap.retried && !(error instanceof PythonFault)) {
      tap.retried = true;
      return;
    }
    reply = refuse("engine", `That did not work, and nothing was changed. ${describe(error)}`);
  }
  workFailed = false;
  rest(REST_MS.paint);
  taps.shift();
  tap.resolve(reply);
}

function rest(milliseconds: number): void {
  clearTimeout(resting ?? undefined);
  resting = window.setTimeout(() => {
    resting = null;
    // With no worker, starting one is for Retry or a tap to ask.
    if (python) drain();
  }, milliseconds);
}

function hasWork(): boolean {
  return busy && !workFailed && !ledger.locked;
}

async function work(worker: Python): Promise<void> {
  try {
    const reply = await ask(worker, encode({ type: "work" }));
    busy = reply.busy;
    if (!reply.view) return;
    // Odds record nothing, so no tap waits for them to be saved.
    if (!busy) void ledger.commit({}, reply.view);
    view.set(reply.view);
  } catch {
    python = null;
    workFailed = true;
  }
}

function encode(request: Request): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(request));
}

async function ask(worker: Python, request: Uint8Array): Promise<Reply> {
  return JSON.parse(await worker.call(request));
}

/** Saves first and paints second: what the GM has seen done is stored. */
async function accept(reply: Reply): Promise<Reply> {
  const kept = await ledger.commit(reply.writes, reply.view);
  if (!kept && view.value) return refuse("other-tab", OTHER_TAB);
  busy = reply.busy;
  if (reply.view) view.set(reply.view);
  if (reply.refusal) refusals.set(reply.refusal);
  if (reply.file) offerFile(reply.file);
  return reply;
}

function refuse(code: string, message: string): Reply {
  const refusal = { code, message, field: "" };
  refusals.set(refusal);
  return { view: null, writes: {}, busy: false, refusal, file: null };
}

function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function showQueue(): void {
  const { dataset } = document.documentElement;
  const state = taps.length ? "taps" : hasWork() ? "odds" : "idle";
  if (dataset.queue !== state) dataset.queue = state;
}
