"""Count the tokens of one shard."""

import pyarrow.parquet as pq
from common import Job, run

from affixvec.corpus.tokens import count_pieces
from affixvec.formats.corpus import Piece


def main(job: Job) -> None:
    pieces = [Piece(*piece) for piece in job.settings.pop("pieces")]
    pq.write_table(count_pieces(pieces, **job.settings), job.output.counts)


run(main)
