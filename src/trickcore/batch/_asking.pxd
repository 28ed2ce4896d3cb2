from trickcore.batch._frame cimport Frame


# Takes an int64 array of unfinished rows, and returns one of the player's legal actions in them. `title` says
# in an error who the player is.
cdef object ask(Frame frame, object rows, object player, str title)
