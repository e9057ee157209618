import { Dices, Percent, WifiOff } from "lucide-preact";
import { useStatus } from "../../engine";
import { Recovery, UpdateNotice } from "../../ui/StatusBar";
import "./Startup.css";

/** Shown while there is no view to paint: on a first visit, and just after an update. */
export function Startup() {
  const { engine } = useStatus();
  return (
    <main class="startup">
      <img src="./icon.svg" alt="" width="112" height="112" />
      <h1>Close Call</h1>
      <p class="startup-pitch">A game master’s companion for skill checks.</p>
      {engine.state === "failed" ? (
        <div class="startup-failure" role="alert">
          <h2>Close Call could not start</h2>
          <p>{engine.message}</p>
          <p>Anything you have saved is untouched.</p>
          <Recovery />
        </div>
      ) : (
        <label class="startup-progress">
          <progress value={engine.state === "loading" ? engine.progress : 1} />
          Setting the table…
        </label>
      )}
      <UpdateNotice />
      <ul>
        <li>
          <Dices aria-hidden /> Run checks, chases and traps, with real dice or the app’s.
        </li>
        <li>
          <Percent aria-hidden /> See the true odds before anyone rolls.
        </li>
        <li>
          <WifiOff aria-hidden /> No account. After this download it works offline.
        </li>
      </ul>
    </main>
  );
}
