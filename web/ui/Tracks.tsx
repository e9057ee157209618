import { Check, EyeOff, Flag, Minus, Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Level, TrackView } from "../engine/protocol";
import { Button } from "./Button";
import { classes } from "./format";
import { Pips } from "./Pips";
import "./Tracks.css";

interface Props {
  tracks: readonly TrackView[];
  /** The participant whose own tracks are nudged. */
  selected?: string;
  secret?: readonly string[];
  /** Left out where the tracks are only to be looked at. */
  onNudge?: (track: string, holder: string, by: number) => unknown;
}

interface TrackProps extends Omit<Props, "tracks"> {
  track: TrackView;
}

/** Tracks drawn as what they are: runners on a course, rising water, pips that fill. */
export function Tracks({ tracks, ...shared }: Props) {
  const held = tracks.filter(({ levels }) => levels.length > 0);
  const courses = held.filter(({ look }) => look === "course");
  const tanks = held.filter(({ look }) => look === "water");
  const gauges = held.filter(({ look }) => look !== "course" && look !== "water");
  return (
    <section
      class={classes("tracks", courses.length + tanks.length === 0 && "tracks-roomy")}
      aria-label="Tracks"
    >
      {courses.length > 0 && (
        <div class="track courses">
          {courses.map((track) => (
            <Course key={track.name} track={track} {...shared} />
          ))}
        </div>
      )}
      {tanks.map((track) => (
        <Tank key={track.name} track={track} {...shared} />
      ))}
      {gauges.length > 0 && (
        <div class="gauges">
          {gauges.map((track) => (
            <Gauge key={track.name} track={track} {...shared} />
          ))}
        </div>
      )}
    </section>
  );
}

function levelOf({ track, selected }: TrackProps): Level {
  return track.levels.find(({ holder }) => holder === selected) ?? (track.levels[0] as Level);
}

function Title({ track, secret, detail }: TrackProps & { detail?: string }) {
  return (
    <span class="caption track-title">
      {secret?.includes(track.name) && <EyeOff size="1.1em" role="img" aria-label="Hidden from players:" />}
      {detail ? `${track.name} · ${detail}` : track.name}
    </span>
  );
}

function Nudgeable({ children, ...props }: TrackProps & { children?: ComponentChildren }) {
  const { track, onNudge } = props;
  const { holder, holder_name } = levelOf(props);
  const name = holder_name ? `${track.name} for ${holder_name}` : track.name;
  return (
    <div class="nudge">
      {onNudge && (
        <Button
          tone="quiet"
          icon={Minus}
          label={`Lower ${name}`}
          onClick={() => onNudge(track.name, holder, -1)}
        />
      )}
      {children}
      {onNudge && (
        <Button
          tone="quiet"
          icon={Plus}
          label={`Raise ${name}`}
          onClick={() => onNudge(track.name, holder, 1)}
        />
      )}
    </div>
  );
}

function Course(props: TrackProps) {
  const { track, selected } = props;
  return (
    <div class={`course tone-${track.tone}`}>
      <div class="course-side">
        <Title {...props} detail={`to ${levelOf(props).top}`} />
        <Nudgeable {...props} />
      </div>
      <ul class="lanes" aria-label={track.name}>
        {track.levels.map(({ holder, holder_name, text, share }) => (
          <li key={holder} class={classes("lane", holder === selected && "lane-selected")}>
            <span class="lane-name">{holder_name}</span>
            <span class="lane-road" style={{ "--share": share }}>
              <span class="runner figure">{text}</span>
            </span>
            <Flag aria-hidden size="1em" fill={share >= 1 ? "currentColor" : "none"} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Tank(props: TrackProps) {
  const { text, share, holder_name } = levelOf(props);
  return (
    <div class="track tank" style={{ "--share": share }}>
      <svg class="tank-water" viewBox="0 0 120 100" preserveAspectRatio="none" aria-hidden="true">
        <path d="M-15 2q7.5 4 15 0t15 0 15 0 15 0 15 0 15 0 15 0 15 0 15 0 15 0v110H-15Z" />
      </svg>
      <Title {...props} detail={holder_name} />
      <span class="figure tank-depth">{text}</span>
      <Nudgeable {...props} />
    </div>
  );
}

function Gauge(props: TrackProps) {
  const { track, onNudge } = props;
  // The GM picks whose is shown; the players see everyone's.
  return (onNudge ? [levelOf(props)] : track.levels).map((level) => (
    <div key={onNudge ? "" : level.holder} class={`track gauge gauge-${track.look} tone-${track.tone}`}>
      <Title {...props} detail={level.holder_name} />
      <Nudgeable {...props}>
        {track.look === "pips" ? (
          <Pips label={track.name} filled={level.value} of={level.top} tone={track.tone} />
        ) : (
          <span class="figure">
            {track.look === "switch" && level.value > 0 && <Check aria-hidden size="0.8em" strokeWidth={3} />}
            {level.text}
          </span>
        )}
      </Nudgeable>
      {track.look === "stage" && <span class="stage-bar" style={{ "--share": level.share }} />}
    </div>
  ));
}
