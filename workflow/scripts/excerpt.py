"""Copy the start of the corpus into one file of tokens."""

from common import Job, run

from affixvec.corpus.shards import corpus_files
from affixvec.corpus.tokens import write_tokens
from affixvec.formats.corpus import Piece
from affixvec.runner.downloads import locate


def main(job: Job) -> None:
    corpus = job.settings
    pieces = [Piece(str(file)) for file in corpus_files(locate(corpus))]
    with job.output.tokens.open("wb") as out:
        write_tokens(
            pieces,
            out,
            corpus["lowercase"],
            corpus.get("encoding", "utf-8"),
            corpus["max_tokens"],
            corpus["language"],
        )


run(main)
