from closecall.characters.model import Character, Skill

__all__ = ["Character", "Skill"]
