# For `snakemake --sdm conda`. The steps import the affixvec library that started the run.
channels:
  - conda-forge
dependencies:
  - python >=3.11,<3.14
  - filelock >=3.13
  - gensim >=4.4
  - jinja2 >=3.1
  - jsonschema >=4.20
  - langcodes >=3.3
  - matplotlib-base >=3.9
  - numpy >=2.1
  - pandas >=3.0
  - pip >=23
  - platformdirs >=4
  - pooch >=1.8
  - py-rattler
  - pyarrow >=21
  - pyyaml >=6
  - regex >=2024.4
  - scikit-learn >=1.5
  - scipy >=1.13
  - smart_open >=7.1
  - spacy >=3.8.14,<4
  - threadpoolctl >=3.5
  - tqdm >=4.66
  - wordfreq >=3.1
