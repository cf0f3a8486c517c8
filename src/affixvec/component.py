"""The spaCy component `affixvec`: a lemma and a vector for every token.

>>> nlp.add_pipe("affixvec", config={"model": "my-model"})
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

import affixvec

if TYPE_CHECKING:
    import numpy as np


class Component:
    def __init__(self, folder: str, min_confidence: float) -> None:
        self.model, self.min_confidence = affixvec.load(folder), min_confidence

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            texts = list({token.text: None for doc in batch for token in doc})
            lemmas = dict(zip(texts, self.model.lemmas(texts), strict=True))
            rows = self.model.vectors(texts, min_confidence=self.min_confidence)
            row = {text: i for i, text in enumerate(texts)}
            for doc in batch:
                for token in doc:
                    token.lemma_ = lemmas[token.text]
                doc.user_data["affixvec"] = rows[[row[token.text] for token in doc]]
                doc.user_data["affixvec_offsets"] = {str(token.idx): token.i for token in doc}
                yield with_vectors(doc)


def with_vectors(doc: Doc) -> Doc:
    """Have `.vector` read the component's rows, also in a Doc that was stored or sent."""
    for hooks in doc.user_token_hooks, doc.user_span_hooks, doc.user_hooks:
        hooks.update(vector=_vector, has_vector=_has_vector)
    return doc


def _vector(part: Token | Span | Doc) -> "np.ndarray":
    """The mean over the tokens that the component saw in this stretch of text."""
    data, tokens = part.doc.user_data, [part] if isinstance(part, Token) else list(part)
    places = (str(i) for token in tokens for i in range(token.idx, token.idx + len(token)))
    seen = [data["affixvec_offsets"][i] for i in places if i in data["affixvec_offsets"]]
    return data["affixvec"][seen].sum(axis=0) / max(len(seen), 1)


def _has_vector(part: Token | Span | Doc) -> bool:
    return bool(_vector(part).any())


@Language.factory("affixvec", default_config={"min_confidence": 0.0}, assigns=["token.lemma"])
def make(nlp: Language, name: str, model: str, min_confidence: float) -> Any:
    return Component(model, min_confidence)
