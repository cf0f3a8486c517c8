"""Plain names for the sections of analogy sets. They are for readers; no solver sees them."""

import re

_PENN = {
    "JJ": "adjective",
    "JJR": "comparative",
    "JJS": "superlative",
    "NN": "singular noun",
    "NNS": "plural noun",
    "NNPOS": "possessive noun",
    "VB": "verb",
    "VBD": "past tense",
    "VBZ": "third person",
}
_CLASSES = {"JJ": "adjectives", "NN": "nouns", "VB": "verbs"}
# UniMorph's commoner tags, those of the German set, and BATS's short forms.
_TAGS = {
    **{"N": "noun", "V": "verb", "ADJ": "adjective", "adj": "adjective", "V.PTCP": "participle"},
    **{"SG": "singular", "SI": "singular", "PL": "plural", "PST": "past", "PRS": "present"},
    **{"NOM": "nominative", "GEN": "genitive", "DAT": "dative", "ACC": "accusative"},
    **{"INS": "instrumental", "NFIN": "infinitive", "INF": "infinitive", "inf": "infinitive"},
    **{"GR": "positive", "KOM": "comparative", "SUP": "superlative"},
    **{"reg": "regular", "irreg": "irregular"},
}


def plain_name(section: str) -> str:
    """JJ_JJR is "adjectives: adjective → comparative". An unknown name stays nearly as it is."""
    source, _, target = section.partition("_")
    if source in _PENN and target in _PENN:
        return f"{_CLASSES[source[:2]]}: {_PENN[source]} → {_PENN[target]}"
    words = re.sub(r"^gram\d+-", "", section)
    words = re.sub(
        r"[\w.]+?(?=_|[^\w.]|$)", lambda m: _TAGS.get(m[0], m[0]), words.replace("_", " ")
    )
    return re.sub(r"(?<=\w)[-;](?=\w)", " ", words) or "all questions"
