"""Prompts for the GM's narration of a tense moment."""

_PROMPTS = {
    "opening": (
        "Say what is at stake, then call for the roll.",
        "They have been here before, and it remembers. Say what is still loose.",
        "Back at it, with less to spare. Describe the first careful move.",
    ),
    "slip": (
        "It starts to go wrong. Describe the first sign, and stop there.",
        "Something gives. Let the table hear it before anyone sees it.",
        "For a heartbeat nothing holds. Pause before you roll.",
        "A hand slips, a word falls flat, a tool bends. Leave it hanging.",
        "Everyone watching sees it coming. Ask one of them what they do.",
    ),
    "close-call": (
        "Not yet. What small thing saves them?",
        "It holds, barely. What do they lose their grip on instead?",
        "Almost. Describe the part that is starting to work.",
        "Training takes over. Ask the player who taught them this trick.",
        "Luck steps in. What creaks, cracks or shifts, and then settles?",
        "They catch it in time. Who or what nearly noticed?",
        "A second chance, at a price in sweat. What hurts now?",
    ),
    "brink": (
        "Nothing is left to spare. Tell them plainly: one more miss ends it.",
        "It hangs by a thread. Describe the thread.",
        "This is the last chance, and they can feel it. What do they see if they look down?",
    ),
    "success": (
        "It works. Let the player describe the moment.",
        "Done. Give the table a breath before what comes next.",
        "They make it look almost intended. Who saw?",
    ),
    "failure": (
        "The bad thing happens. Show it, and do not soften it.",
        "It gives way for good. What can no longer be undone?",
        "No more chances. Describe the silence just before.",
    ),
    "backed-out": (
        "They ease away. Things stand much as they did.",
        "Not today. Describe the careful retreat.",
    ),
}


def narration(beat: str, faces: tuple[int, ...]) -> str:
    """A prompt for this beat. The dice so far pick it, so a replayed moment reads the same."""
    prompts = _PROMPTS[beat]
    if beat == "opening" and faces:
        return prompts[1 + sum(faces) % (len(prompts) - 1)]
    return prompts[sum(faces) % len(prompts)]
