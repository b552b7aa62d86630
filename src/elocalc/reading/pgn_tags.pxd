cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memchr

cdef uint8_t TAB, NEWLINE, RETURN, SPACE, QUOTE, PERCENT, SEMICOLON
cdef uint8_t OPEN_TAG, BACKSLASH, CLOSE_TAG, OPEN_COMMENT, CLOSE_COMMENT
cdef uint64_t ALL_BITS, MIXER, SLOTS, EVENT

cdef uint64_t add_letter(uint64_t hashed, uint64_t letter) noexcept nogil

@cython.final
cdef class TagScanner:
    cdef readonly int64_t line, game_line, comment_line, bad_line
    cdef int64_t columns, kept_size, out_size, tags_in_a_row
    cdef uint64_t fingerprint
    cdef bint in_moves
    cdef uint64_t[::1] name_hashes
    cdef int64_t[::1] name_columns, starts, sizes
    cdef uint8_t[::1] kept, out
    cdef const uint8_t[::1] text

    @cython.locals(size=int64_t, at=int64_t)
    cpdef bytes scan(self, bytes block)

    @cython.locals(found=cython.p_uchar)
    cdef int64_t find(self, uint8_t letter, int64_t at, int64_t end) noexcept nogil

    @cython.locals(place=int64_t)
    cdef bint opens_event(self, int64_t at, int64_t end) noexcept nogil

    @cython.locals(escaped=bint, before=int64_t)
    cdef bint ends_tag(self, int64_t at, int64_t end) noexcept nogil

    cdef int64_t read_line(self, int64_t at, int64_t end) noexcept nogil

    @cython.locals(last=int64_t)
    cdef void read_moves(self, int64_t at, int64_t end) noexcept nogil

    @cython.locals(hashed=uint64_t, whole=uint64_t, start=int64_t, close=int64_t, slot=uint64_t, column=int64_t)
    cdef int64_t read_tag(self, int64_t at, int64_t end) noexcept nogil

    @cython.locals(size=int64_t)
    cdef void keep(self, int64_t column, int64_t at, int64_t end) noexcept nogil

    @cython.locals(size=int64_t, column=int64_t, start=int64_t, at=int64_t)
    cdef void end_game(self) noexcept nogil

    @cython.locals(digits=int64_t, rest=uint64_t, place=int64_t)
    cdef void write_number(self, uint64_t number) noexcept nogil
