cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

cdef uint8_t TAB, NEWLINE, RETURN, SPACE, QUOTE, PERCENT, SEMICOLON
cdef uint8_t OPEN_TAG, BACKSLASH, CLOSE_TAG, OPEN_COMMENT, CLOSE_COMMENT
cdef uint64_t ALL_BITS, MIXER, SLOTS

cdef uint64_t add_letter(uint64_t hashed, uint64_t letter) noexcept
@cython.locals(escaped=bint)
cdef bint ends_tag(const uint8_t[::1] text, int64_t at, int64_t end) except -1

@cython.final
cdef class TagScanner:
    cdef readonly int64_t line, game_line, comment_line, bad_line
    cdef int64_t columns, kept_size, out_size, tags_in_a_row
    cdef uint64_t fingerprint
    cdef bint in_moves
    cdef uint64_t[::1] name_hashes
    cdef int64_t[::1] name_columns, starts, sizes
    cdef uint8_t[::1] kept, out

    @cython.locals(text="const uint8_t[::1]", size=int64_t, at=int64_t, end=int64_t)
    cpdef bytes scan(self, bytes block)

    cdef int64_t read_line(self, bytes block, const uint8_t[::1] text, int64_t at, int64_t end) except -1

    @cython.locals(last=int64_t)
    cdef int read_moves(self, bytes block, const uint8_t[::1] text, int64_t at, int64_t end) except -1

    @cython.locals(hashed=uint64_t, whole=uint64_t, start=int64_t, close=int64_t, slot=uint64_t, column=int64_t)
    cdef int64_t read_tag(self, const uint8_t[::1] text, int64_t at, int64_t end) except -1

    @cython.locals(size=int64_t)
    cdef int keep(self, const uint8_t[::1] text, int64_t column, int64_t at, int64_t end) except -1

    @cython.locals(size=int64_t, column=int64_t, start=int64_t, at=int64_t)
    cdef int end_game(self) except -1

    @cython.locals(digits=int64_t, rest=uint64_t, place=int64_t)
    cdef int write_number(self, uint64_t number) except -1
