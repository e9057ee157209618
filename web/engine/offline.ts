/** The service worker's life as the page sees it: keeping every file cached, and updates that wait for a tap. */
import { report, status } from "./status";

const FIRST_RETRY_MS = 4000;

let registration: ServiceWorkerRegistration | undefined;
let retrying: number | undefined;
let retryMs = FIRST_RETRY_MS;
let started = false;

export function startOffline(): void {
  if (!window.isSecureContext) report("offline", "insecure");
  else if (!("serviceWorker" in navigator)) report("offline", "unsupported");
  else {
    report("offline", "pending");
    // After start-up, so that caching reuses Python's downloads instead of racing them.
    const stop = status.listen(({ engine }) => {
      if (engine.state === "loading") return;
      stop();
      keepCached(navigator.serviceWorker);
    });
  }
}

/** Lets the waiting version take over, then loads it. */
export function switchVersion(): void {
  const waiting = registration?.waiting;
  if (!waiting) {
    location.reload();
    return;
  }
  waiting.addEventListener("statechange", () => {
    if (waiting.state === "activated") location.reload();
  });
  waiting.postMessage({ type: "SKIP_WAITING" });
}

function keepCached(workers: ServiceWorkerContainer): void {
  started = true;
  workers.onmessage = ({ data }) => data === "full" && !registration?.active && report("offline", "full");
  // An installed app may stay open for weeks, so it looks again whenever it is picked up.
  document.addEventListener("visibilitychange", checkOffline);
  window.addEventListener("online", checkOffline);
  void checkOffline();
  void workers.ready.then(({ active }) => {
    active?.addEventListener("statechange", () => {
      if (active.state === "activated") void mend();
      // Another tab has applied an update, and this one still runs the old version.
      if (active.state === "redundant") report("update", true);
    });
    void mend();
  });
}

/** Finds out whether every file is cached, fetches any that is not, and looks for a new version. */
export async function checkOffline(): Promise<void> {
  if (!started || document.hidden) return;
  clearTimeout(retrying);
  try {
    registration = await navigator.serviceWorker.register("./sw.js");
    registration.onupdatefound = watchInstall;
    watchInstall();
  } catch (error) {
    if (Object(error).name === "SecurityError") return report("offline", "unsupported");
    if (!registration?.active)
      report("offline", Object(error).name === "QuotaExceededError" ? "full" : "missing");
  }
  await mend();
  // With no connection there is no news, and the next check tries again.
  await registration?.update().catch(() => {});
  if (status.value.offline === "ready") return;
  clearTimeout(retrying);
  retrying = window.setTimeout(checkOffline, retryMs);
  retryMs *= 2;
}

async function mend(): Promise<void> {
  const active = (await navigator.serviceWorker.getRegistration())?.active;
  // An app at the origin's root has a worker that covers this address too.
  if (active?.state !== "activated" || active.scriptURL !== new URL("./sw.js", location.href).href) return;
  const { port1, port2 } = new MessageChannel();
  active.postMessage({ type: "MEND" }, [port2]);
  await new Promise<void>((resolve) => {
    port1.onmessage = ({ data }) => resolve(report("offline", data));
  });
}

function watchInstall(): void {
  const installing = registration?.installing;
  const show = () => {
    if (registration?.waiting && registration.active) report("update", true);
    if (installing?.state === "activated") void mend();
    const isFirstFailure = installing?.state === "redundant" && !registration?.active;
    if (isFirstFailure && status.value.offline !== "full") report("offline", "missing");
  };
  installing?.addEventListener("statechange", show);
  show();
}
