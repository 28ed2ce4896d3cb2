# Curves that give the same numbers on every platform, as the C library's do not.


cdef inline double exponential(double x) noexcept nogil:
    """Close to exp(x) for x up to 0."""
    x = max(1 + x / 1024, 0.0)
    for _ in range(10):
        x *= x
    return x


cdef inline double logistic(double x) noexcept nogil:
    return 1 / (1 + exponential(-x)) if x > 0 else 1 - 1 / (1 + exponential(x))
