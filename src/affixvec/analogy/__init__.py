"""Answer a : b :: c : ?

`methods` lists the methods and `baselines` has those that learn nothing. The rest is the method
`affixvec`: a shortlist, its features and a ranker.
"""
