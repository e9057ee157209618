import { send } from "../../engine";
import type { Ended } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import "./Ending.css";

export function Ending({ run, ended, result }: { run: string; ended: Ended; result: string }) {
  return (
    <section class={`ending stack ending-${ended.result}`} aria-label="Ending">
      <p class="caption">{result}</p>
      <h2>{ended.name}</h2>
      {ended.text && <p dir="auto">{ended.text}</p>}
      <div class="row">
        <Button once tone="primary" onClick={() => send({ type: "Go", screen: "runs" })}>
          Done
        </Button>
        <Button once onClick={() => send({ type: "RunAgain", run })}>
          Run it again
        </Button>
        <Button once onClick={() => send({ type: "KeepRun", run })}>
          Keep as a scenario
        </Button>
        {ended.by_hand && (
          <Button once onClick={() => send({ type: "ReopenRun", run })}>
            Play on
          </Button>
        )}
      </div>
    </section>
  );
}
