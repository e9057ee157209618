import { Stepper } from "./Numbers";

interface Props {
  dials: readonly (readonly [name: string, value: number])[];
  onTurn: (dial: string, value: number) => unknown;
}

/** The few numbers of a scenario that are set without the designer. */
export function Dials({ dials, onTurn }: Props) {
  return dials.map(([dial, value]) => (
    <Stepper
      key={dial}
      label={dial}
      value={value}
      min={1}
      max={999}
      usual={[1, 50]}
      onChange={(value) => onTurn(dial, value)}
    />
  ));
}
