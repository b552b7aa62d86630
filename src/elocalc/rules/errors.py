"""The one error that bad input raises."""


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy; `field` is the input at fault, where there is one."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


def quoted(value: object) -> str:
    """A user's value as it is shown in a message."""
    text = str(value)
    return '"' + (text if len(text) <= 60 else text[:57] + "...") + '"'
