# Count vectors against predictive ones, after Levy and Goldberg 2014 and Baroni et al. 2014.
#   affixvec run results/count_vs_predict.csv --cores 8 --configfile count_vs_predict.yaml
corpus:
  path: null  # your text: a file, folder or glob

use: [sg, cbow, explicit, ppmi, svd]
methods: [cosadd, cosmul, pairdirection, matrix+cosmul]

embeddings:
  sg: {train: skipgram}
  cbow: {train: cbow, dimensions: 400, negative: 10}  # near Baroni's best predictive model
  explicit: {train: count, window: 2, positions: true}  # Levy and Goldberg's count model
  ppmi: {train: count, window: 2}  # Baroni's best count model
  svd: {train: count, window: 2, reduce: svd}
  # Add any of these to `use`, or make your own: every key of `training` may be set here.
  llr: {train: count, window: 2, weighting: llr}
  nmf: {train: count, window: 2, reduce: nmf}
  cbow-hs: {train: cbow, hierarchical_softmax: true}
  cw: {path: null}  # outside vectors, such as Collobert and Weston's

# A set without a path is left out.
categories:
  ap: {path: null}
  battig: {path: null}
synonyms:
  toefl: {path: null}
preferences:
  up: {path: null}
relations:
  semeval: {path: null}  # the folder of SemEval-2012 task 2
