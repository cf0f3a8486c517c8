# Lets the same command resume after a crash. The Snakefile takes a lock of its own, which the
# system releases when a run dies.
rerun-incomplete: true
nolock: true
scheduler: greedy
