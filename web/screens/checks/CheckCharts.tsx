import type { CheckChartsScreen } from "../../engine/protocol";
import { Chart } from "../../ui/Chart";
import { Stepper } from "../../ui/Numbers";
import { Page } from "../../ui/Page";
import { DC, MODIFIER, RATING, setCheck, setFigures } from "./form";
import "./Check.css";

export function CheckCharts({ view: { setup, modifier, level, dc, charts } }: { view: CheckChartsScreen }) {
  const isFallback = setup.way === "active" || setup.way === "passive";
  return (
    <Page title="Charts" back="check">
      <div class="check-charts">
        {charts.map((chart) => (
          <section key={chart.axis} class="panel stack">
            <Chart {...chart} />
            <p class="muted">{chart.reading}</p>
          </section>
        ))}
        <section class="panel stack check-chart-figures">
          <p>These are the figures of the check that you have open. Every chance is exact.</p>
          <div class="check-pair">
            <Stepper
              {...MODIFIER}
              label="Modifier"
              value={modifier}
              onChange={(value) => setFigures({ modifier: value })}
            />
            <Stepper
              {...DC}
              label="DC"
              value={dc}
              onChange={(value) => setCheck({ [isFallback ? "fallback" : "dc"]: value })}
            />
            <Stepper
              {...MODIFIER}
              label="Threshold"
              value={setup.threshold ?? null}
              onChange={(threshold) => setCheck({ threshold })}
            />
            <Stepper
              {...RATING}
              label="Level"
              value={level}
              onChange={(value) => setFigures({ level: value })}
            />
          </div>
        </section>
      </div>
    </Page>
  );
}
