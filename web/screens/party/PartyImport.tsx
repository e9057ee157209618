import { send } from "../../engine";
import type { Ignored, IncomingView, PartyImportScreen } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import { Choices, TextField, Toggle } from "../../ui/Fields";
import { FileButton } from "../../ui/FileButton";
import { Page } from "../../ui/Page";
import { Figures } from "./Figures";
import "./PartyImport.css";

const EXAMPLE = "Mira, level 4: Climb +7, Stealth −1\nBrann, level 3: HP 30, AC 17, Swim 3 ranks, Heal";

export function PartyImport({ view }: { view: PartyImportScreen }) {
  const actions = (
    <>
      <FileButton
        accept=".csv,.tsv,.txt,text/csv,text/plain"
        mostBytes={view.most_bytes}
        onFile={(data) => send({ type: "OpenPartyFile", data })}
      >
        Open a CSV file
      </FileButton>
      <Button
        once
        tone="primary"
        disabled={view.action === null}
        onClick={() => send({ type: "ImportParty" })}
      >
        {view.action ?? "Add characters"}
      </Button>
    </>
  );
  return (
    <Page title="Import a party" back="party" actions={actions}>
      <div class="party-import">
        <div class="stack">
          <TextField
            live
            rows={9}
            keep="party-import"
            label="Skill lines, or cells from a spreadsheet"
            placeholder={EXAMPLE}
            value={view.text}
            onChange={(text) => send({ type: "PasteParty", text })}
          />
          <p class="muted">
            A table needs a “Name” heading, and may have its characters in rows or in columns. Edit the text
            to change what is read.
          </p>
          {view.ignored.length > 0 && <IgnoredList ignored={view.ignored} />}
        </div>
        <section class="stack" aria-label="Preview">
          <p class="caption">Preview</p>
          <p class="party-import-problem" role="status">
            {view.problem}
          </p>
          {view.incoming.map((incoming, place) => (
            <Incoming key={place} incoming={incoming} place={place} />
          ))}
        </section>
      </div>
    </Page>
  );
}

function Incoming({
  incoming: { card, included, updates, as_new },
  place,
}: {
  incoming: IncomingView;
  place: number;
}) {
  const choose = (choice: { included?: boolean; as_new?: boolean }) =>
    send({ type: "ChooseIncoming", place, included, as_new, ...choice });
  return (
    <div class="panel stack">
      <div class="row">
        <Toggle on={included} onChange={(on) => choose({ included: on })}>
          {card.name}
        </Toggle>
        {included && updates !== null && (
          <Choices
            bare
            label={`${updates} is in the party already`}
            options={[
              [false, `Update ${updates}`],
              [true, "Add as new"],
            ]}
            value={as_new}
            onChange={(isNew) => choose({ as_new: isNew })}
          />
        )}
      </div>
      <Figures card={card} />
    </div>
  );
}

function IgnoredList({ ignored }: { ignored: readonly Ignored[] }) {
  return (
    <section class="panel stack party-ignored" aria-label="Ignored">
      <h2>Ignored</h2>
      {ignored.map(({ where, text, why, skill }, place) => (
        <div key={place} class="row">
          <p class="grow">
            <strong>{text}</strong>
            <span class="muted">{`${where}: ${why}`}</span>
          </p>
          {skill && (
            <Button
              label={`It is a skill: ${skill}`}
              onClick={() => send({ type: "TakeAsSkill", name: skill })}
            >
              It is a skill
            </Button>
          )}
        </div>
      ))}
    </section>
  );
}
