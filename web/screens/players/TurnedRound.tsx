import { RotateCw } from "lucide-preact";
import { send } from "../../engine";
import type { PlayersScreen, PlayersView } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import { Players } from "./Players";

/** The tablet turned to the players: their view, and one button that turns it back. */
export function TurnedRound({ screen, players }: { screen: PlayersScreen; players: PlayersView }) {
  return (
    <main>
      <Players view={players}>
        <Button
          once
          tone="quiet"
          class="muted"
          icon={RotateCw}
          onClick={() => send({ type: "Go", screen: screen.back, subject: screen.subject })}
        >
          Back to the GM
        </Button>
      </Players>
    </main>
  );
}
