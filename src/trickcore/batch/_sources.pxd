from trickcore.batch._rows cimport Rows


cdef Rows dealt_rows(object rules, object size, object seed, object opponents)
cdef Rows rows_from_games(object games)
cdef Rows rows_from_view(object view, object size, object seed)
cdef Rows taken_rows(Rows source, object numbers)
cdef tuple saved_state(Rows rows)
cdef Rows restored_rows(object state)
