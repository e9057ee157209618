/** The service worker's life as the page sees it: the first caching, and updates that wait for a tap. */
import { report, status } from "./status";

const FIRST_RETRY_MS = 4000;

let registration: ServiceWorkerRegistration | undefined;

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
  const check = async () => {
    if (document.hidden) return;
    try {
      registration = await workers.register("./sw.js");
      registration.onupdatefound = watchInstall;
      watchInstall();
      await registration.update();
    } catch (error) {
      // Anything else is the network, and the next check tries again.
      if (error instanceof DOMException && error.name === "SecurityError") report("offline", "unsupported");
    }
  };
  // An installed app may stay open for weeks, so it looks for a new version whenever it is picked up.
  document.addEventListener("visibilitychange", check);
  window.addEventListener("online", check);
  const checkUntilCached = (delayMs: number) => {
    if (status.value.offline !== "pending") return;
    void check();
    setTimeout(checkUntilCached, delayMs, delayMs * 2);
  };
  checkUntilCached(FIRST_RETRY_MS);

  // A worker becomes active only after it has cached every file.
  void workers.ready.then(({ active }) => {
    const show = () => {
      if (active?.state === "activated") report("offline", "ready");
      // Another tab has applied an update, and this one still runs the old version.
      if (active?.state === "redundant") report("update", true);
    };
    active?.addEventListener("statechange", show);
    show();
  });
}

function watchInstall(): void {
  const show = () => {
    if (registration?.waiting && registration.active) report("update", true);
  };
  registration?.installing?.addEventListener("statechange", show);
  show();
}
