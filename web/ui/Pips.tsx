import { Check, X } from "lucide-preact";
import { classes } from "./format";
import "./Pips.css";

interface Props {
  label: string;
  filled: number;
  of: number;
  tone?: "neutral" | "good" | "bad";
}

/** A tally that fills. Ticks and crosses tell good from bad without colour. */
export function Pips({ label, filled, of, tone = "neutral" }: Props) {
  const Mark = { good: Check, bad: X, neutral: null }[tone];
  return (
    <span class={`pips pips-${tone}`} role="img" aria-label={`${label}: ${filled} of ${of}`}>
      {Array.from({ length: of }, (_, index) => (
        <span key={index} class={classes("pip", index < filled && "pip-filled")}>
          {Mark && index < filled && <Mark aria-hidden size="70%" strokeWidth={4} />}
        </span>
      ))}
    </span>
  );
}
