"""Write the tokens of one shard."""

from common import Job, run

from affixvec.corpus.tokens import write_tokens
from affixvec.formats.corpus import Piece


def main(job: Job) -> None:
    pieces = [Piece(*piece) for piece in job.settings.pop("pieces")]
    with job.output.tokens.open("wb") as out:
        write_tokens(pieces, out, **job.settings)


run(main)
