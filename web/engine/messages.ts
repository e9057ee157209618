/** What the worker tells the page. The page sends it nothing but requests, as JSON in UTF-8. */
export type WorkerMessage =
  | { kind: "progress"; fraction: number }
  /** It holds the lock that has its name. */
  | { kind: "alive" }
  /** Sent before Python is called, which tells a slow worker from a dead one. */
  | { kind: "received" }
  /** Python has started (with no text), or has replied. */
  | { kind: "done"; text: string }
  /** Our Python raised an exception: the same request would raise it again. */
  | { kind: "raised"; message: string }
  | { kind: "failed"; message: string };
