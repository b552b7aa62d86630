"""A hash table from text to a number. A match is confirmed on the bytes, so two names never merge by collision."""

import cython
import numpy as np

from elocalc.reading.arrays import View

ALL_BITS = 0xFFFFFFFFFFFFFFFF
LOW_BITS = 0xFFFFFFFF
MIXER = 0x9E3779B97F4A7C15
RUN = 256  # Texts are hashed, fetched and matched in runs, so that their cache misses overlap.


class Lookup:
    """A slot holds half a hash and a place in `store`. There stand the text's number and length, then its bytes."""

    def __init__(self) -> None:
        self.count = 0
        self.used = 1
        self.slots: View = np.zeros(4 * RUN, np.uint64).data
        self.store = np.zeros(4 * RUN, np.uint64).data
        self.hashes = np.zeros(RUN, np.uint64).data
        self.fetched = 0

    def number(self, text: bytes, lengths: View, codes: View, firsts: View) -> int:
        """Number the texts that stand end to end in `text`, followed by 8 spare bytes.

        Returns how many were new, and puts their rows in `firsts`.
        """
        words = np.ndarray(len(text) - 7, np.uint64, text, strides=(1,)).data  # Eight bytes from every offset.
        if not cython.compiled:
            words = np.asarray(words).copy().data  # An interpreted memoryview must be aligned.
        before, rows, row, offset = self.count, len(lengths), 0, 0
        room = len(text) // 8 + 2 * rows
        if self.used + room > len(self.store):
            store = np.empty(2 * (self.used + room), np.uint64)
            store[: self.used] = np.asarray(self.store)[: self.used]
            self.store = store.data
        while row < rows:
            if 2 * (self.count + RUN) > len(self.slots):
                self.grow()
            with cython.nogil:
                while row < rows and 2 * (self.count + RUN) <= self.slots.shape[0]:
                    size = min(RUN, rows - row)
                    self.hash_run(words, lengths, row, size, offset)
                    for index in range(size):
                        known = self.count
                        codes[row] = self.find(words, offset, lengths[row], self.hashes[index])
                        if self.count > known:
                            firsts[known - before] = row
                        offset += lengths[row]
                        row += 1
        return self.count - before

    def hash_run(self, words: View, lengths: View, row: int, size: int, offset: int) -> None:
        for index in range(size):
            left = lengths[row + index]
            mixed = left
            at = offset
            offset += left
            while left > 8:
                mixed = mix(mixed ^ words[at])
                at += 8
                left -= 8
            self.hashes[index] = mix(mix(mixed ^ tail(words[at], left))) & LOW_BITS
        mask, fetched = self.slots.shape[0] - 1, 0
        for index in range(size):
            fetched ^= self.store[self.slots[self.hashes[index] & mask] & LOW_BITS]
        self.fetched = fetched  # Kept, or the compiler would drop the reads that warm the cache.

    def find(self, words: View, offset: int, length: int, hashed: int) -> int:
        mask = self.slots.shape[0] - 1
        slot = hashed & mask
        while self.slots[slot]:
            place = self.slots[slot] & LOW_BITS
            if self.slots[slot] >> 32 == hashed and self.store[place] & LOW_BITS == length:
                at, left, word, differs = offset, length, place + 1, 0
                while left > 8:
                    differs |= self.store[word] ^ words[at]
                    at += 8
                    left -= 8
                    word += 1
                if not differs and self.store[word] == tail(words[at], left):
                    return self.store[place] >> 32  # type: ignore[no-any-return]
            slot = (slot + 1) & mask
        self.slots[slot] = hashed << 32 | self.used
        self.store[self.used] = self.count << 32 | length
        while length > 8:
            self.used += 1
            self.store[self.used] = words[offset]
            offset += 8
            length -= 8
        self.store[self.used + 1] = tail(words[offset], length)
        self.used += 2
        self.count += 1
        return self.count - 1

    def grow(self) -> None:
        old = self.slots
        self.slots = np.zeros(2 * len(old), np.uint64).data
        mask = len(self.slots) - 1
        for index in range(len(old)):
            if old[index]:
                slot = old[index] >> 32 & mask
                while self.slots[slot]:
                    slot = (slot + 1) & mask
                self.slots[slot] = old[index]


def mix(value: int) -> int:
    value = value * MIXER & ALL_BITS
    return value ^ value >> 32


def tail(word: int, length: int) -> int:
    """The first `length` bytes of a little-endian word."""
    return word & ALL_BITS >> 64 - 8 * length if length else 0
