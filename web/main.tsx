import { render } from "preact";
import { App } from "./App";
import { start, useView } from "./engine";
import { Startup } from "./screens/frame/Startup";
import { PlayersWindow } from "./screens/players/PlayersWindow";
import { Arrivals } from "./screens/sharing/Arrivals";

function GameMaster() {
  return useView() ? (
    <Arrivals>
      <App />
    </Arrivals>
  ) : (
    <Startup />
  );
}

const root = document.getElementById("app") as HTMLElement;

// The players' window only mirrors the GM's: it starts no engine and touches no storage.
if (location.hash === "#players") {
  render(<PlayersWindow />, root);
} else {
  void start().then(() => render(<GameMaster />, root));
}
