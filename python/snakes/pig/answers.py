"""What a function's answer says. One rule reads every kind: an answer goes by its name."""

import enum
import functools
import re
import unicodedata

_ROLL = """
    roll r rolls rolling reroll throw toss flip again continue go hit play more yes y true 1
    hod hodit hazet hazej hazim hraj hrat hraju dal znovu jeste pokracuj pokracovat pokracuji ano a
"""
_HOLD = """
    hold h holds holding stop s bank pass stay stand stick keep save end done no n false 0
    drz drzet drzim stuj stat stojim dost konec koncit koncim skoncit ukoncit zapsat ulozit ne
"""
_MEANINGS = dict.fromkeys(_ROLL.split(), True) | dict.fromkeys(_HOLD.split(), False)
# As in roll_dice, EndTurn and "hoď kostkou".
_PADDING = {"i", "do", "the", "die", "dice", "coin", "turn", "points", "action", "move"}
_PADDING |= {"kostku", "kostkou", "tah", "kolo", "body", "akce"}


def meaning(answer: object) -> bool | None:
    """True for roll and False for hold, or None where that is not plain."""
    if word := word_of(answer):
        return _MEANINGS[word]
    if isinstance(answer, enum.Enum):
        # Its number only tells it from the other members.
        return answer.value if isinstance(answer.value, bool) else None
    return bool(answer) if answer in (True, False) else None


def word_of(answer: object) -> str | None:
    """The known word that is its text or its name."""
    match answer:
        case enum.Enum():
            return word_of(answer.name) or word_of(answer.value)
        case str(name) | object(__name__=str(name)) | object(name=str(name)):
            return _known_word(name)
        case object(__dict__=fields) if not fields and not isinstance(answer, tuple):
            # Roll() says it all, but Roll(False) does not.
            return _known_word(type(answer).__name__)
    return None


@functools.lru_cache
def _known_word(name: str) -> str | None:
    """Any second word might turn the sense round, as in "stop rolling" and "don't hold"."""
    match [word for word in words(name) if word not in _PADDING]:
        case [word] | [word, "again" | "znovu" | "dal"] if word in _MEANINGS:
            return word
    return None


def words(name: str) -> list[str]:
    """Of a phrase or an identifier, in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", name)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    if bare.lower() in _MEANINGS:
        return [bare.lower()]
    return re.findall(r"[^\W\d_]+|-?\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).lower())
