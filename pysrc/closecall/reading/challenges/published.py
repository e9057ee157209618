"""A published skill challenge, pasted as text, as a draft scenario."""

import re

from msgspec.structs import replace

from closecall.characters.vocabulary import BOOKS, Vocabulary
from closecall.designer.blanks import LONGEST_LINE, LONGEST_TEXT
from closecall.designer.editing import within_limits
from closecall.dice.notation import plain_signs
from closecall.errors import Refusal
from closecall.reading.challenges.notation import COUNT, count_in, find_challenges
from closecall.reading.challenges.skill_lines import SkillLines
from closecall.scenarios.builtin import ROUND
from closecall.scenarios.model import Ending, Scenario
from closecall.scenarios.parts import Compare
from closecall.scenarios.shapes import MOST_GOAL, Shape, from_shape

LONGEST_CHALLENGE = 20_000
MOST_APPROACHES = 40
_LONGEST_TITLE = 70
_WRAPPED_FROM = 40

_MARKUP = re.compile(r"^[\s#>*_|•◦▪✦♦·\-–—]+|^\d{1,2}[.)]\s+|\*+|__")
_LABEL = re.compile(r"[^\W\d][\w ()]{0,40}:")
_OUTCOME = re.compile(
    r"(?:on (?:a )?)?(?:(success|victory|win)|failure|defeat|loss)\s?[:.]\s*(.+)", re.IGNORECASE
)
_SETUP = re.compile(r"(?:goal|set-?up|objective)\s?:\s*(.+)", re.IGNORECASE)
_TITLE = re.compile(r"^(?:skill challenge|title|name)\s?[:\-]\s*", re.IGNORECASE)
_GOAL = re.compile(
    rf"\b({COUNT}) (?:total )?(?:successes|successful checks)\b"
    r"|\b(?:successes(?: needed| required)?|chase points):? (\d{1,3})\b",
    re.IGNORECASE,
)
_FAILURES = re.compile(
    rf"\b({COUNT}) fail(?:ures?|s|ed checks)\b|\bfailures(?: allowed)?:? (\d{{1,3}})\b", re.IGNORECASE
)
_COMPLEXITY = re.compile(r"\bcomplexity:? ([1-5])\b", re.IGNORECASE)
_ROUNDS = re.compile(rf"\b(?:within|in|time limit:?|limit of) ({COUNT}) rounds\b", re.IGNORECASE)
_DC = re.compile(r"\bDC:? ?(\d{1,2})\b", re.IGNORECASE)


def read_challenge(text: str, vocabulary: Vocabulary = BOOKS) -> Scenario:
    """Lines not understood become the notes."""
    if len(text) > LONGEST_CHALLENGE:
        raise Refusal(f"Paste one challenge, of up to {LONGEST_CHALLENGE:,} characters.", "limit", "text")
    reading = _Reading(SkillLines(vocabulary))
    for position, line in enumerate(_paragraphs(text)):
        reading.take(line, is_first=position == 0)
    if not reading.figures.keys() & {"goal", "complexity"} and not reading.skills.found:
        raise Refusal(
            "No goal or skills were found. "
            "Try lines such as “5 successes before 3 failures” and “Climb DC 15”.",
            field="text",
        )
    if len("\n".join(reading.notes)) > LONGEST_TEXT:
        cause = (
            f"More than {LONGEST_TEXT:,} characters were not understood, which is more than the notes hold."
        )
        raise Refusal(f"{cause} Paste just the challenge.", "limit", "text")
    if len(reading.skills.found) > MOST_APPROACHES:
        raise Refusal(
            f"A scenario holds up to {MOST_APPROACHES} skills. Paste one challenge.", "limit", "text"
        )
    return within_limits(reading.scenario())


