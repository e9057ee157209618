import type { View } from "../engine/protocol";
import { Log } from "./log/Log";

export function Screen({ screen }: { screen: View["screen"] }) {
  switch (screen.type) {
    case "LogScreen":
      return <Log view={screen} />;
  }
}
