"""Learn the ranking's weights from questions that the model sets itself.

Some pairs are hidden from the families and then asked for. Extracted pairs are nearly all regular
and frequent, so some answers are disguised as what real questions also hold.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from affixvec.analogy.features import COLUMN, FEATURES, SOURCES, Shortlists, shortlist, weigh_counts
from affixvec.analogy.softmax import fit_softmax
from affixvec.morphology.families import Families
from affixvec.morphology.lexicon import Lexicon

VARIANTS = {
    "vectors": ("vectors",),
    "spelling": ("spelling",),
    "spelling+counts": ("spelling", "counts"),
    "everything": ("vectors", "spelling", "counts"),
}

_QUESTIONS = 3000
_FAMILIES = 20  # the largest ones set the questions
_SAME_RULE = 0.5  # share of the questions whose example has the answer's edit
_FREQUENT = 3.5  # log10 per billion
_IRREGULAR = 0.35  # share of the frequent answers disguised as irregular
_RARE = 0.1  # share of the other answers that lose their vector and become rare
_UNCHANGED = 0.005  # share of the answers merged with c
_MORE_DOUBT = 1.0  # log odds; real examples miss their family more often than self-made ones
# The weights are pulled toward these, which are all that a tiny vocabulary has.
_START = {
    "forward": 5,
    "regular": 1,
    "as_example": 1,
    "has_vector": 1,
    "listed": 1,
    "unchanged": -5,
}
_VECTORS, _SPELLING = (
    [COLUMN[name] for name in SOURCES[source]] for source in ("vectors", "spelling")
)


def learn_weights(families: Families) -> dict[str, np.ndarray]:
    """A weight for each of FEATURES per variant, and the same for a family that is "wrong".

    "doubt" holds the logistic regression that tells a wrong family by its `Options.fit`.
    """
    start = np.array([_START.get(name, 0.0) for name in FEATURES], float)
    masks = {
        variant: np.isin(FEATURES, ["unchanged", *(name for s in sources for name in SOURCES[s])])
        for variant, sources in (VARIANTS | {"wrong": VARIANTS["everything"]}).items()
    }
    weights = {variant: start * mask for variant, mask in masks.items()} | {"doubt": np.zeros(5)}
    lexicon, random = families.lexicon, np.random.default_rng(0)
    hidden = _hide(lexicon, families.pairs, random)
    if not (asked := list(_ask(lexicon, hidden, random))):
        return weights
    rest = families.with_pairs(families.pairs.drop(hidden.index))
    fits = []
    # An example's second-best family stands in for the case that its true one was never found.
    for rank, variants in enumerate([list(VARIANTS), ["wrong"]]):
        questions, answers = zip(*asked[:: 1 + 2 * rank], strict=True)
        lists, _, fit = shortlist(rest, lexicon.vectors, list(questions), rank=rank)
        right = (lists.words == np.array(answers, object)[:, None]) & lists.has_vectors[:, None]
        fits.append(fit[lists.has_vectors])
        for variant in variants:
            among = lists["regular"] + lists["like_example"] + lists["unchanged"] > 0
            if variant == "vectors":
                among = lists["has_vector"] > 0
            elif variant in ("everything", "wrong"):  # the last of each, as this changes the lists
                among = _disguise(lists, right, rest, random, irregular=not rank)
            mask = masks[variant]
            weights[variant][mask] = fit_softmax(
                lists.features[..., mask], among, right, start[mask]
            )
    signs = np.pad(np.concatenate(fits), [(0, 0), (0, 1)], constant_values=1)
    wrong = np.arange(len(signs)) >= len(fits[0])
    outcomes, features = np.column_stack([wrong, ~wrong]), np.stack([signs, 0 * signs], axis=1)
    weights["doubt"] = fit_softmax(features, np.ones_like(outcomes), outcomes, weights["doubt"])
    weights["doubt"][-1] += _MORE_DOUBT
    return weights


def _hide(lexicon: Lexicon, pairs: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """Up to a fifth of each large family, with frequent pairs likelier, as in real questions."""
    large = pairs[pairs["family"] < _FAMILIES]
    for word, partner in ("ab", "ba"):  # a question has one answer: the most frequent
        large = large.sort_values(partner, kind="stable").drop_duplicates(["family", word])
    sizes = large["family"].map(large["family"].value_counts()).to_numpy()
    quota = _QUESTIONS / 2 * np.sqrt(sizes) / max((1 / np.sqrt(sizes)).sum(), 1)
    level = np.minimum(lexicon.levels[large["a"]], lexicon.levels[large["b"]])
    luck = pd.Series(level + random.gumbel(size=len(large)), large.index)
    ranks = luck.groupby(large["family"]).rank(ascending=False)
    return large[ranks <= np.minimum(quota, sizes / 5)].sort_index()


def _ask(
    lexicon: Lexicon, hidden: pd.DataFrame, random: np.random.Generator
) -> Iterator[tuple[tuple[str, str, str], str]]:
    """Each hidden pair in both directions, with another of its family as the example."""
    words = lexicon.vectors.words
    hidden = hidden.sample(frac=1, random_state=random)
    rule = np.where(random.random(len(hidden)) < _SAME_RULE, pd.factorize(hidden["edit"])[0], -1)
    for _, group in hidden.groupby([hidden["family"], rule]):
        pairs = group[["a", "b"]].to_numpy()
        for (a, b), (c, d) in zip(np.roll(pairs, 1, axis=0), pairs, strict=True):
            if a != c:
                yield (words[a], words[b], words[c]), words[d]
                yield (words[b], words[a], words[d]), words[c]


def _disguise(
    lists: Shortlists,
    right: np.ndarray,
    families: Families,
    random: np.random.Generator,
    irregular: bool,
) -> np.ndarray:
    """Change `lists` and `right` in place, and return which candidates are now on offer."""
    floor, offered = families.lexicon.floor, lists.words != ""
    levels = lists["frequency"] + floor
    for row, at in np.argwhere(right):
        answer, luck = lists.features[row, at], random.random()
        frequent = min(levels[row, at], levels[row, 0]) >= _FREQUENT
        if luck > 1 - _UNCHANGED:  # one word for both forms, as in series
            lists["kind"][row, 0] = (lists["kind"][row, 0] + lists["kind"][row, at]) / 2
            offered[row, at], right[row, at], right[row, 0] = False, False, True
        elif irregular and frequent and luck < _IRREGULAR:
            # The answer has none of the family's spellings, and the regular form is a rare slip.
            slip = lists.features[row, -1]
            slip[_SPELLING], answer[_SPELLING] = answer[_SPELLING], 0
            answer[COLUMN["shared"]] = random.uniform(0, 0.8)
            offered[row, -1], levels[row, -1] = (
                True,
                max(floor, levels[row, at] - random.uniform(1.5, 5)),
            )
            if levels[row, -1] > floor:
                slip[_VECTORS] = answer[_VECTORS] * random.uniform(0.3, 1)
                slip[[COLUMN["has_vector"], COLUMN["nearest"]]] = 1, 0
                slip[[COLUMN["forward"], COLUMN["backward"]]] = answer[
                    [COLUMN["forward"], COLUMN["backward"]]
                ] - random.uniform(0, 0.5)
        elif not frequent and luck < _RARE:
            answer[_VECTORS] = 0
            levels[row, at] = max(floor, levels[row, at] - random.uniform(1, 3))
    weigh_counts(lists, families, levels)
    return offered
