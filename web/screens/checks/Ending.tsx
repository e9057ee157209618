import { send } from "../../engine";
import type { TenseEnding } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import { Sheet } from "../../ui/Sheet";
import { TenseScene } from "../../ui/TenseScene";
import { Result } from "./Result";

/** How a tense moment ended, in a check or a run. */
export function Ending({ ending: { roll, scene } }: { ending: TenseEnding }) {
  const dismiss = () => send({ type: "DismissEnding" });
  return (
    <Sheet
      insistent
      title="The moment is over"
      onClose={dismiss}
      footer={
        <Button once tone="primary" onClick={dismiss}>
          Carry on
        </Button>
      }
    >
      <TenseScene scene={scene} outcome={roll.outcome} />
      <Result roll={roll} />
    </Sheet>
  );
}
