"""Copy the start of the corpus into one file of tokens."""

from common import Job, run

from affixvec.corpus import write_tokens
from affixvec.downloads import locate
from affixvec.formats.corpus import Piece
from affixvec.shards import corpus_files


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
