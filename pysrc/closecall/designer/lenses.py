"""Places in a frozen scenario that can give back the scenario with that place changed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import structs

from closecall.scenarios.model import Scenario, Side
from closecall.scenarios.validation import Moment

T = TypeVar("T")
U = TypeVar("U")


@dataclass(slots=True)
class Spot(Generic[T]):
    """A value, its path, and `put`, which gives the whole scenario with another value there.

    `actor` and `moment` say who acts at this place and when, so that menus offer what fits.
    """

    value: T
    path: str
    put: Callable[[T], Scenario]
    scenario: Scenario
    actor: Side | None = None
    moment: Moment = "standing"

    def __getitem__(self, field: str) -> "Spot[Any]":
        return self.within(getattr(self.value, field), field, lambda new: self.changed(**{field: new}))

    def within(self, value: U, step: str | int, put: Callable[[U], Scenario]) -> "Spot[U]":
        path = f"{self.path}.{step}" if self.path else str(step)
        return Spot(value, path, put, self.scenario, self.actor, self.moment)

    def seen_as(self, value: U, back: Callable[[U], T]) -> "Spot[U]":
        """The same place in another form, such as a number without its sign."""
        return Spot(value, self.path, lambda new: self.put(back(new)), self.scenario, self.actor, self.moment)

    def acted_by(self, actor: Side | None, moment: Moment | None = None) -> "Spot[T]":
        return Spot(self.value, self.path, self.put, self.scenario, actor, moment or self.moment)

    def changed(self: "Spot[Any]", **fields: object) -> Scenario:
        return self.put(structs.replace(self.value, **fields))

    def item(self: "Spot[tuple[U, ...]]", index: int) -> "Spot[U]":
        return self.within(self.value[index], index, lambda new: self.spliced(index, 1, new))

    def items(self: "Spot[tuple[U, ...]]") -> "list[Spot[U]]":
        return [self.item(index) for index in range(len(self.value))]

    def spliced(self: "Spot[tuple[U, ...]]", index: int, count: int, *new: U) -> Scenario:
        return self.put((*self.value[:index], *new, *self.value[index + count :]))

    def plus(self: "Spot[tuple[U, ...]]", *new: U) -> Scenario:
        return self.put((*self.value, *new))

    def swapped(self: "Spot[tuple[U, ...]]", index: int) -> Scenario:
        """With the item at `index` and the one after it in each other's places."""
        return self.spliced(index, 2, self.value[index + 1], self.value[index])


def whole(scenario: Scenario) -> Spot[Scenario]:
    return Spot(scenario, "", lambda new: new, scenario)
