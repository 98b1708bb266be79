"""The kinds of key in the database. docs/storage.md lists the keys themselves."""

from binascii import crc32

NAMES = "name:"
SIGNED_IN = "signed-in"
GUEST = "guest"
SET_ASIDE = "damaged:"
# Each of these is followed by a player's id.
OWN, RESULTS, MISTAKES, ROUNDS = OF_A_PLAYER = "of:", "results:", "mistakes:", "round:"
PAGE_DIGITS = 2


def own_key(player_id: str, name: str = "") -> str:
    return f"{OWN}{player_id}:{name}"


def page_of(code: str) -> str:
    """Boards are spread evenly over 256 pages, so that a page stays small for a lifetime."""
    return f"{crc32(code.encode(errors='replace')) & 0xFF:02x}"
