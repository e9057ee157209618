/** Names in Hebrew or Arabic stand among our own words and numbers, which must not turn round with them. */
import { options, type VNode } from "preact";

const LETTER = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
/** A name may hold hyphens, numbers and brackets, and end in a number unless that begins a tally. */
const RIGHT_TO_LEFT = new RegExp(
  `${LETTER}(?:[-\\d '’"()]{0,8}${LETTER})*(?: \\d+(?!\\d| ?[→/]| of ))?\\)?`,
  "g",
);
const OVERRIDES = /[\u202a-\u202e\u2066-\u2069]/g;
const LEFT_TO_RIGHT_MARK = "\u200e";

function fenced(child: unknown): unknown {
  if (Array.isArray(child)) return child.map(fenced);
  if (typeof child !== "string") return child;
  return child.replace(OVERRIDES, "").replace(RIGHT_TO_LEFT, `$&${LEFT_TO_RIGHT_MARK}`);
}

/** Applies to all text that is drawn, except in an element with its own `dir`: that is the GM's own prose. */
export function fenceRightToLeftText(): void {
  const earlier = options.vnode;
  options.vnode = (vnode) => {
    const { type, props } = vnode as VNode<{ dir?: string }>;
    if (typeof type === "string" && !props.dir && props.children)
      Object.assign(props, { children: fenced(props.children) });
    earlier?.(vnode);
  };
}
