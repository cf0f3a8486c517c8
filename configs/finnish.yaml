# Finnish vectors (floret) and frequencies. Every threshold and weight stays as it is.
#   affixvec run results/models/fi --cores 8 --configfile finnish.yaml
use: [fi]
language: fi

embeddings:
  fi:
    conda: spacy-model-fi_core_news_lg==3.8.0
    hash: sha256:88d74745abef6474c949364e35457266cdc0e5fd38432e060a14ca04cad927ae

analogies:
  finnish: {path: null}  # a UniMorph table, for results/finnish_scores.csv
treebanks:
  finnish: {path: null}  # a folder of CoNLL-U files, for results/lemmas.csv
