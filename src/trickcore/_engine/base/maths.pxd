# Curves that give the same numbers on every platform, as the C library's do not.

from libc.math cimport sqrt


cdef inline double exponential(double x) noexcept nogil:
    """Close to exp(x) for x up to 0."""
    x = max(1 + x / 1024, 0.0)
    for _ in range(10):
        x *= x
    return x


cdef inline double logarithm(double x) noexcept nogil:
    """Close to log(x), for x above 0. Square roots are rounded alike everywhere."""
    for _ in range(10):
        x = sqrt(x)
    return 2048 * (x - 1) / (x + 1)


cdef inline double logistic(double x) noexcept nogil:
    return 1 / (1 + exponential(-x)) if x > 0 else 1 - 1 / (1 + exponential(x))
