import { render } from "preact";
import { App } from "./App";
import { start, useView } from "./engine";
import { PlayersWindow } from "./screens/players/PlayersWindow";
import { Startup } from "./screens/Startup";
import { Arrivals } from "./screens/share/Arrivals";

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
