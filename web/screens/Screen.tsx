import type { View } from "../engine/protocol";
import { Campaign } from "./campaign/Campaign";
import { Log } from "./log/Log";
import { Character } from "./party/Character";
import { Party } from "./party/Party";
import { PartyImport } from "./party/PartyImport";

export function Screen({ screen }: { screen: View["screen"] }) {
  switch (screen.type) {
    case "PartyScreen":
      return <Party view={screen} />;
    case "CharacterScreen":
      return <Character view={screen} />;
    case "PartyImportScreen":
      return <PartyImport view={screen} />;
    case "CampaignScreen":
      return <Campaign view={screen} />;
    case "LogScreen":
      return <Log view={screen} />;
  }
}
