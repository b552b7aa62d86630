cimport cython
from libc.stdint cimport int32_t, int64_t

cdef int32_t root(int32_t[::1] parents, int32_t player) noexcept

@cython.locals(row=int64_t, a=int32_t, b=int32_t, player=int64_t)
cpdef link(const int32_t[::1] first, const int32_t[::1] second, int32_t[::1] parents, int64_t groups)

@cython.locals(count=int64_t, newest=int64_t[::1], earlier=int64_t[::1], number=int64_t[::1], low=int64_t[::1],
               path=int64_t[::1], waiting=int64_t[::1], seen=int64_t, held=int64_t, start=int64_t, depth=int64_t,
               player=int64_t, edge=int64_t)
cpdef circles(const int32_t[::1] tails, const int32_t[::1] heads, int32_t[::1] circle)
