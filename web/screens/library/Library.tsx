import { Copy, Ellipsis, Pencil, Play, Plus, Printer, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { send } from "../../engine";
import type { LibraryCard, LibraryScreen, Request } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import { TextField } from "../../ui/Fields";
import { Page } from "../../ui/Page";
import { Sheet } from "../../ui/Sheet";
import { ShareButton } from "../sharing/ShareButton";
import { Starters } from "./Starters";
import "./Library.css";

export function Library({ view }: { view: LibraryScreen }) {
  const [starting, setStarting] = useState(false);
  const [managed, setManaged] = useState("");
  const managing = view.scenarios.find(({ id }) => id === managed);
  if (view.total === 0) {
    return (
      <Page title="Prepare">
        <p class="muted">Design a scene before game night. Your scenarios will be kept here.</p>
        <Starters view={view} />
        <Deleted cards={view.deleted} />
      </Page>
    );
  }
  return (
    <Page
      title="Prepare"
      actions={
        <>
          <TextField
            bare
            live
            class="grow"
            label="Search scenarios"
            placeholder="Search"
            value={view.search}
            onChange={(search) => send({ type: "SearchLibrary", search })}
          />
          <Button tone="primary" icon={Plus} onClick={() => setStarting(true)}>
            New scenario
          </Button>
        </>
      }
    >
      {view.scenarios.length === 0 && <p class="muted">No scenario has those words.</p>}
      <div class="cards">
        {view.scenarios.map((scenario) => (
          <Scenario key={scenario.id} scenario={scenario} onManage={() => setManaged(scenario.id)} />
        ))}
      </div>
      {view.more > 0 && (
        <Button onClick={() => send({ type: "ShowMoreScenarios" })}>Show more ({view.more} left)</Button>
      )}
      <Deleted cards={view.deleted} />
      {starting && (
        <Sheet wide title="New scenario" onClose={() => setStarting(false)}>
          <Starters view={view} />
        </Sheet>
      )}
      {managing && <Manage scenario={managing} onClose={() => setManaged("")} />}
    </Page>
  );
}

function Scenario({
  scenario: { id, name, about, lacks },
  onManage,
}: {
  scenario: LibraryCard;
  onManage: () => void;
}) {
  return (
    <article class="panel stack library-card">
      <h2>{name}</h2>
      <p class="muted">
        {lacks && <strong class="draft-mark">Draft</strong>} {lacks || about}
      </p>
      <div class="row">
        <Button
          class="grow"
          icon={Pencil}
          label={`Edit ${name}`}
          onClick={() => send({ type: "Go", screen: "design", subject: id })}
        >
          Edit
        </Button>
        <RunButton id={id} name={name} isDraft={lacks !== ""} />
        <Button icon={Ellipsis} label={`More for ${name}`} onClick={onManage} />
      </div>
    </article>
  );
}

function Deleted({ cards }: { cards: LibraryScreen["deleted"] }) {
  if (cards.length === 0) return null;
  return (
    <section class="panel stack" aria-label="Deleted scenarios">
      <h2>Deleted, but kept until you erase them</h2>
      {cards.map(({ id: scenario, name, text }) => (
        <div key={scenario} class="row">
          <div class="grow">
            <strong>{name}</strong>
            <p class="muted">{text}</p>
          </div>
          <Button
            once
            label={`Bring back ${name}`}
            onClick={() => send({ type: "BringBackScenario", scenario })}
          >
            Bring back
          </Button>
          <Button
            once
            tone="quiet"
            label={`Erase ${name}`}
            onClick={() => send({ type: "EraseScenario", scenario })}
          >
            Erase
          </Button>
        </div>
      ))}
    </section>
  );
}

export function RunButton({ id, name, isDraft }: { id: string; name: string; isDraft: boolean }) {
  return (
    <Button
      tone={isDraft ? "plain" : "primary"}
      dim={isDraft}
      icon={Play}
      label={`Run ${name}`}
      onClick={() => send({ type: "SetUpPrepared", scenario: id })}
    >
      Run
    </Button>
  );
}

function Manage({ scenario: { id, name }, onClose }: { scenario: LibraryCard; onClose: () => void }) {
  const finish = (request: Request) => {
    onClose();
    return send(request);
  };
  return (
    <Sheet title={name} onClose={onClose}>
      <TextField
        label="Name"
        value={name}
        onChange={(typed) => send({ type: "EditScenario", scenario: id, edit: { blank: "name", typed } })}
      />
      <div class="row">
        <Button once icon={Copy} onClick={() => finish({ type: "CopyScenario", scenario: id })}>
          Make a copy
        </Button>
        <Button icon={Printer} onClick={() => finish({ type: "Go", screen: "print", subject: id })}>
          Print
        </Button>
        <ShareButton what="scenario" subject={id} />
        <Button
          once
          tone="bad"
          icon={Trash2}
          onClick={() => finish({ type: "DeleteScenario", scenario: id })}
        >
          Delete
        </Button>
      </div>
    </Sheet>
  );
}
