import { Dices } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Answer, Question } from "../engine/protocol";
import { Button } from "./Button";
import { FacePad } from "./FacePad";
import { NumberPicker } from "./Numbers";
import { FieldRefusal } from "./Refusals";
import "./AnswerPad.css";

const TONES: Record<string, "good" | "bad" | "primary"> = { pass: "good", fail: "bad", again: "primary" };
const USUAL_TOTALS = [1, 40] as const;

interface Props {
  question: Question;
  /** Faces to mark as passing. */
  passing?: readonly number[];
  onAnswer: (answer: Answer) => unknown;
}

/** Every way of answering one question: faces, a called-out total, a choice, or the app's dice. */
export function AnswerPad({ question, passing, onAnswer: send }: Props) {
  const { sides = 0, count = 1, totals, choices = [], note } = question;
  // A handful of dice is quicker to give as its total, and that of one plain die is its face.
  const [byTotal, setByTotal] = useState(!sides || (count > 1 && sides !== 20));
  // A first die belongs to the roll that it was given for, however that roll is then answered.
  const [answers, setAnswers] = useState(0);
  const onAnswer = (answer: Answer) => {
    setAnswers(answers + 1);
    return send(answer);
  };
  const totalIsFace = count === 1 && totals?.[0] === 1 && totals[1] === sides;
  return (
    <div class="stack">
      {totals && byTotal ? (
        <>
          {sides > 0 && <p class="caption">Tap the total</p>}
          <NumberPicker
            once
            label="Total"
            min={totals[0]}
            max={totals[1]}
            usual={
              sides && totals[1] - totals[0] > USUAL_TOTALS[1] && totals[0] < 1 ? USUAL_TOTALS : undefined
            }
            onPick={(total) => onAnswer({ total })}
          />
        </>
      ) : (
        sides > 0 && (
          <FacePad
            key={answers}
            sides={sides}
            count={count}
            passing={passing}
            onFaces={(faces) => send({ faces })}
          />
        )
      )}
      {note && (byTotal || question.incidental) && <p class="answer-note">{note}</p>}
      <FieldRefusal field="answer" />
      <div class="answer-buttons">
        {choices.map(({ key, label, detail }) => (
          <Button
            key={key}
            once
            tone={TONES[key]}
            class="answer-choice"
            onClick={() => onAnswer({ choice: key })}
          >
            {label}
            {detail && <small>{detail}</small>}
          </Button>
        ))}
        {sides > 0 && totals && !totalIsFace && (
          <Button onClick={() => setByTotal(!byTotal)}>{byTotal ? "Give the faces" : "Give a total"}</Button>
        )}
        {sides > 0 && (
          <Button once tone="primary" icon={Dices} onClick={() => onAnswer({})}>
            App rolls
          </Button>
        )}
      </div>
    </div>
  );
}
