cimport cython
from libc cimport math
from elocalc.rules.step cimport Game, Player, Step, logistic

cdef double strength(double rating) except? 1
cdef double con(double rating) noexcept
cdef double bonus(double rating) noexcept

cdef class EgfStep(Step):
    cdef double weight
    @cython.locals(lift=double, own=double, other=double)
    cpdef double expect(self, Player a, Player b, Game game) except? -1
    cpdef meet(self, Player a, Player b, Game game)
    cpdef settle(self, Player player)
