"""fastText's .bin models. A word's vector is the mean of its own row and its n-grams' rows."""

import struct
from typing import IO

import numpy as np
from gensim.models.fasttext import ft_ngram_hashes

from affixvec.core.threads import progress
from affixvec.errors import InputError, PathLike
from affixvec.formats.word2vec import check_dimensions


def read(stream: IO[bytes], path: PathLike) -> tuple[list[bytes], np.ndarray]:
    def take(size: int) -> bytearray:
        data = bytearray()
        while len(data) < size:  # in steps, since a header can claim any size
            if not (more := stream.read(min(size - len(data), 1 << 24))):
                raise InputError("the fastText model is truncated", path)
            data += more
        return data

    def unpack(layout: str) -> tuple[int, ...]:
        return struct.unpack(f"<{layout}", take(struct.calcsize(f"<{layout}")))

    _, version, dimensions, *_, kind, buckets, shortest, longest, _, _ = unpack("14id")
    entries, vocabulary, _, _, pruned = unpack("3i2q")
    if version == 11 and kind == 3:  # old classifiers announce n-grams that they do not use
        longest = 0
    words = []
    for _ in range(entries):
        words.append(b"".join(iter(lambda: take(1), b"\0")))
        unpack("qb")
    if pruned > 0 or unpack("?")[0]:
        raise InputError("a quantized fastText model (.ftz): use its .bin or .vec", path)
    height, _ = unpack("2q")
    numbers = np.frombuffer(take(4 * height * check_dimensions(dimensions, path)), "<f4")
    rows = numbers.reshape(height, dimensions)
    table = rows[:vocabulary].copy()
    for i, word in enumerate(progress("Summing n-grams", words[:vocabulary])):
        if word != b"</s>" and longest and buckets:
            grams = ft_ngram_hashes(word.decode(errors="replace"), shortest, longest, buckets)
            table[i] = rows[[i, *(vocabulary + gram for gram in grams)]].mean(axis=0)
    return words[:vocabulary], table
