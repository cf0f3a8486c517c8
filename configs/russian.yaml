# Russian vectors (Navec) and frequencies. Every threshold and weight stays as it is.
#   affixvec run results/models/ru --cores 8 --configfile russian.yaml
use: [ru]
language: ru

embeddings:
  ru:
    conda: spacy-model-ru_core_news_lg==3.4.0
    hash: sha256:31ab08657f806f7daf0c8806482d5f2803375913dcac619b31d95c0a9acd3417

analogies:
  russian: {path: null}  # a UniMorph table, for results/russian_scores.csv
treebanks:
  russian: {path: null}  # a folder of CoNLL-U files, for results/lemmas.csv
