import type { StandInsView } from "../../engine/protocol";
import { Stepper } from "../../ui/Numbers";
import "./StandIns.css";

interface Props {
  view: StandInsView;
  onChange: (change: { count?: number; modifier?: number }) => unknown;
}

export function StandIns({ view: { count, most, modifier }, onChange }: Props) {
  return (
    <fieldset class="row stand-ins">
      <legend class="muted">With nobody from a party, these stand in:</legend>
      <Stepper
        label="Characters"
        value={count}
        min={1}
        max={most}
        onChange={(count) => onChange({ count })}
      />
      <Stepper
        signed
        label="Modifier"
        value={modifier}
        min={-99}
        max={99}
        usual={[-5, 24]}
        onChange={(modifier) => onChange({ modifier })}
      />
    </fieldset>
  );
}
