"""Prepared notes: text whose checks are buttons."""

from hypothesis import given
from hypothesis import strategies as st

from closecall.campaign.party.records import Member
from closecall.characters.model import Character, Skill
from closecall.reading.notes import paragraphs
from closecall.store.events import canonical
from closecall.store.log import Log
from driver import Driver

MIRA = Character("Mira", "mira", skills=(Skill("Diplomacy", 5), Skill("Climb", 2)))
BRAM = Character("Bram", "bram", skills=(Skill("Diplomacy", 4),))
ROOM = "A wall (Climb ATC +7). Diplomacy PTC +5 hears more.\r\n\r\nDC 15 Climb, then DC 15 Climb again."


def with_page(text):
    members = (Member(one, at, id=one.id) for at, one in enumerate((MIRA, BRAM)))
    app = Driver({f"first/character/{member.id}": canonical(member) for member in members})
    app.do("Go", screen="notes")
    page = app.do("AddPage")["page"]["id"]
    app.do("WritePage", page=page, text=text)
    return app


def buttons(app):
    lines = app.do("Go", screen="notes")["page"]["paragraphs"]
    return [piece for line in lines for piece in line if isinstance(piece, dict)]


def test_each_check_is_a_button_that_shows_how_it_stands():
    assert [(one["text"], one["standing"]) for one in buttons(with_page(ROOM))] == [
        ("Climb ATC +7", "Met by nobody"),
        ("Diplomacy PTC +5", "Met by Mira"),
        ("DC 15 Climb", "3 tries"),
        ("DC 15 Climb", "3 tries"),
    ]


def test_tries_are_counted_for_each_written_check():
    app = with_page(ROOM)
    first = buttons(app)[2]
    app.do("OpenCheck", notation=first["text"], task=first["name"])
    app.do("SetCheck", fields={"character": "mira"})
    app.do("RollCheck", answers=[{"faces": [3]}])
    assert [one["standing"] for one in buttons(app)[2:]] == ["Mira 2 tries left", "3 tries"]


def test_a_complex_test_starts_once_and_keeps_its_dc():
    app = with_page("It takes 5 successes before 3 failures, DC 25. Or 2 successes before 1 failure.")
    rated, unrated = buttons(app)
    run = app.do("PlayWrittenChallenge", notation=rated["text"], name=rated["name"])
    assert run["type"] == "RunScreen"
    assert app.do("PlayWrittenChallenge", notation=rated["text"], name=rated["name"])["id"] == run["id"]
    assert (
        app.do("PlayWrittenChallenge", notation=unrated["text"], name=unrated["name"])["type"]
        == "RunSetupScreen"
    )


def test_typing_is_saved_as_one_step():
    app = with_page("A")
    for text in ("A w", "A wall"):
        app.do("WritePage", page=app.screen["page"]["id"], text=text)
    assert app.reload()["page"]["text"] == "A wall"
    assert Log(app.campaign).length == 2
    assert app.do("Undo")["page"]["text"] == ""


def test_pages_are_renamed_deleted_and_limited():
    app = with_page("One")
    first = app.screen["page"]["id"]
    second = app.do("AddPage", sample=True)["page"]["id"]
    assert "Another page" in app.refused("RenamePage", page=first, title="the old MILL")
    assert "30,000" in app.refused("WritePage", page=first, text="x" * 30_001)
    app.do("RenamePage", page=first, title=" Cellar ")
    assert app.do("DeletePage", page=second)["pages"] == [[first, "Cellar"]]
    assert app.do("Undo")["page"]["title"] == "The old mill"


@given(st.lists(st.sampled_from([*ROOM.split(" "), "5 before 3", "successes", "−2", "Dex", "<b>", "罠"])))
def test_no_text_is_lost_or_doubled(words):
    text = " ".join(words)
    joined = ["".join(stretch.text for stretch in line) for line in paragraphs(text)]
    assert joined == [line for line in text.splitlines() if line.strip()]
