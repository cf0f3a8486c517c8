# Types and ranges. The defaults and their meaning are in config.yaml.
$schema: https://json-schema.org/draft/2020-12/schema

$defs:
  - &text {type: string, minLength: 1}
  - &flag {type: boolean}
  - &count {type: integer, minimum: 1}
  - &whole {type: integer, minimum: 0}
  - &frequency {type: number, minimum: 0, maximum: 1000000000}
  - &cosine {type: number, minimum: -1, maximum: 1}
  - &names {type: array, items: *text, minItems: 1, uniqueItems: true}
  - &name {pattern: '^[A-Za-z0-9][A-Za-z0-9_.-]*$', type: string}
  - &columns {type: [array, string, integer], items: {type: [string, integer]}}
  - &language {type: [string, "null"], minLength: 1}
  - &source_keys
    path: {type: [string, "null"], minLength: 1}
    url: {type: [string, array], items: *text}
    pypi: *text
    hash:
      type: [string, array]
      pattern: &hash '^(md5|sha1|sha256|sha512):[0-9a-f]+$'
      items: {type: string, pattern: *hash}
    encoding: *text
  - &source
    type: object
    properties: {<<: *source_keys, member: *text, columns: *columns}
  - &sources {type: object, propertyNames: *name, additionalProperties: *source}
  - &training
    dimensions: {type: integer, minimum: 1, maximum: 16384}
    window: {type: integer, minimum: 1, maximum: 100}
    min_count: *count
    negative: *count
    hierarchical_softmax: *flag
    subsample: {type: number, minimum: 0, exclusiveMaximum: 1}
    epochs: *count
    seed: *whole
    workers: *whole
    positions: *flag
    weighting: {enum: [ppmi, llr]}
    reduce: {enum: [none, svd, nmf]}

type: object
properties:
  use: *names
  embeddings:
    type: object
    propertyNames: *name
    additionalProperties:
      type: object
      properties:
        <<: [*source_keys, *training]
        conda: *text
        member: *text
        vocabulary: *text
        strip_keys: {type: [boolean, string]}
        language: *language
        sorted_by_frequency: *flag
        allow_pickle: *flag
        ignore_header_count: *flag
        train: {enum: [skipgram, cbow, fasttext, count]}
  language: *language
  counts: *source
  corpus:
    type: object
    properties:
      <<: *source_keys
      lowercase: *flag
      max_tokens: {type: [integer, "null"], minimum: 1}
      shard_mb: {type: number, exclusiveMinimum: 0}
  rules:
    type: object
    properties:
      branching_factor: *count
      min_frequency: *frequency
      min_similarity: *cosine
      min_pairs: *count
  analogy:
    type: object
    properties: {min_cosine: *cosine}
  methods: *names  # of those in affixvec.analogy.methods
  analogies: *sources
  training: {type: object, properties: *training}
  sweep:
    type: object
    properties:
      questions: *text
      branching_factor: {<<: *names, items: *count}
      min_frequency: {<<: *names, items: *frequency}
      min_similarity: {<<: *names, items: *cosine}
      min_pairs: {<<: *names, items: *count}
      min_cosine: {<<: *names, items: *cosine}
  similarity: *sources
  categories: *sources
  synonyms: &fixed_layout
    <<: *sources
    additionalProperties: {type: object, properties: {<<: *source_keys, member: *text}}
  preferences: *sources
  relations: *fixed_layout
  treebanks: *fixed_layout
  compare: *names
  unknown_words:
    type: object
    properties:
      hide_below: *frequency
      test_above: *frequency
      sample: *count
      similarity: *text
      segmentation: {type: object, properties: {<<: *source_keys, member: *text}}
  expand:
    type: object
    properties:
      <<: *source_keys
      member: *text
      columns: *columns
      reestimate_below: *frequency
      min_confidence: {type: number, minimum: 0, maximum: 1}
      only: {type: boolean}
  results: *text
  threads: *count
