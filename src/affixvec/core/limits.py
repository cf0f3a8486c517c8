"""Sizes past which input is refused. Each is far above real use."""

WORD_LENGTH = 10_000  # characters; the longest word in GloVe has 1,000
LINE_BYTES = 4 << 20  # of a vector file or a table; in a corpus, of a run without white space
DOCUMENT_BYTES = 64 << 20  # of one line in a JSON-lines corpus
DIMENSIONS = 16_384
MODEL_DIMENSIONS = 2048  # the time to fit grows with their cube
ANALYSED_LENGTH = 100  # characters of a word that morphology looks at
QUESTIONS = 5_000_000
CANDIDATE_PAIRS = 100_000_000
OPERATOR_BYTES = 8 << 30  # of all the paper's matrices for one embedding
