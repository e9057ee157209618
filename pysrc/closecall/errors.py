"""The one error that Close Call raises for input it will not take."""

from typing import Literal

Code = Literal["invalid", "limit", "missing", "not-allowed", "newer", "incomplete", "damaged"]


class Refusal(ValueError):
    """Input was refused and nothing changed.

    `message` is one line for the GM that names the cause. `code` is stable, for programs.
    `field` names the form field or the place in a scenario that the message belongs beside.
    """

    def __init__(self, message: str, code: Code = "invalid", field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.code: Code = code
        self.field = field
