"""The seeded kill test, many times over. Run by `build.py bench kills`."""

import random
import sys
import time
from collections import Counter

from harness import Stage, chromium
from harness.kills import TAPS, kill_once, rolls_logged, start_climbing, taps_shown


def main(kills):
    chance, counts, started = random.Random(1), Counter(), time.monotonic()
    with chromium() as browser:
        stage = Stage(browser)
        app = start_climbing(stage.profile()).cached()
        for done in range(1, kills + 1):
            victim = chance.choice(["page", "worker"])
            app, moment = kill_once(app, stage, chance, victim)
            counts[f"{victim}, {moment}"] += 1
            if done % 50 == 0:
                print(f"{done} kills", file=sys.stderr, flush=True)
        taps = taps_shown(app.reload())
        assert rolls_logged(app) == taps // len(TAPS)
        print(f"Chromium {browser.version}: {kills:,} kills over {taps:,} taps, none lost or doubled")
        print(*(f"{count:>6}  {name}" for name, count in sorted(counts.items())), sep="\n")
        print(f"{(time.monotonic() - started) / 60:.0f} minutes, {len(stage.problems)} errors in the page")
        stage.close()


if __name__ == "__main__":
    main(int(sys.argv[1]))
