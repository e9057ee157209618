import type { CharacterCard } from "../../engine/protocol";
import "./Party.css";

/** All that is known of a character, at a glance. */
export function Figures({ card: { figures, skills } }: { card: CharacterCard }) {
  return (
    <div class="party-figures">
      {figures.length + skills.length === 0 && <p class="muted">Only a name so far.</p>}
      <ul class="party-numbers">
        {figures.map((figure) => (
          <li key={figure}>{figure}</li>
        ))}
      </ul>
      <ul class="party-skills">
        {skills.map((skill) => (
          <li key={skill}>{skill}</li>
        ))}
      </ul>
    </div>
  );
}
