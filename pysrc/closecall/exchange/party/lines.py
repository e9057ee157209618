"""A party typed as lines: "Mira, level 4: Climb +7, Stealth -1, Knowledge (History) +4"."""

import re
from collections.abc import Iterator

from closecall.dice.notation import plain_signs
from closecall.errors import Refusal
from closecall.exchange.party.labels import Label, could_be_skill, label_of, skill_label
from closecall.exchange.party.sheets import Ignored, PartyReading, Sheet, is_signed, require_room
from closecall.words import tidy

_LONGEST_ENTRY = 400

_PIECE = re.compile(r"(?:\([^()]{0,120}\)|[^,;|•·])+")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")
# Every repeat is bounded, so that a long run of digits cannot make the search crawl.
_DICE = r"\d{0,4}d\d{1,4}(?: ?[+-] ?(?:\d{0,4}d)?\d{1,4}){0,9}"
_VALUE = rf"(?:{_DICE}|[+-]? ?\d[\d./]{{0,11}}(?: ranks?)?)(?: ?\([^()]{{0,60}}\))?"
_LABEL_FIRST = re.compile(
    rf"(?P<label>[^\W\d].*?)(?:[ :=]+|(?=[+-])|(?<!d))(?P<value>{_VALUE})(?= |$)", re.IGNORECASE
)
_VALUE_FIRST = re.compile(
    rf"(?P<value>{_VALUE})(?:st|nd|rd|th)?[ -]?(?:in |to (?!hit))?(?P<label>\D+)", re.IGNORECASE
)
_TITLE = re.compile(r"(?:the |our |my )?(?:party|characters|pcs|heroes):?", re.IGNORECASE)
_TICK = "x"
_DASH = re.compile(r" [-–—] (?=[^\W\d])")
_CLASSES = "barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|thief|warlock|wizard"
# Only after a comma or in brackets, so that somebody named "Monk 2" keeps the name.
_CLASS_LEVEL = re.compile(
    rf"([,(] ?)((?:[\w-]{{1,20}} ){{0,2}}(?:{_CLASSES})) (\d\d?)(?= ?[,:;)]|$)", re.IGNORECASE
)


def read_lines(text: str, own_skills: frozenset[str]) -> PartyReading:
    """Each line starts a character, unless it opens with a skill or figure: that adds to the one above."""
    sheets: list[Sheet] = []
    ignored: list[Ignored] = []
    name_indent = 0
    for count, written in enumerate(text.splitlines(), 1):
        line, where = _BULLET.sub("", tidy(written.strip().replace("\t", ";"))), f"Line {count}"
        if not line.strip("-=_*,; "):
            continue
        line = _CLASS_LEVEL.sub(r"\1level \3, \2", _dash_as_comma(line, own_skills))
        name, entries = _name_and_entries(line, own_skills, continuing=bool(sheets))
        indent = len(written) - len(written.lstrip())
        # "Sailing +3" is somebody's name and modifier, unless it is set in under a character.
        if sheets and indent > name_indent and is_signed(entries.partition(",")[0]):
            name, entries = "", line
        if _TITLE.fullmatch(line) or line.startswith(("# ", "## ", "```")) or not (name or sheets):
            ignored.append(Ignored(where, line, "names no character."))
            continue
        if name:
            sheets.append(Sheet(name, where))
            name_indent = indent
            require_room(sheets)
        ignored += put_entries(sheets[-1], entries, where, own_skills)
    return PartyReading(tuple(sheet.character() for sheet in sheets), tuple(ignored))


