import type { ComponentChildren } from "preact";
import type { PlayersView, SeenRun } from "../../engine/protocol";
import { classes } from "../../ui/format";
import { RollDie } from "../../ui/RollDie";
import { TenseScene } from "../../ui/TenseScene";
import { Tracks } from "../../ui/Tracks";
import { useWakeLock } from "../../ui/useWakeLock";
import "./Players.css";

interface Props {
  view: PlayersView;
  /** Buttons for the corner. */
  children?: ComponentChildren;
}

/** What the players see, large enough to read across a table. */
export function Players({ view: { run, suspense, outcome }, children }: Props) {
  useWakeLock();
  return (
    <div class="players">
      <div class="row">
        <h1 class="grow">{run?.name ?? "Close Call"}</h1>
        {run?.round != null && <span class="figure">{`Round ${run.round}`}</span>}
        {children}
      </div>
      {suspense && <TenseScene scene={suspense} outcome={outcome} />}
      {run && <Seen run={run} />}
      {!run && !suspense && <p class="players-news muted">Nothing is at stake. Yet.</p>}
    </div>
  );
}

function Seen({ run }: { run: SeenRun }) {
  const { last_roll: roll, ending } = run;
  return (
    <>
      <Tracks tracks={run.tracks} />
      <div class="players-news" role="status">
        {ending ? (
          <>
            <p class="caption">{ending[0]}</p>
            <h2>{ending[1]}</h2>
            <p>{ending[2]}</p>
          </>
        ) : (
          roll && (
            <h2 class="row">
              <RollDie key={JSON.stringify(roll)} roll={roll} />
              {`${roll.who} ${roll.verdict}`}
            </h2>
          )
        )}
        {run.events.map((text, index) => (
          <p key={index} class="players-event">
            {text}
          </p>
        ))}
        {run.dcs.length > 0 && <p class="muted">{run.dcs.join(" · ")}</p>}
      </div>
      <ul class="players-cast">
        {run.cast.map(({ name, status, has_turn }, index) => (
          <li key={index} class={classes("panel", has_turn && "players-turn")}>
            <span class="figure">{name}</span>
            <small>{[has_turn && "Your turn", status].filter(Boolean).join(" · ")}</small>
          </li>
        ))}
      </ul>
    </>
  );
}
