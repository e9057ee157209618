import { useEffect } from "preact/hooks";

/** Keeps the screen awake while mounted. The lock is lost whenever the page is hidden, so it is retaken. */
export function useWakeLock(): void {
  useEffect(() => {
    let held: Promise<WakeLockSentinel | null> | undefined;
    const take = () => {
      // A browser may refuse, as on a low battery; play goes on without it.
      if (!document.hidden) held = navigator.wakeLock?.request("screen").catch(() => null);
    };
    take();
    document.addEventListener("visibilitychange", take);
    return () => {
      document.removeEventListener("visibilitychange", take);
      void held?.then((lock) => lock?.release());
    };
  }, []);
}
