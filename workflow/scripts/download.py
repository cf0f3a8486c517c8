"""Fetch one pinned source, and note where it went."""

import json

from common import Job, run

from affixvec.runner.downloads import locate


def main(job: Job) -> None:
    (source,) = job.settings["sources"].values()
    job.output.receipt.write_text(json.dumps({"file": str(locate(source)), "hash": source["hash"]}))


run(main)
