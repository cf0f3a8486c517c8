# The paper's experiment: Google News, a skip-gram trained on Wikipedia, and their hybrid.
#   affixvec run paper_tables --cores 8 --configfile paper.yaml
# It downloads about 8 GB and trains for hours. See docs/paper.md.
use: [gn, sg, gn+sg]

embeddings:
  gn:
    path: null  # your copy of the Google News vectors, if you have one
    url: https://github.com/RaRe-Technologies/gensim-data/releases/download/word2vec-google-news-300/word2vec-google-news-300.gz
    hash: md5:a5e5354d40acb95f9ec66d5977d140ef

corpus:
  path: null  # any other corpus, such as the Westbury Lab one that the paper used
  url:  # the parts of one gzip file
    - https://github.com/RaRe-Technologies/gensim-data/releases/download/wiki-english-20171001/wiki-english-20171001.gz_00
    - https://github.com/RaRe-Technologies/gensim-data/releases/download/wiki-english-20171001/wiki-english-20171001.gz_01
    - https://github.com/RaRe-Technologies/gensim-data/releases/download/wiki-english-20171001/wiki-english-20171001.gz_02
    - https://github.com/RaRe-Technologies/gensim-data/releases/download/wiki-english-20171001/wiki-english-20171001.gz_03
  hash:
    - md5:a7d7d7fd41ea7e2d7fa32ec1bb640d71
    - md5:b2683e3356ffbca3b6c2dca6e9801f9f
    - md5:c5cde2a9ae77b3c4ebce804f6df542c2
    - md5:00b71144ed5e3aeeb885de84f7452b81
  max_tokens: 1000000000
