"""The spaCy component `affixvec`: a lemma and a vector for every token.

>>> nlp.add_pipe("affixvec", config={"model": "my-model"})
"""

from collections.abc import Iterable, Iterator
from itertools import batched

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

import affixvec
from affixvec.core.arrays import mean, unit

Text = Token | Span | Doc
_REMEMBERED = 50_000  # vectors


class Component:
    def __init__(self, folder: str, min_confidence: float) -> None:
        # White space, and any other token without evidence, gets zeros and stays out of means.
        self.model, self.min_confidence = affixvec.load(folder), min_confidence or 1e-9
        self.known: dict[str, np.ndarray] = {}
        self._rows([])  # a wrong setting shows now

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in batched(docs, batch_size, strict=False):
            tokens = [token for doc in batch for token in doc]
            texts = [token.text for token in tokens]
            for token, lemma in zip(tokens, self.model.lemmas(texts), strict=True):
                token.lemma_ = lemma
            self._rows(texts)  # far faster for a batch than token by token
            yield from map(self.attach, batch)

    def attach(self, doc: Doc) -> Doc:
        """Have `.vector` ask the model. spaCy forgets that when it stores or sends a Doc."""
        for hooks in doc.user_token_hooks, doc.user_span_hooks, doc.user_hooks:
            hooks.update(vector=self._vector, has_vector=self._has_vector, similarity=_similarity)
        return doc

    def _rows(self, texts: list[str]) -> list[np.ndarray]:
        known = self.known = self.known if len(self.known) < _REMEMBERED else {}
        if (new := [text for text in dict.fromkeys(texts) if text not in known]) or not texts:
            rows = self.model.vectors(new, min_confidence=self.min_confidence)
            rows[[text.isspace() for text in new]] = 0
            known.update(zip(new, rows, strict=True))
        return [known[text] for text in texts]

    def _vector(self, text: Text) -> np.ndarray:
        texts = [text.text] if isinstance(text, Token) else [token.text for token in text]
        rows = [row for row in self._rows(texts) if row.any()]
        return mean(np.array(rows, np.float32).reshape(-1, self.model.embedding.dimensions))

    def _has_vector(self, text: Text) -> bool:
        return bool(self._vector(text).any())


def _similarity(first: Text, second: Text) -> float:
    return float(unit(np.asarray(first.vector)) @ unit(np.asarray(second.vector)))


@Language.factory("affixvec", default_config={"min_confidence": 0.0}, assigns=["token.lemma"])
def make(nlp: Language, name: str, model: str, min_confidence: float) -> Component:
    return Component(model, min_confidence)
