import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { classes } from "./format";
import "./Button.css";

const SETTLE_MS = 250;

export interface ButtonProps {
  onClick: () => unknown;
  children?: ComponentChildren;
  icon?: LucideIcon;
  /** The accessible name, where the content does not give it. */
  label?: string;
  tone?: "plain" | "primary" | "good" | "bad" | "quiet";
  pressed?: boolean;
  /** Looks closed but still works: warn, never forbid. */
  dim?: boolean;
  disabled?: boolean;
  /** Records something, so a bounced finger must not do it twice, nor hit what appears beneath. */
  once?: boolean;
  class?: string;
}

function pressOnce(action: () => unknown): void {
  const root = document.documentElement;
  if (root.hasAttribute("data-settling")) return;
  root.toggleAttribute("data-settling", true);
  setTimeout(() => root.toggleAttribute("data-settling", false), SETTLE_MS);
  action();
}

export function Button({ onClick, children, icon: Icon, tone = "plain", once, ...props }: ButtonProps) {
  return (
    <button
      type="button"
      class={classes("button", `button-${tone}`, props.dim && "button-dim", once && "once", props.class)}
      aria-label={props.label}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={() => (once ? pressOnce(onClick) : onClick())}
    >
      {Icon && <Icon aria-hidden size="1.25em" />}
      {children}
    </button>
  );
}
