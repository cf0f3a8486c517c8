"""Train skip-gram, CBOW or FastText with gensim, on text that `corpus.write_tokens` made."""

import shutil
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from affixvec.core.counts import Counts
from affixvec.core.optional import require_gensim
from affixvec.core.threads import cores

if TYPE_CHECKING:
    from gensim.models import KeyedVectors, Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec


def _progress() -> CallbackAny2Vec:
    from gensim.models.callbacks import CallbackAny2Vec

    start = time.monotonic()

    class Progress(CallbackAny2Vec):
        done = 0

        def on_epoch_end(self, model: Word2Vec) -> None:
            self.done += 1
            left = (time.monotonic() - start) / self.done * (model.epochs - self.done) / 60
            print(f"Epoch {self.done} of {model.epochs} done, {left:.0f} min left", file=sys.stderr)

    return Progress()


def train(
    token_files: Sequence[Path], counts: Counts, settings: Mapping[str, Any], scratch: Path
) -> KeyedVectors:
    """`settings` is the section `training` of config.yaml, with the model's name under `train`."""
    require_gensim("training")
    from gensim.models import FastText, Word2Vec
    from gensim.models.word2vec import LineSentence

    vocabulary = {w: counts[w] for w in counts.vocabulary(settings["min_count"]).to_pylist()}
    softmax = settings["hierarchical_softmax"]
    model = (FastText if settings["train"] == "fasttext" else Word2Vec)(
        sg=settings["train"] != "cbow",
        vector_size=settings["dimensions"],
        window=settings["window"],
        min_count=settings["min_count"],
        sample=settings["subsample"],
        hs=int(softmax),
        negative=0 if softmax else settings["negative"],
        epochs=settings["epochs"],
        seed=settings["seed"],
        workers=settings["workers"] or cores(),
    )
    model.build_vocab_from_freq(vocabulary)  # the corpus has been counted already
    tokens = int(sum(counts.values()))
    print(f"Training {len(vocabulary):,} words on {tokens:,} tokens", file=sys.stderr)
    # gensim's fast mode wants the corpus as one uncompressed file.
    with tempfile.NamedTemporaryFile(dir=scratch) as corpus:
        for file in token_files:
            with file.open("rb") as shard:
                shutil.copyfileobj(shard, corpus)
        corpus.flush()
        # That mode cuts each batch at 10,000 words, which loses none only if enough are subsampled.
        shares = model.wv.expandos["sample_int"] / 2**32
        kept = shares @ model.wv.expandos["count"] / tokens
        text = (
            {"corpus_file": corpus.name}
            if kept < 0.85
            else {"corpus_iterable": LineSentence(corpus.name)}
        )
        model.train(**text, total_words=tokens, epochs=model.epochs, callbacks=[_progress()])
    return model.wv
