"""Known words in disguise, from which the estimator learns what a misspelling looks like."""

import random
from collections.abc import Iterator

from affixvec.unknown.constants import CONSTANTS


def drawn_out(word: str, chance: random.Random) -> str:
    at = chance.randrange(len(word))
    return word[:at] + word[at] * chance.randint(2, 6) + word[at:]


def swapped(word: str, chance: random.Random) -> str:
    at = chance.randrange(max(len(word) - 1, 1))
    return word[:at] + word[at : at + 2][::-1] + word[at + 2 :]


def disguised(words: list[str], number: int) -> Iterator[tuple[str, list[int]]]:
    """Tokens, each with the rows of the words in it: none for junk. Frequent words come first."""
    chance = random.Random(0)

    def frequent(most: int, skew: int) -> int:
        return int(min(most, len(words)) * chance.random() ** skew)

    def letter() -> str:
        return chance.choice(chance.choice(words))

    for _ in range(int(CONSTANTS.disguised * number) * bool(words)):
        word = words[row := frequent(len(words), 3)]
        at, parts = chance.randrange(len(word)), chance.randint(2, 4)
        rows = [frequent(CONSTANTS.joined_words, 6) for _ in range(parts)]
        yield chance.choice(
            [
                (drawn_out(word, chance), [row]),
                (swapped(word, chance), [row]),
                (word[:at] + chance.choice([letter(), word[at]]) + word[at:], [row]),
                (word[:at] + word[at + 1 :], [row]),
                (word[:at] + letter() + word[at + 1 :], [row]),
                ("".join(words[i] for i in rows), rows[::-1]),
            ]
        )
    alphabet = sorted(set("".join(words[:2000])))
    for _ in range(int(CONSTANTS.junk * number) * bool(words)):
        yield "".join(chance.choices(alphabet, k=chance.randint(5, 20))), []
