import os
from pathlib import Path

import pytest
from hypothesis import settings
from planted import Language

import affixvec

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
# Tests run side by side, each with small products: more BLAS threads would only spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# In other processes too, our own deprecated calls fail. This variable takes only whole names.
SOURCE = Path(affixvec.__file__).parent
MODULES = [
    ".".join(file.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")
    for file in SOURCE.rglob("*.py")
]
os.environ["PYTHONWARNINGS"] = ",".join(
    f"error::{category}:{module}"
    for category in ("FutureWarning", "DeprecationWarning")
    for module in [*MODULES, "common", "__main__"]
)


@pytest.fixture(scope="session")
def language():
    return Language()


@pytest.fixture(scope="session")
def model(language):
    return affixvec.fit(language.vectors, counts=language.counts, min_pairs=20)


@pytest.fixture(scope="session")
def shared():
    path = Path(__file__).parents[2] / "shared/data"
    if not path.is_dir():
        pytest.skip("needs the public data sets in ../shared/data")
    return path
