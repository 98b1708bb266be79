"""A second player, who uses only named human techniques. docs/method.md is the guide.

Every call works from a bare position, and always gives the same answer. `known` limits the player
to the first so many of the game's `techniques`.
"""

from fan.method.choosing import advise, play
from fan.method.facts import Advice, Chain, Key, Link, Needs, Objection, Ring, Role, Wait
from fan.method.questions import needs, objection
from fan.method.techniques import TECHNIQUES, Technique, techniques

__all__ = [
    "TECHNIQUES",
    "Advice",
    "Chain",
    "Key",
    "Link",
    "Needs",
    "Objection",
    "Ring",
    "Role",
    "Technique",
    "Wait",
    "advise",
    "needs",
    "objection",
    "play",
    "techniques",
]
