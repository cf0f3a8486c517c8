# For `snakemake --sdm conda`. The steps import the affixvec library that started the run.
# The bounds are the releases that CI gets from conda-forge, some of them older than pip's.
channels:
  - conda-forge
dependencies:
  - python >=3.14
  - filelock >=4.2
  - gensim >=4.4
  - jinja2 >=3.1.6
  - jsonschema >=4.26
  - langcodes >=3.3
  - matplotlib-base >=3.11
  - numpy >=2.5
  - pandas >=3.0
  - pip >=26.2
  - platformdirs >=4.13
  - pooch >=1.9
  - py-rattler >=0.26
  - pyarrow >=24
  - pyyaml >=6.0.3
  - regex >=2026.4.4
  - scikit-learn >=1.9
  - scipy >=1.18
  - threadpoolctl >=3.7
  - tqdm >=4.70
  - wordfreq >=3.1
  - pip:
      - spacy >=3.8.21,<4  # conda-forge's builds end at an older Python
