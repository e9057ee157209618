/** Marks each element that holds a long unbroken word, so that it may break. Ordinary words never do. */
import { options, type VNode } from "preact";

const LONG_WORD = /\S{18}/;

function hasLongWord(child: unknown): boolean {
  return Array.isArray(child) ? child.some(hasLongWord) : typeof child === "string" && LONG_WORD.test(child);
}

export function breakLongWords(): void {
  const earlier = options.vnode;
  options.vnode = (vnode) => {
    const { type, props } = vnode as VNode;
    if (typeof type === "string" && hasLongWord(props.children))
      Object.assign(props, { "data-long-word": "" });
    earlier?.(vnode);
  };
}
