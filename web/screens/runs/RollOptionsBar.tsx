import { Boxes, HeartPulse } from "lucide-preact";
import { useState } from "preact/hooks";
import { send } from "../../engine";
import type { RunScreen, SetRollOptions } from "../../engine/protocol";
import { Button } from "../../ui/Button";
import { Choices, Toggle } from "../../ui/Fields";
import { LevelSheet } from "../../ui/LevelSheet";
import { Stepper } from "../../ui/Numbers";
import { Sheet } from "../../ui/Sheet";
import { SkillSheet } from "../../ui/SkillSheet";
import { ObstacleSheet } from "./ObstacleSheet";

const EDGES = [
  ["none", "One d20"],
  ["advantage", "Advantage"],
  ["disadvantage", "Disadvantage"],
] as const;
const TENSE_DICE = [4, 6, 8, 10, 12].map((sides) => [sides, `d${sides}`] as const);
const TAKES = [
  [0, "Roll"],
  [10, "Take 10"],
  [20, "Take 20"],
] as const;

/** What the GM adds to the next roll. It lapses once the roll is made. */
export function RollOptionsBar({ view }: { view: RunScreen }) {
  const [sheet, setSheet] = useState<"skill" | "more" | "obstacle" | "level" | null>(null);
  const { skill = "", bonus = 0, edge = "none", take = 0, tense = false, tense_die = 6 } = view.options;
  const set = (change: Omit<SetRollOptions, "type" | "run">) =>
    send({ type: "SetRollOptions", run: view.id, ...change });
  const { full_skill = false, can_back_out = true } = view.options;
  const roller = view.cast.find(({ selected }) => selected);
  const setLevel = (level: number) =>
    roller && send({ type: "EditParticipant", run: view.id, participant: roller.id, edit: { level } });
  const beTense: typeof set = (change) => {
    setSheet(view.needs_level ? "level" : null);
    return set({ ...change, tense: true });
  };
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
      <Button
        icon={HeartPulse}
        pressed={tense}
        dim={take !== 0}
        onClick={() => (tense ? set({ tense: false }) : beTense({}))}
      >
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
            onChange={(tense_die) => beTense({ tense_die })}
          />
          {tense && (
            <div class="row row-base">
              <Stepper
                label="Level"
                value={view.level}
                start={1}
                min={0}
                max={99}
                usual={[1, 20]}
                onChange={setLevel}
              />
              <Toggle on={full_skill} onChange={(full_skill) => set({ full_skill })}>
                Roll the full skill
              </Toggle>
              <Toggle on={can_back_out} onChange={(can_back_out) => set({ can_back_out })}>
                Can back out
              </Toggle>
            </div>
          )}
          {view.has_tense_totals && (
            <Button onClick={() => send({ type: "ClearBackedOut", run: view.id })}>
              Clear the totals left by backing out
            </Button>
          )}
        </Sheet>
      )}
      {sheet === "level" && <LevelSheet onPick={setLevel} onClose={close} />}
      {sheet === "obstacle" && view.obstacle && (
        <ObstacleSheet view={view} usual={view.obstacle} onClose={close} />
      )}
    </fieldset>
  );
}
