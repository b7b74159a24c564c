"""SDL, imported without its notice about where its binaries come from."""

import warnings

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import sdl2

__all__ = ["sdl2"]
