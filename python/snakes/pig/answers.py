"""What a function's answer says. One rule reads every kind: an answer goes by its name."""

import functools
import re
import unicodedata

from snakes.sandbox.guest.protocol import Answer

_WORDS = {
    "roll": """roll r rolls rolling reroll throw toss flip again continue go hit play more hod hodit
        hazet hazej hazim hraj hrat hraju dal znovu jeste pokracuj pokracovat pokracuji""",
    "hold": """hold h holds holding stop stopp s bank pass stay stand stick keep save end done drz
        drzet drzim stuj stat stojim dost konec koncit koncim skoncit ukoncit zapsat ulozit""",
    "true": "true yes y 1 ano a",
    "false": "false no n 0 ne",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
# As in roll_dice, EndTurn and "hoď kostkou".
_PADDING = {"i", "do", "the", "die", "dice", "coin", "turn", "points", "action", "move"}
_PADDING |= {"kostku", "kostkou", "tah", "kolo", "body", "akce"}


@functools.lru_cache
def known_word(answer: Answer) -> str | None:
    """Any second word might turn the sense round, as in "stop rolling" and "don't hold"."""
    for name in answer.names:
        match [word for word in words(name) if word not in _PADDING]:
            case [word] | [word, "again" | "znovu" | "dal"] if word in _MEANINGS:
                return word
    return None if answer.truth is None else str(answer.truth).lower()


def rolls(word: str, true_means: str) -> bool:
    return _MEANINGS[word] in ("roll", "true" if true_means == "roll" else "false")


def words(name: str) -> list[str]:
    """Of a phrase or an identifier, in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", name)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    if bare.lower() in _MEANINGS:
        return [bare.lower()]
    return re.findall(r"[^\W\d_]+|-?\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).lower())
