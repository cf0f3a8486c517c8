"""Compare lemmas with a treebank's, over the word types that are nouns, verbs or adjectives."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations

import pandas as pd

from affixvec.core.language import fits
from affixvec.core.words import fold

Lemmatiser = Callable[[list[str]], list[str]]


def gold_lemmas(treebank: pd.DataFrame) -> dict[str, set[str]]:
    """Each word in lower case with all its lemmas. Typos and abbreviations are left out."""
    kept = treebank["tag"].isin(["NOUN", "VERB", "ADJ"]) & ~treebank["features"].str.contains(
        "Typo|Abbr"
    )
    lemmas = defaultdict(set)
    for form, lemma in treebank.loc[kept, ["form", "lemma"]].drop_duplicates().to_numpy():
        if form.isalpha() and lemma != "_":
            lemmas[fold(form)].add(fold(lemma).replace("#", ""))  # Finnish marks compounds so
    return dict(lemmas)


def word_pairs(lemmas: Mapping[str, Iterable[str]]) -> set[tuple[str, str]]:
    """Every two words that share a lemma."""
    groups = defaultdict(list)
    for word in sorted(lemmas):
        for lemma in lemmas[word]:
            groups[lemma].append(word)
    return {pair for words in groups.values() for pair in combinations(words, 2)}


def compare(gold: dict[str, set[str]], lemmatise: Lemmatiser) -> dict[str, float]:
    """Precision, recall and F1 over pairs of words, and the share of words with a right lemma."""
    found = dict(zip(gold, lemmatise(list(gold)), strict=True))
    true, ours = word_pairs(gold), word_pairs({word: [lemma] for word, lemma in found.items()})
    right = len(true & ours)
    return {
        "words": len(gold),
        "precision": right / max(len(ours), 1),
        "recall": right / max(len(true), 1),
        "f1": 2 * right / max(len(true) + len(ours), 1),
        "accuracy": sum(fold(found[word]) in gold[word] for word in gold) / max(len(gold), 1),
    }


def peers(language: str) -> Iterator[tuple[str, Lemmatiser]]:
    """Those that are installed and know the language."""
    yield "unchanged", list
    with suppress(ImportError, KeyError):
        from Stemmer import Stemmer

        yield "snowball", Stemmer(language).stemWords
    with suppress(ImportError, ValueError):
        from simplemma import lemmatize

        lemmatize("a", lang=language)
        yield "simplemma", lambda words: [fold(lemmatize(word, lang=language)) for word in words]


def measure_lemmas(treebank: pd.DataFrame, lemmatise: Lemmatiser) -> pd.DataFrame:
    """A row for ours and for each peer, on the same words."""
    gold, language = (
        gold_lemmas(treebank),
        next(iter(fits(treebank["form"].value_counts().index.tolist()))),
    )
    methods = [("affixvec", lemmatise), *peers(language)]
    return pd.DataFrame({"method": name} | compare(gold, method) for name, method in methods)
