import { RotateCw } from "lucide-preact";
import { send } from "../../engine";
import type { PlayersScreen, PlayersView } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import { Blockers } from "../../ui/StatusBar";
import { useBack } from "../../ui/useBack";
import { useWakeLock } from "../../ui/useWakeLock";
import { Players } from "./Players";

/** The tablet turned to the players: their view, and one button that turns it back. */
export function TurnedRound({ screen, players }: { screen: PlayersScreen; players: PlayersView }) {
  const turnBack = () => send({ type: "Go", screen: screen.back, subject: screen.subject });
  useBack("screen", turnBack);
  useWakeLock();
  return (
    <main>
      <Blockers />
      <Players view={players}>
        <Button once tone="quiet" class="muted" icon={RotateCw} onClick={turnBack}>
          Back to the GM
        </Button>
      </Players>
    </main>
  );
}
