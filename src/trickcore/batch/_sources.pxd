from trickcore.batch._rows cimport Rows


cdef Rows dealt_rows(object rules, object size, object seed, object opponents, object threads)
cdef Rows rows_from_games(object games, object threads)
cdef Rows rows_from_views(object views, object samples, str name, object seed, object threads)
cdef Rows taken_rows(Rows source, object numbers)
cdef tuple saved_state(Rows rows)
cdef Rows restored_rows(object state)
