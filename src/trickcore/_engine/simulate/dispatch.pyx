"""Picks the best instruction set at import. TRICKCORE_KERNEL sets a ceiling."""

from os import environ


cdef extern from "simulate/kernels/kernels.h" nogil:
    const Tier* tier_at "tc_tier_at"(int level)


cdef tuple NAMES = ("plain", "simd128", "avx2", "avx512")
cdef const Tier* active = NULL


cdef const Tier* active_tier() noexcept nogil:
    return active


cdef const Tier* tier_named(str name) except NULL:
    """That tier, or the best below it that this machine can run."""
    if name not in NAMES:
        raise ValueError(f"TRICKCORE_KERNEL must be one of {', '.join(NAMES)}, not {name!r}")
    cdef int level = NAMES.index(name)
    while tier_at(level) == NULL:
        level -= 1
    return tier_at(level)


def available():
    """The names of the tiers that this machine can run, from the plain one up."""
    return tuple([name for level, name in enumerate(NAMES) if tier_at(level) != NULL])


active = tier_named(environ.get("TRICKCORE_KERNEL", "").strip().lower() or "avx512")
