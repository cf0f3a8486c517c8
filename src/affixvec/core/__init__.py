"""What everything else builds on: words, vectors, counts, the one search, threads and limits."""
