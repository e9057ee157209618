import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { send } from "../../engine";
import type { PreviewReceived, ReceivedView, Reply } from "../../engine/protocol";
import { Signal, useSignal } from "../../engine/signal";
import { Button } from "../../ui/Button";
import { FieldRefusal } from "../../ui/Refusals";
import { Sheet } from "../../ui/Sheet";
import { opensOutsideApp } from "../campaigns/install";
import { Players } from "../players/Players";
import "./Share.css";

type Origin = PreviewReceived["origin"];

interface Arrival {
  origin: Origin;
  /** Null until Python has answered. */
  reply: Reply | null;
}

const arrival = new Signal<Arrival | null>(null);

/** Shows what a link or file holds, or why it cannot be opened. Nothing is stored until the GM agrees. */
export async function preview(origin: Origin): Promise<void> {
  arrival.set({ origin, reply: null });
  const reply = await send({ type: "PreviewReceived", origin });
  if (arrival.value?.origin === origin) arrival.set({ origin, reply });
}

function hasLink(): boolean {
  return location.hash.startsWith("#c");
}

/** The link stays in the address until now, so that a reload halfway does not lose it. */
function close(): void {
  if (hasLink()) history.replaceState(null, "", location.pathname + location.search);
  arrival.set(null);
}

/** Stands around the app: a preview lies over it, and a players' link takes its place. */
export function Receive({ children }: { children: ComponentChildren }) {
  const current = useSignal(arrival);
  useEffect(() => {
    const follow = () => hasLink() && preview({ type: "FromLink", text: location.hash });
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const query_reply = current?.reply?.query_reply;
  if (query_reply?.type === "PlayersReply")
    return (
      <main>
        <Players view={query_reply.view}>
          <Button tone="quiet" class="muted" icon={X} onClick={close}>
            Close this snapshot
          </Button>
        </Players>
      </main>
    );
  return (
    <>
      {children}
      {current && <ArrivalSheet {...current} />}
    </>
  );
}

function ArrivalSheet({ origin, reply }: Arrival) {
  if (reply?.query_reply?.type === "ReceivedView")
    return <Preview view={reply.query_reply} origin={origin} />;
  const noun = origin.type === "FromLink" ? "link" : "file";
  return (
    <Sheet title={reply ? `This ${noun} cannot be opened` : `Opening the ${noun}…`} onClose={close}>
      {/* Claims the refusal, so that it is not shown again as a toast. */}
      <div hidden>
        <FieldRefusal field="" />
      </div>
      {reply && <p role="alert">{reply.refusal?.message}</p>}
      {reply && <p class="muted">Nothing was changed.</p>}
    </Sheet>
  );
}

function Preview({ view, origin }: { view: ReceivedView; origin: Origin }) {
  const accept = (merge: boolean) => {
    close();
    void send({ type: "Receive", origin, merge });
  };
  const footer = (
    <>
      <Button tone="quiet" onClick={close}>
        Not now
      </Button>
      {view.can_merge && (
        <Button once onClick={() => accept(true)}>
          Update mine instead…
        </Button>
      )}
      <Button once tone="primary" onClick={() => accept(false)}>
        {view.action}
      </Button>
    </>
  );
  return (
    <Sheet insistent title={`${view.kind}: ${view.title}`} onClose={close} footer={footer}>
      <ul class="arrival-lines">
        {view.lines.map((line, place) => (
          <li key={place}>{line}</li>
        ))}
      </ul>
      <p class="muted">{view.note}</p>
      {hasLink() && opensOutsideApp() && (
        <p class="share-note">
          Is Close Call on your Home Screen? That app keeps its own data. Copy this link instead, and paste it
          there under Campaign.
        </p>
      )}
    </Sheet>
  );
}
