import { Lock } from "lucide-preact";
import { send } from "../../engine";
import type { TriesView } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import { Help } from "../../ui/Help";
import { Pips } from "../../ui/Pips";
import type { CheckView } from "./form";

/** The strikes against whoever is rolling, and the ways to open or close the task. */
export function Tries({ view, tries }: { view: CheckView; tries: TriesView }) {
  const { state } = tries;
  const reopenings = [
    ["rank", "New rank"],
    ["extra", tries.extra_try],
    ["time", "Time has passed"],
  ] as const;
  return (
    <section class="panel stack check-tries" aria-label="Tries">
      <div class="row">
        <Pips label="Failures" tone="bad" filled={tries.failures} of={tries.pips} />
        <p class="grow">
          <strong>{view.setup.task}</strong>
          <span class="check-standing">
            {(state === "spent" || state === "closed") && <Lock aria-hidden size="1em" />} {tries.text}
          </span>
        </p>
        <Button once onClick={() => send({ type: "CloseTask", closed: state !== "closed" })}>
          {state === "closed" ? "Open it again" : "Close it"}
        </Button>
        <Help {...view.help.tries} />
      </div>
      {state === "spent" && (
        <div class="answer-buttons">
          {reopenings.map(([how, label]) => (
            <Button key={how} once onClick={() => send({ type: "ReopenTask", how })}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
