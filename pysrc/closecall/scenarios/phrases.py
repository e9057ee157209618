"""A scenario's parts as plain text."""

from closecall.scenarios.model import Rule, Scenario
from closecall.scenarios.parts import Compare, Condition
from closecall.words import listed


def describe_condition(condition: Condition, scenario: Scenario) -> str:
    """Such as "Water is at least 3", with no full stop."""
    if not isinstance(condition, Compare):
        return f"they are trained in {condition.skill or 'the skill'}"
    test = condition.test.replace("_", " ")
    has_number = condition.test.startswith("at") and isinstance(condition.value, int)
    return f"{condition.track} is {test}" + (f" {condition.value}" if has_number else "")


def describe_rule(rule: Rule, scenario: Scenario) -> str:
    """A whole sentence, without the rule's name."""
    when = listed([describe_condition(condition, scenario) for condition in rule.when])
    return f"Applies when {when}." if when else "Always applies."
