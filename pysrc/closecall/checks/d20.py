from closecall.dice.addends import Addend as Part
from closecall.rolls.d20 import D20Check, Edge, Take, UnderCheck

__all__ = ["D20Check", "Edge", "Part", "Take", "UnderCheck"]
