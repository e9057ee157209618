import type { View } from "../engine/protocol";
import { Campaign } from "./campaign/Campaign";
import { Check } from "./check/Check";
import { CheckCharts } from "./check/CheckCharts";
import { DiceRoller } from "./check/DiceRoller";
import { Log } from "./log/Log";
import { Notes } from "./notes/Notes";
import { Character } from "./party/Character";
import { Party } from "./party/Party";
import { PartyImport } from "./party/PartyImport";
import { Designer } from "./prepare/Designer";
import { Library } from "./prepare/Library";
import { Printed } from "./prepare/Printed";
import { Run } from "./run/Run";
import { Runs } from "./runs/Runs";
import { Staging } from "./runs/Staging";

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
    case "RunsScreen":
      return <Runs view={screen} />;
    case "StagingScreen":
      return <Staging view={screen} />;
    case "RunScreen":
      return <Run key={screen.id} view={screen} />;
    case "CheckScreen":
      return <Check view={screen} />;
    case "CheckChartsScreen":
      return <CheckCharts view={screen} />;
    case "DiceScreen":
      return <DiceRoller view={screen} />;
    case "LibraryScreen":
      return <Library view={screen} />;
    case "DesignScreen":
      return <Designer view={screen} />;
    case "PrintScreen":
      return <Printed view={screen} />;
    case "NotesScreen":
      return <Notes view={screen} />;
    case "LogScreen":
      return <Log view={screen} />;
  }
}
