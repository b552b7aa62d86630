cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

cdef uint64_t ALL_BITS, LOW_BITS, MIXER
cdef int64_t RUN

cdef uint64_t mix(uint64_t value) noexcept nogil
cdef uint64_t tail(uint64_t word, uint64_t length) noexcept nogil

@cython.final
cdef class Lookup:
    cdef readonly int64_t count
    cdef int64_t used
    cdef uint64_t fetched
    cdef uint64_t[::1] slots, store, hashes

    @cython.locals(words="const uint64_t[:]", before=int64_t, rows=int64_t, row=int64_t, offset=int64_t,
                   room=int64_t, size=int64_t, index=int64_t, known=int64_t)
    cpdef int64_t number(self, bytes text, const uint32_t[::1] lengths, int32_t[::1] codes, int32_t[::1] firsts) except -1

    @cython.locals(index=int64_t, left=uint64_t, mixed=uint64_t, at=int64_t, mask=uint64_t, fetched=uint64_t)
    cdef void hash_run(self, const uint64_t[:] words, const uint32_t[::1] lengths, int64_t row, int64_t size,
                       int64_t offset) noexcept nogil

    @cython.locals(mask=uint64_t, slot=uint64_t, place=uint64_t, at=int64_t, left=uint64_t, word=uint64_t, differs=uint64_t)
    cdef inline int32_t find(self, const uint64_t[:] words, int64_t offset, uint64_t length, uint64_t hashed) noexcept nogil

    @cython.locals(old=uint64_t[::1], mask=uint64_t, slot=uint64_t, index=int64_t)
    cdef int grow(self) except -1
