import type { WorkerMessage } from "./messages";
import { watchdog } from "./watchdog";

/** Seconds of silence after which the worker is given up. A killed worker sends no event of any kind. */
const PATIENCE = { starting: 30, receiving: 2, answering: 20 };

/** An exception from our own Python, as opposed to a worker that died or hung. */
export class PythonFault extends Error {}

/** One worker with Python in it, taking one request at a time. After any failure it is stopped for good. */
export class Python {
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  readonly started: Promise<unknown>;

  constructor(private readonly onProgress: (fraction: number) => void) {
    this.started = this.hearBack(PATIENCE.starting, "Starting took too long and was stopped.");
  }

  call(request: Uint8Array): Promise<string> {
    this.worker.postMessage(request, [request.buffer]);
    return this.hearBack(PATIENCE.receiving, "The rules engine stopped answering.");
  }

  private hearBack(seconds: number, whenSilent: string): Promise<string> {
    return new Promise((resolve, reject) => {
      let callOff = () => {};
      const fail = (error: Error) => {
        callOff();
        this.worker.onmessage = null;
        this.worker.terminate();
        reject(error);
      };
      const allow = (patience: number) => {
        callOff();
        callOff = watchdog(patience, () => fail(new Error(whenSilent)));
      };
      allow(seconds);
      this.worker.onerror = (event) => {
        event.preventDefault();
        fail(new Error(event.message || "The rules engine could not be downloaded."));
      };
      this.worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
        switch (data.kind) {
          case "progress":
            this.onProgress(data.fraction);
            return allow(PATIENCE.starting);
          case "received":
            return allow(PATIENCE.answering);
          case "done":
            callOff();
            return resolve(data.text);
          case "raised":
            console.error(data.message);
            return fail(new PythonFault(lastLine(data.message)));
          case "failed":
            return fail(new Error(data.message));
        }
      };
    });
  }
}

/** A Python traceback ends with its cause. */
function lastLine(traceback: string): string | undefined {
  return traceback.trim().split("\n").pop();
}
