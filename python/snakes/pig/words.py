"""Games and rolls in words, for titles and for the game at the keyboard."""

from typing import NamedTuple

from snakes.pig.rules import CLASSIC, Game, Roll, Rules


class _Words(NamedTuple):
    rules: str
    verb: str = "roll"
    gain: str = "{}"
    bust: str = "a bust"
    wipe: str = "a wipe-out"


_WORDS = {
    CLASSIC: _Words("", gain="a {}", bust="a 1"),
    Rules.piglet(): _Words(" with a coin", "flip", gain="heads", bust="tails"),
    Rules.two_dice(): _Words(" with two dice", bust="a single 1", wipe="two 1s"),
    Rules.one_scores_one(): _Words(" where a 1 scores one", gain="a {}", bust="a 1"),
}
_OTHER = _Words(" by your own rules")


def title(game: Game) -> str:
    """Such as "Pig to 100 with two dice"."""
    return f"Pig to {game.goal}{_WORDS.get(game.rules, _OTHER).rules}"


def verb_and_roll(rules: Rules, roll: Roll) -> tuple[str, str]:
    """Such as "flip" and "heads"."""
    words = _WORDS.get(rules, _OTHER)
    setbacks: dict[Roll, str] = {"bust": words.bust, "wipe": words.wipe}
    return words.verb, setbacks.get(roll, words.gain.format(roll))


def stakes(rules: Rules) -> str:
    """What a player at the keyboard must know before the first roll."""
    words = _WORDS.get(rules, _OTHER)
    score = f"your turn scores only {rules.consolation}"
    risks = [
        (rules.bust, words.bust, score if rules.consolation else "you lose your turn score"),
        (rules.wipe, words.wipe, "you lose your turn score and your total"),
    ]
    return " ".join(f"On {roll}, {cost}." for weight, roll, cost in risks if weight)
