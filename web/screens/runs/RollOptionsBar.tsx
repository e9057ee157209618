import { Boxes, HeartPulse } from "lucide-preact";
import { useState } from "preact/hooks";
import { send } from "../../engine";
import type { RunScreen, SetRollOptions } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import { Choices } from "../../ui/Fields";
import { Stepper } from "../../ui/Numbers";
import { Sheet } from "../../ui/Sheet";
import { SkillSheet } from "../../ui/SkillSheet";
import { ObstacleSheet } from "./ObstacleSheet";

const EDGES = [
  ["none", "One d20"],
  ["advantage", "Advantage"],
  ["disadvantage", "Disadvantage"],
] as const;
const TENSE_DICE = [4, 6, 8].map((sides) => [sides, `d${sides}`] as const);
const TAKES = [
  [0, "Roll"],
  [10, "Take 10"],
  [20, "Take 20"],
] as const;

/** What the GM adds to the next roll. It lapses once the roll is made. */
export function RollOptionsBar({ view }: { view: RunScreen }) {
  const [sheet, setSheet] = useState<"skill" | "more" | "obstacle" | null>(null);
  const { skill = "", bonus = 0, edge = "none", take = 0, tense = false, tense_die = 6 } = view.options;
  const set = (change: Omit<SetRollOptions, "type" | "run">) =>
    send({ type: "SetRollOptions", run: view.id, ...change });
  const close = () => setSheet(null);
  const setAndClose: typeof set = (change) => {
    close();
    return set(change);
  };
  return (
    <fieldset class="roll-options" aria-label="The next roll">
      <span class="caption">Bonus</span>
      <Stepper
        bare
        signed
        label="Bonus"
        value={bonus}
        min={-99}
        max={99}
        usual={[-10, 10]}
        onChange={(bonus) => set({ bonus })}
      />
      <Button class="roll-options-skill" pressed={skill !== ""} onClick={() => setSheet("skill")}>
        <span>{skill || "Other skill"}</span>
      </Button>
      <Button icon={HeartPulse} pressed={tense} onClick={() => set({ tense: !tense })}>
        Tense
      </Button>
      <Button pressed={edge !== "none" || take !== 0} onClick={() => setSheet("more")}>
        More
      </Button>
      {view.obstacle && (
        <Button icon={Boxes} label="Improvise an obstacle" onClick={() => setSheet("obstacle")}>
          Obstacle
        </Button>
      )}
      {sheet === "skill" && (
        <SkillSheet
          skills={view.skills}
          chosen={skill}
          none="The listed skill"
          onPick={(skill) => set({ skill })}
          onClose={close}
        />
      )}
      {sheet === "more" && (
        <Sheet title="The next roll" onClose={close}>
          <Choices label="Dice" options={EDGES} value={edge} onChange={(edge) => setAndClose({ edge })} />
          {view.allow_takes ? (
            <Choices
              label="Taking time"
              options={TAKES}
              value={take}
              onChange={(take) => setAndClose({ take })}
            />
          ) : (
            <Button
              onClick={() => send({ type: "SetRunOption", run: view.id, option: "allow_takes", on: true })}
            >
              Allow Take 10 and Take 20
            </Button>
          )}
          <Choices
            label="A tense moment’s die"
            options={TENSE_DICE}
            value={tense_die}
            onChange={(tense_die) => setAndClose({ tense_die, tense: true })}
          />
          {view.has_tense_totals && (
            <Button onClick={() => send({ type: "ClearBackedOut", run: view.id })}>
              Clear the totals left by backing out
            </Button>
          )}
        </Sheet>
      )}
      {sheet === "obstacle" && view.obstacle && (
        <ObstacleSheet view={view} usual={view.obstacle} onClose={close} />
      )}
    </fieldset>
  );
}
