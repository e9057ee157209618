import { BookMarked, Check, HeartPulse, Lock, Settings2, SlidersHorizontal, Tag, Users } from "lucide-preact";
import { useState } from "preact/hooks";
import { send } from "../../engine";
import { Button } from "../../ui/Button";
import { Choices } from "../../ui/Fields";
import { LevelSheet } from "../../ui/LevelSheet";
import { Extras } from "./Extras";
import { Figures } from "./Figures";
import { type CheckView, setCheck, setFigures } from "./form";
import { SkillSheet } from "./SkillSheet";
import { TaskSheet } from "./TaskSheet";
import { TenseSheet } from "./TenseSheet";

const WAYS = [
  ["dc", "DC"],
  ["under", "Roll under"],
  ["opposed", "Opposed"],
  ["active", "Threshold"],
] as const;
const THRESHOLDS = [
  ["active", "Active"],
  ["passive", "Passive"],
] as const;
const USUAL_DCS = [
  [5, "Easy"],
  [10, "Average"],
  [15, "Tough"],
  [20, "Hard"],
  [25, "Daunting"],
] as const;
const SHEETS = { skill: SkillSheet, task: TaskSheet, extras: Extras, tense: TenseSheet };

export function Setup({ view }: { view: CheckView }) {
  const { setup, tense } = view;
  const [sheet, setSheet] = useState<keyof typeof SHEETS | null>(null);
  const [asksLevel, setAsksLevel] = useState(false);
  const toggleTense = async () => {
    const screen = (await setCheck({ tense: !setup.tense })).view?.screen;
    setAsksLevel(screen?.type === "CheckScreen" && screen.tense?.needs_level === true);
  };
  const OpenSheet = sheet && SHEETS[sheet];
  const hasThreshold = setup.way === "active" || setup.way === "passive";
  return (
    <section class="panel stack check-setup" aria-label="The check">
      <Choices
        bare
        label="Kind of check"
        options={WAYS}
        value={hasThreshold ? "active" : setup.way}
        onChange={(way) => setCheck({ way })}
      />
      <Figures view={view}>
        {hasThreshold && (
          <Choices
            label="Threshold is"
            options={THRESHOLDS}
            value={setup.way}
            onChange={(way) => setCheck({ way })}
          />
        )}
      </Figures>
      {setup.way === "dc" && (
        <fieldset class="check-usual" aria-label="Usual DCs">
          {USUAL_DCS.map(([dc, name]) => (
            <Button key={dc} pressed={dc === setup.dc} onClick={() => setCheck({ dc })}>
              <span class="figure">{dc}</span> <small>{name}</small>
            </Button>
          ))}
        </fieldset>
      )}
      <div class="check-pair">
        <Button icon={BookMarked} class="check-option" onClick={() => setSheet("skill")}>
          <Labelled name="Skill" detail={setup.skill || "Any"} />
        </Button>
        <Button icon={Tag} class="check-option" onClick={() => setSheet("task")}>
          <Labelled name="Task" detail={setup.task || "Name, for tries"} />
        </Button>
        <Button
          icon={SlidersHorizontal}
          class={view.extras ? "check-option check-in-force" : "check-option"}
          onClick={() => setSheet("extras")}
        >
          <Labelled name="Extras" detail={view.extras || "Bonus, aid…"} />
        </Button>
        <Button
          icon={HeartPulse}
          class="check-option"
          pressed={tense !== null}
          disabled={setup.way === "opposed"}
          onClick={toggleTense}
        >
          <Labelled name="Tense moment" detail={tense ? "On" : "Off"} />
        </Button>
      </div>
      {tense && (
        <Button icon={Settings2} class="check-option" onClick={() => setSheet("tense")}>
          <Labelled name="Tense options" detail={tense.summary} />
        </Button>
      )}
      {view.party.length > 0 ? (
        <Rollers view={view} />
      ) : (
        <div class="stack check-no-party">
          <p class="muted">
            A bare modifier is all that a check needs. With a party, each character’s modifier and chance show
            here.
          </p>
          <Button icon={Users} onClick={() => send({ type: "Go", screen: "party" })}>
            Enter a party
          </Button>
        </div>
      )}
      {asksLevel && (
        <LevelSheet onPick={(level) => setFigures({ level })} onClose={() => setAsksLevel(false)} />
      )}
      {OpenSheet && <OpenSheet view={view} onClose={() => setSheet(null)} />}
    </section>
  );
}

function Labelled({ name, detail }: { name: string; detail: string }) {
  return (
    <span>
      {name} <small>{detail}</small>
    </span>
  );
}

function Rollers({ view: { party, roller } }: { view: CheckView }) {
  return (
    <fieldset>
      <legend class="caption">Who rolls</legend>
      <div class="check-rollers">
        {party.map(({ id, name, figure, chance, meets, spent }) => (
          <Button
            key={id}
            class="check-option"
            icon={meets ? Check : spent ? Lock : undefined}
            dim={spent}
            pressed={id === roller.id}
            onClick={() => setCheck({ character: id })}
          >
            <Labelled name={name} detail={`${figure} · ${spent && !meets ? "locked" : chance}`} />
          </Button>
        ))}
        <Button class="check-option" pressed={roller.id === ""} onClick={() => setCheck({ character: "" })}>
          <Labelled name="Other" detail="By hand" />
        </Button>
      </div>
    </fieldset>
  );
}
