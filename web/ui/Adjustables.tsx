import { Stepper } from "./Numbers";

interface Props {
  adjustables: readonly (readonly [name: string, value: number])[];
  onAdjust: (adjustable: string, value: number) => unknown;
}

/** The few numbers of a scenario that are set without the designer. */
export function Adjustables({ adjustables, onAdjust }: Props) {
  return adjustables.map(([adjustable, value]) => (
    <Stepper
      key={adjustable}
      label={adjustable}
      value={value}
      min={1}
      max={999}
      usual={[1, 50]}
      onChange={(value) => onAdjust(adjustable, value)}
    />
  ));
}
