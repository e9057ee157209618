import { ScrollText } from "lucide-preact";
import { Fragment } from "preact";
import { send } from "../../engine";
import type { EntryView, LogScreen } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import { Empty, Page } from "../../ui/Page";
import "./Log.css";

export function Log({ view: { entries, older, is_latest } }: { view: LogScreen }) {
  const open = (subject: string) => send({ type: "Go", screen: "log", subject });
  return (
    <Page
      title="Log"
      class="log"
      actions={
        <>
          <Button disabled={is_latest} onClick={() => open("")}>
            Latest
          </Button>
          <Button disabled={older === null} onClick={() => open(older ?? "")}>
            Older
          </Button>
        </>
      }
    >
      {entries.length === 0 && (
        <Empty icon={ScrollText}>
          <p>Every roll and ruling is written here, with its working. Make a check to begin.</p>
          <Button tone="primary" onClick={() => send({ type: "Go", screen: "check" })}>
            Make a check
          </Button>
        </Empty>
      )}
      {entries.map((entry, index) => (
        <Fragment key={entry.id}>
          {entry.day !== entries[index - 1]?.day && <h2>{entry.day}</h2>}
          <LogEntry entry={entry} />
        </Fragment>
      ))}
    </Page>
  );
}

export function LogEntry({ entry }: { entry: EntryView }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls a long log by its entries
    <article class="log-entry" tabIndex={0}>
      <span class="muted">{entry.time}</span>
      <div>
        <strong>{entry.title}</strong> {entry.topic && <span class="caption">{entry.topic}</span>}
        {entry.lines.map((line, index) => (
          <p key={index} class="muted">
            {line}
          </p>
        ))}
      </div>
    </article>
  );
}
