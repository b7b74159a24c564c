"""A worst-case bound on the stack, from the machine code."""
