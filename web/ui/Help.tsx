import { CircleHelp } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "./Button";
import { Sheet } from "./Sheet";

/** A rule in a few lines, one tap from where it is used. */
export function Help({ title, lines }: { title: string; lines: readonly string[] }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        tone="quiet"
        class="muted"
        icon={CircleHelp}
        label={`About: ${title}`}
        onClick={() => setOpen(true)}
      />
      {open && (
        <Sheet title={title} onClose={() => setOpen(false)}>
          {lines.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </Sheet>
      )}
    </>
  );
}