def _paragraphs(text: str) -> list[str]:
    """Lines without bullets, joined again where a book's column had broken them."""
    lines: list[str] = []
    open_ended = False
    for raw in text.splitlines():
        line = " ".join(_MARKUP.sub("", raw).split())
        starts_anew = (
            _MARKUP.match(raw.strip()) or _LABEL.match(line) or (line[:1].isupper() and _DC.search(line))
        )
        if line and open_ended and not starts_anew:
            lines[-1] += f" {line}"
        elif line:
            lines.append(line)
        open_ended = len(line) >= _WRAPPED_FROM and (line[-1].islower() or line[-1] == ",") and len(lines) > 1
    return lines


class _Reading:
    def __init__(self, skills: SkillLines) -> None:
        self.skills = skills
        self.figures: dict[str, int] = {}
        self.dcs: tuple[int, ...] = ()
        self.texts: dict[str, str] = {}
        self.notes: list[str] = []

    def take(self, line: str, *, is_first: bool) -> None:
        plain = plain_signs(line)
        if (outcome := _OUTCOME.fullmatch(line)) and (
            key := "win" if outcome[1] else "loss"
        ) not in self.texts:
            self.texts[key] = outcome[2]
            return
        has_skills = self.skills.take(line)
        # Among skills, "2 successes" is what one of them is worth, unless it comes first.
        if has_skills and not (any(find_challenges(plain)) or _GOAL.match(plain)):
            return
        has_figures = self._take_figures(plain, takes_dc=not has_skills)
        if (setup := _SETUP.fullmatch(line)) and "summary" not in self.texts:
            self.texts["summary"] = setup[1]
        elif is_first and not (has_figures or has_skills) and len(line) <= _LONGEST_TITLE and line[-1] != ".":
            self.texts["name"] = _TITLE.sub("", line).rstrip(":")[:LONGEST_LINE]
        elif (
            not has_skills
            and not self.skills.is_heading(line)
            and (not has_figures or len(line) > _LONGEST_TITLE)
        ):
            # A long line says more than its figures, so it is kept as well.
            self.notes.append(line)

    def _take_figures(self, line: str, *, takes_dc: bool) -> bool:
        before = len(self.figures), self.dcs
        for challenge in find_challenges(line):
            self.figures = {"goal": challenge.shape.goal, "failures": challenge.shape.failures} | self.figures
            self.dcs = self.dcs or (challenge.shape.dcs if challenge.names_dc else ())
        patterns = {"goal": _GOAL, "failures": _FAILURES, "complexity": _COMPLEXITY, "rounds": _ROUNDS}
        for name, pattern in patterns.items():
            found = pattern.search(line)
            if found and 0 < (count := count_in(found[found.lastindex or 1])) <= MOST_GOAL:
                self.figures.setdefault(name, count)
        if takes_dc and not self.dcs and len(line) <= _LONGEST_TITLE and (dc := _DC.search(line)):
            self.dcs = (int(dc[1]),)
        return before != (len(self.figures), self.dcs)

    def scenario(self) -> Scenario:
        figures, usual = self.figures, Shape()
        by_complexity = 2 + 2 * figures["complexity"] if "complexity" in figures else usual.goal
        failures = figures.get("failures", 0 if "rounds" in figures else usual.failures)
        base = from_shape(
            Shape("successes", figures.get("goal", by_complexity), failures, self.dcs or usual.dcs)
        )
        endings = [replace(ending, text=self.texts.get(ending.result, "")) for ending in base.endings]
        if "rounds" in figures:
            late = (Compare(ROUND, value=figures["rounds"] + 1),)
            endings.append(Ending("Out of time", "loss", late, self.texts.get("loss", "")))
        guessed = (
            [] if figures.keys() & {"goal", "complexity"} else [f"No goal was given, so it is {base.name}."]
        )
        return replace(
            base,
            name=self.texts.get("name") or base.name,
            summary=self.texts.get("summary", ""),
            notes="\n".join([*guessed, *self.skills.guesses(has_dc=bool(self.dcs)), *self.notes]),
            approaches=self.skills.approaches(base.approaches[0]) or base.approaches,
            endings=tuple(endings),
        )
