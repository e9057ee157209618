import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Reply } from "../engine/protocol";
import { Button } from "./Button";
import { TextField } from "./Fields";
import "./Fields.css";

interface Props {
  label: string;
  action: string;
  field: string;
  onAdd: (name: string) => Promise<Reply>;
}

/** A name and its button. The field empties at once, ready for the next; refused text comes back. */
export function AddField({ label, action, field, onAdd }: Props) {
  const [name, setName] = useState("");
  const add = async (typed: string) => {
    setName("");
    if ((await onAdd(typed)).refusal) setName((next) => next || typed);
  };
  return (
    <div class="row add-field">
      <TextField
        live
        bare
        class="grow"
        label={label}
        placeholder={label}
        field={field}
        value={name}
        onChange={(typed) => void setName(typed)}
        onEnter={add}
      />
      <Button once icon={Plus} onClick={() => add(name)}>
        {action}
      </Button>
    </div>
  );
}
