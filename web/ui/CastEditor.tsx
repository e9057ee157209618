import { UserMinus } from "lucide-preact";
import type { CastRow, Reply } from "../engine/protocol";
import { Button } from "./Button";
import { TextField } from "./Fields";
import { Stepper } from "./Numbers";

interface Props {
  row: CastRow;
  onEdit: (change: { name?: string; modifier?: number }) => Promise<Reply>;
  onRemove: () => unknown;
}

/** One participant of a run. Someone with no figures of their own gets a name and one modifier. */
export function CastEditor({ row: { name, modifier }, onEdit, onRemove }: Props) {
  return (
    <div class="row">
      {modifier === null ? (
        <strong class="grow">{name}</strong>
      ) : (
        <>
          <TextField
            bare
            class="grow"
            label={`Name of ${name}`}
            value={name}
            onChange={(typed) => (typed.trim() ? onEdit({ name: typed }) : undefined)}
          />
          <Stepper
            bare
            signed
            label={`${name}’s modifier`}
            value={modifier}
            min={-99}
            max={99}
            usual={[-5, 20]}
            onChange={(modifier) => onEdit({ modifier })}
          />
        </>
      )}
      <Button once icon={UserMinus} label={`Remove ${name}`} onClick={onRemove} />
    </div>
  );
}