def put_entries(
    sheet: Sheet, entries: str, where: str, own_skills: frozenset[str], all_skills: bool = False
) -> Iterator[Ignored]:
    """Puts "Climb +7, HP 24, Stealth" on a sheet and yields the rest.

    An unknown word is a skill only beside a signed number or ranks, since "Gold 40" is none.
    """
    for piece in _pieces(entries):
        for heading, value in _entries(piece):
            label = label_of(heading, own_skills) if heading else Label("modifier")
            shown = f"{heading} {value}".strip()
            looks_like_skill = all_skills or is_signed(value) or "rank" in value.casefold()
            if label is None and looks_like_skill and could_be_skill(heading):
                label = skill_label(heading)
            if label is None or label.kind in ("name", "skills"):
                offer = heading if label is None and len(heading) <= 40 else ""
                yield Ignored(where, shown, "not understood. Write a skill as “Sailing +3”.", offer)
                continue
            try:
                if not value and label.kind != "skill":
                    raise Refusal("has no value.")
                sheet.put(label, value or _TICK)
            except Refusal as refusal:
                yield Ignored(where, shown, refusal.message)


def _dash_as_comma(line: str, own_skills: frozenset[str]) -> str:
    """A dash before a known entry parts it from what went before: "Thorin - Str 18"."""

    def parted(dash: re.Match[str]) -> str:
        following = _pieces(line[dash.end() : dash.end() + _LONGEST_ENTRY])
        return ", " if _is_known(following[0], own_skills) else dash[0]

    return _DASH.sub(parted, line)


def _pieces(entries: str) -> list[str]:
    pieces = (piece.strip(" .") for piece in _PIECE.findall(entries))
    return [re.sub(r"^(?:and |skills? ?: ?)", "", piece, flags=re.IGNORECASE) for piece in pieces if piece]


def _entries(piece: str) -> Iterator[tuple[str, str]]:
    """Headings and values. Commas may be missing: "Climb +7 Swim +2"."""
    rest = piece
    while rest and len(rest) <= _LONGEST_ENTRY:
        signs = plain_signs(rest)
        if is_signed(rest):
            yield "", rest
            return
        found = _LABEL_FIRST.match(signs) or _VALUE_FIRST.fullmatch(signs)
        if not found:
            break
        yield rest[slice(*found.span("label"))].strip(" :"), found["value"].strip()
        rest = rest[found.end() :].strip().removeprefix("and ")
    if rest:
        yield rest, ""


def _is_known(piece: str, own_skills: frozenset[str]) -> bool:
    heading, value = next(_entries(piece), ("", ""))
    return bool(value and label_of(heading, own_skills))


def _name_and_entries(line: str, own_skills: frozenset[str], continuing: bool) -> tuple[str, str]:
    head, colon, tail = line.partition(":")
    label = label_of(head.strip(), own_skills) if colon else None
    if label and label.kind == "name" and not _is_known(tail.strip(), own_skills):
        return _name_and_entries(tail.strip().replace(":", " "), own_skills, continuing=False)
    # "Spot: Climb +2" is somebody called Spot, but "Spot: +2" is a skill.
    opens_with_entry = _is_known(next(iter(_pieces(line)), ""), own_skills)
    if opens_with_entry or (continuing and label and label.kind == "skills"):
        return "", line
    head = re.sub(r" ?\(([^()]*\d[^()]*)\)", r", \1", head)
    start = _entries_start(head, own_skills)
    if start < len(head):
        # In "Mira, HP: 24" the colon belongs to the entry.
        last = _pieces(head[start:] + ",x")[-2]
        takes_tail = label_of(last, own_skills) or not tail.strip()[:1].isalpha()
        joint = " " if takes_tail and not _is_known(last, own_skills) else ", "
        return head[:start].strip(" ,;|-–—"), head[start:] + joint + tail
    if colon:
        return head.strip(), tail
    name, *entries = re.split(r"[,;|]| (?=[+−-]\d+$)", head, maxsplit=1)
    return name.strip(), "".join(entries)


def _entries_start(head: str, own_skills: frozenset[str]) -> int:
    """Where the name stops: at the first known entry, or at an earlier comma if there are numbers between."""
    for gap in re.finditer(r"[ ,;|]+", head[:_LONGEST_ENTRY]):
        piece = next(iter(_pieces(head[gap.end() :][:_LONGEST_ENTRY])), "")
        after_comma = bool(gap[0].strip())
        if _is_known(piece, own_skills) or (
            after_comma and (label_of(piece, own_skills) or any(map(str.isdigit, piece)))
        ):
            return gap.end()
    return len(head)
