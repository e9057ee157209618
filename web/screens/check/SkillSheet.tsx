import { Choices, TextField } from "../../ui/Fields";
import { Sheet } from "../../ui/Sheet";
import { closingUnlessRefused, type SheetProps, setCheck } from "./form";

export function SkillSheet({ view: { setup, skills, abilities }, onClose }: SheetProps) {
  const pick = (skill: string) => {
    onClose();
    return setCheck({ skill });
  };
  const named = (names: string[]) => names.map((name) => [name, name] as const);
  return (
    <Sheet wide title="Skill" onClose={onClose}>
      <Choices
        bare
        label="Skills"
        options={[["", "Any"], ...named(skills)]}
        value={setup.skill}
        onChange={pick}
      />
      <Choices
        label="Or a plain ability"
        options={named(abilities.map(([, name]) => name))}
        value={setup.skill}
        onChange={pick}
      />
      <TextField
        label="Or another skill"
        field="skill"
        value=""
        onChange={(skill) => setCheck({ skill }).then(closingUnlessRefused(onClose))}
      />
    </Sheet>
  );
}
