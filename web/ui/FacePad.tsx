import { Delete } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "./Button";
import { Die } from "./Die";
import { NumberPad } from "./Numbers";
import "./FacePad.css";

const MOST_BUTTONS = 30;

interface Props {
  sides: number;
  count: number;
  passing?: readonly number[];
  onFaces: (faces: number[]) => unknown;
}

/** The faces of real dice, one tap each. */
export function FacePad({ sides, count, passing, onFaces }: Props) {
  const [faces, setFaces] = useState<number[]>([]);
  const isLast = faces.length === count - 1;
  const pick = (face: number) => {
    setFaces(isLast ? [] : [...faces, face]);
    if (isLast) onFaces([...faces, face]);
  };
  return (
    <>
      {count > 1 && (
        <p class="row face-pad-given" aria-live="polite">
          <span class="muted">{`Die ${faces.length + 1} of ${count}`}</span>
          {faces.map((face, index) => (
            <Die key={index} sides={sides} text={String(face)} />
          ))}
          {faces.length > 0 && (
            <Button once tone="quiet" icon={Delete} onClick={() => setFaces(faces.slice(0, -1))}>
              Take back
            </Button>
          )}
        </p>
      )}
      {sides > MOST_BUTTONS ? (
        <NumberPad key={faces.length} label={`Face of the d${sides}`} onEnter={pick} />
      ) : (
        <fieldset class="face-pad" aria-label={`Face of the d${sides}`}>
          {Array.from({ length: sides }, (_, index) => (
            <Button key={index} tone="quiet" once onClick={() => pick(index + 1)}>
              <Die
                sides={sides}
                text={String(index + 1)}
                tone={passing?.includes(index + 1) ? "good" : "neutral"}
              />
            </Button>
          ))}
        </fieldset>
      )}
    </>
  );
}
