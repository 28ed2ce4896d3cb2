from trickcore._engine.rules.stage_kind cimport StageKind


cdef const StageKind* kind_named(str name) except NULL
