import type { Suspense } from "../engine/protocol";
import { Die } from "./Die";
import { classes } from "./format";
import "./TenseScene.css";

const MOST_MARKS = 30;

interface Props {
  scene: Suspense;
  /** How the moment ended, once it has. */
  outcome?: string | null;
}

/** The dice of a tense moment, climbing toward the level. The hatching is how far the next one can reach. */
export function TenseScene({ scene: { level, faces, total, sides, narration, paid_from }, outcome }: Props) {
  const limit = paid_from ? `${level} ${paid_from}` : `level ${level}`;
  return (
    <section
      class={classes(
        "tense",
        outcome ? `tense-${outcome}` : total >= level && "tense-brink",
        total > level && "tense-over",
      )}
      style={{ "--level": level, "--total": total, "--sides": sides, "--last": faces.at(-1) ?? 0 }}
      aria-label="Tense moment"
    >
      <div class="tense-head">
        <p class="tense-total figure" role="status">
          <strong key={total}>{total}</strong> against {limit}
        </p>
        <p class="row tense-dice">
          {faces.map((face, index) => (
            <Die
              key={index}
              tumble
              sides={sides}
              text={String(face)}
              tone={total > level && index === faces.length - 1 ? "bad" : "neutral"}
            />
          ))}
        </p>
      </div>
      <div class={classes("tense-track", level <= MOST_MARKS && "tense-marked")} aria-hidden="true">
        <span class="tense-beyond" />
        {!outcome && total < level && <span class="tense-reach" />}
        <span class="tense-climb" />
        <span class="tense-edge" />
      </div>
      <p key={narration} class="tense-narration">
        {narration}
      </p>
    </section>
  );
}
