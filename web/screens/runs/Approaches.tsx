import { Dices, Lock } from "lucide-preact";
import { useState } from "preact/hooks";
import { send } from "../../engine";
import type { Answer, ApproachRow } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import { Die } from "../../ui/Die";
import { classes } from "../../ui/format";
import { Sheet } from "../../ui/Sheet";
import "./Approaches.css";

export function Approaches({ run, rows }: { run: string; rows: ApproachRow[] }) {
  return (
    <ul class="approaches" aria-label="Approaches">
      {rows.map((row) => (
        <Approach key={row.name} run={run} row={row} />
      ))}
    </ul>
  );
}

function Approach({ run, row }: { run: string; row: ApproachRow }) {
  const [explaining, setExplaining] = useState(false);
  const { name, takes, closed, dc, dc_kind } = row;
  const act = (label: string, ...answers: Answer[]) => ({
    once: true,
    dim: closed !== "",
    label: `${label}: ${name}`,
    onClick: () => send({ type: "Act", run, approach: name, answers }),
  });
  return (
    <li class={classes("approach", closed && "approach-closed")}>
      <Button tone="quiet" class="approach-about" onClick={() => setExplaining(true)}>
        <span class="approach-name">
          {name}
          <small>
            {closed && <Lock aria-hidden size="1em" />}
            {closed || row.summary}
          </small>
        </span>
        {dc && (
          <span class="approach-dc figure">
            <small>{dc_kind}</small> {dc}
          </span>
        )}
      </Button>
      <div class="approach-results">
        {takes === "verdict" && (
          <>
            <Button tone="good" {...act("Pass", { choice: "pass" })}>
              Pass
            </Button>
            <Button tone="bad" {...act("Fail", { choice: "fail" })}>
              Fail
            </Button>
          </>
        )}
        {takes === "nothing" ? (
          <Button {...act("Do it")}>Do it</Button>
        ) : (
          <>
            <Button class={takes === "verdict" ? "approach-icon" : undefined} {...act("Roll")}>
              <span class="approach-die">
                <Die sides={20} text="" />
              </span>
              Roll
            </Button>
            <Button
              class="approach-icon"
              icon={Dices}
              {...act("App rolls", ...Array<Answer>(row.rollers ?? 1).fill({}))}
            >
              App
            </Button>
          </>
        )}
      </div>
      {explaining && (
        <Sheet title={name} onClose={() => setExplaining(false)}>
          {closed && <p>{`${closed}. It still works on your word.`}</p>}
          <p class="muted">{row.summary}</p>
          {row.working.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </Sheet>
      )}
    </li>
  );
}
