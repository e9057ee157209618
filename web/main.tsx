import { render } from "preact";
import { App } from "./App";
import { start, useView } from "./engine";
import { PlayersWindow } from "./screens/players/PlayersWindow";
import { Startup } from "./screens/Startup";

function GameMaster() {
  return useView() ? <App /> : <Startup />;
}

const root = document.getElementById("app") as HTMLElement;

// The players' window only mirrors the GM's: it starts no engine and touches no storage.
if (location.hash === "#players") {
  render(<PlayersWindow />, root);
} else {
  void start().then(() => render(<GameMaster />, root));
}
