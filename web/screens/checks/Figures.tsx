import type { ComponentChildren } from "preact";
import { Stepper } from "../../ui/Numbers";
import { type CheckView, DC, MODIFIER, RATING, SHIFT, setCheck, setFigures } from "./form";

/** The numbers that this kind of check needs: the roller's on the left, the task's on the right. */
export function Figures({
  view: { setup, roller },
  children,
}: {
  view: CheckView;
  children: ComponentChildren;
}) {
  const { way } = setup;
  const own = way === "under" ? "score" : "modifier";
  const byHand = roller.id !== "" && roller.by_hand[own] != null;
  return (
    <div class="check-pair check-figures">
      <Stepper
        key={own}
        {...(way === "under" ? RATING : MODIFIER)}
        label={`${way === "under" ? "Score" : "Modifier"}${byHand ? ", by hand" : ""}`}
        value={roller[own]}
        onChange={(value) => setFigures({ [own]: value })}
        onClear={byHand ? () => setFigures({ [own]: null }) : undefined}
      />
      {way === "dc" && <Stepper {...DC} label="DC" value={setup.dc} onChange={(dc) => setCheck({ dc })} />}
      {way === "under" && (
        <Stepper {...SHIFT} label="Shift" value={setup.shift} onChange={(shift) => setCheck({ shift })} />
      )}
      {way === "opposed" && (
        <Stepper
          {...MODIFIER}
          label="Opponent’s modifier"
          value={setup.opponent}
          onChange={(opponent) => setCheck({ opponent })}
        />
      )}
      {(way === "active" || way === "passive") && (
        <>
          <Stepper
            {...MODIFIER}
            label="Threshold"
            value={setup.threshold}
            onChange={(threshold) => setCheck({ threshold })}
          />
          {children}
          <Stepper
            {...DC}
            label="Fallback DC"
            value={setup.fallback}
            start={setup.dc}
            onChange={(fallback) => setCheck({ fallback })}
            onClear={() => setCheck({ fallback: null })}
          />
        </>
      )}
    </div>
  );
}
