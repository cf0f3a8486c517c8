# German vectors, frequencies and questions. Every threshold and weight stays as it is.
#   affixvec run results/german_scores.csv --cores 8 --configfile german.yaml
use: [de]
language: de

embeddings:
  de:
    conda: spacy-model-de_core_news_lg==3.8.0
    hash: sha256:3a67a0949fa35eafdb0d73611ed07d19034ded5e0cc4aae29c2a95e30b36bed2
