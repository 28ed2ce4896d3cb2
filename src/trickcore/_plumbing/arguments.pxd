from libc.stdint cimport uint64_t


cdef object as_int(object value, str name)
cpdef long long whole(
    object value, str name, long long low, long long high, object error=*
) except? -1
cpdef uint64_t seed_key(object seed) except? 0
cpdef int refuse_blank(object instance) except -1
cpdef int refuse_second_init(object instance) except -1
cpdef tuple pickled_parts(object state, Py_ssize_t size)
cpdef dict pickled_dict(object part)
