import { Check, Eye } from "lucide-preact";
import { send } from "../../engine";
import type { Latest, NoticeView } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import { RollDie } from "../../ui/RollDie";
import "./News.css";

interface Props {
  run: string;
  latest: Latest | null;
  notices: NoticeView[];
}

/** Unread events and the last step. It has a column of its own, so that news moves no button. */
export function News({ run, latest, notices }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="news" aria-label="What happened" tabIndex={0}>
      {notices.map(({ id, source, text, shown_to_players }) => (
        <div key={id} class="notice">
          <p>
            <strong class="figure">{source}</strong> {text}
          </p>
          <div class="row">
            <Button
              icon={Eye}
              tone="quiet"
              label={`Show players: ${source}`}
              pressed={shown_to_players}
              onClick={() => send({ type: "ReadNotice", run, notice: id, show_players: true })}
            />
            <Button
              once
              tone="quiet"
              icon={Check}
              label={`Read: ${source}`}
              onClick={() => send({ type: "ReadNotice", run, notice: id })}
            >
              Read
            </Button>
          </div>
        </div>
      ))}
      {latest && (
        <div class="latest">
          <div class="latest-head">
            {latest.roll && <RollDie key={latest.key} roll={latest.roll} />}
            <h2>{latest.title}</h2>
          </div>
          {latest.lines.map((line, index) => (
            <p key={index}>{line}</p>
          ))}
          {latest.earlier.length > 0 && (
            <ol class="earlier muted" aria-label="Before that">
              {latest.earlier.map((title, index) => (
                <li key={index}>{title}</li>
              ))}
            </ol>
          )}
        </div>
      )}
    </section>
  );
}
