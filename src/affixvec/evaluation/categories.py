"""Plain names and groups for the sections of analogy sets. No solver sees them."""

import re

_PENN = {
    "JJ": "base",
    "JJR": "comparative",
    "JJS": "superlative",
    "NN": "singular",
    "NNS": "plural",
    "NNPOS": "possessive",
    "VB": "base",
    "VBD": "past tense",
    "VBZ": "third person",
}
_CLASSES = {"JJ": "adjectives", "NN": "nouns", "VB": "verbs"}
_BATS = {"I": "inflection", "D": "derivation", "E": "encyclopedic", "L": "lexicographic"}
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
    """JJ_JJR is "adjectives: base → comparative". An unknown name stays nearly as it is."""
    source, _, target = section.partition("_")
    if source in _PENN and target in _PENN:
        return f"{_CLASSES[source[:2]]}: {_PENN[source]} → {_PENN[target]}"
    words = re.sub(r"^gram\d+-", "", section)
    words = re.sub(r"[\w.]+", lambda m: _TAGS.get(m[0], m[0]), words.replace("_", " "))
    return re.sub(r"(?<=\w)[-;](?=\w)", " ", words) or "all questions"


def groups_of(sections: list[str]) -> list[str]:
    """Google's sections are syntactic or semantic, and BATS has four kinds. Others have none."""
    google = any(re.match(r"gram\d", section) for section in set(sections))

    def group(section: str) -> str:
        if google:
            return "syntactic" if section.startswith("gram") else "semantic"
        return _BATS[section[0]] if re.match(r"[IDEL]\d\d\b", section) else "other"

    return list(map({section: group(section) for section in set(sections)}.__getitem__, sections))
