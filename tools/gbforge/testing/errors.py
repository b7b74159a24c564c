"""The ways in which a test can fail other than by its own assertions."""

from gbforge.errors import ForgeError


class CrashError(ForgeError):
    """The CPU ran something that is not code. `address` is `bank << 16 | PC`."""

    def __init__(self, message: str, address: int) -> None:
        super().__init__(message)
        self.address = address

    def __reduce__(self) -> tuple[object, ...]:
        """A process pool waits for ever for an exception that cannot be unpickled."""
        return type(self), (self.message, self.address), self.__dict__


class FrameLimitError(ForgeError, AssertionError):
    """What was waited for did not happen in time."""


class HangError(CrashError):
    """The program is in a state that it can never leave."""


class BadValueError(ForgeError, ValueError):
    """A value does not fit its C type, or an argument makes no sense."""


class ScreenMismatchError(ForgeError, AssertionError):
    """The screen differs from its golden picture."""
