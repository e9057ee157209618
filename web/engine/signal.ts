import { useLayoutEffect, useState } from "preact/hooks";

export type Listener<T> = (value: T) => void;

/** A value that tells its listeners each time it is set. */
export class Signal<T> {
  private readonly listeners = new Set<Listener<T>>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  /** Returns the function that stops listening. */
  listen(listener: Listener<T>): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

/** The signal's value, repainting the component when it changes. */
export function useSignal<T>(signal: Signal<T>): T {
  const [, repaint] = useState(signal.value);
  useLayoutEffect(() => {
    repaint(signal.value);
    return signal.listen(repaint);
  }, [signal]);
  return signal.value;
}
