import { send } from "../../engine";
import type { ShownRoll } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import { Sheet } from "../../ui/Sheet";
import { TenseScene } from "../../ui/TenseScene";
import { Result } from "./Result";

/** How a tense moment ended. */
export function Ending({ roll }: { roll: ShownRoll }) {
  const dismiss = () => send({ type: "DismissEnding", serial: roll.serial });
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
      {roll.scene && <TenseScene scene={roll.scene} outcome={roll.outcome} />}
      <Result roll={roll} />
    </Sheet>
  );
}
