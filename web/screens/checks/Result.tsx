import type { ShownRoll } from "../../engine/protocol";
import { Die } from "../../ui/Die";

const TONES = { success: "good", failure: "bad", "below-threshold": "bad", "backed-out": "neutral" } as const;

/** A roll that was made, with its working. */
export function Result({ roll, earlier }: { roll: ShownRoll; earlier?: boolean }) {
  const tone = roll.outcome && !earlier ? TONES[roll.outcome] : "neutral";
  return (
    <section class={`panel check-result check-result-${tone}`} aria-label="Result">
      <Die key={roll.serial} tumble sides={roll.sides ?? 20} text={roll.die} tone={tone} />
      <div class="grow">
        <p>
          {earlier && <span class="muted">Before: </span>}
          <strong class="figure">{roll.headline}</strong> <span class="muted">{roll.title}</span>
        </p>
        {roll.lines.map((line, index) => (
          <p key={index}>{line}</p>
        ))}
      </div>
    </section>
  );
}
