import { useTheme } from "../../ui/theme";
import { useFollowedFeed } from "./channel";
import { Players } from "./Players";

/** A second window, for a TV. It follows the GM's and has no controls. */
export function PlayersWindow() {
  const feed = useFollowedFeed();
  useTheme(feed?.theme ?? "system");
  return (
    <main>
      <Players view={feed?.players ?? { run: null, suspense: null }} />
    </main>
  );
}
