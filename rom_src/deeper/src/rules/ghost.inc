; The offsets of the members of a Ghost (ghosts.h), which begins with its Walker (walker.h).
PX = 4
PY = 5
NEAR = 8
AWAKE = 12
WAIT_FRAMES = 13
GHOST_BYTES = 14
