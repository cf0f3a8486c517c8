"""From raw text to an embedding: tokens, shards, co-occurrences, count vectors and training."""
