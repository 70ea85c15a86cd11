"""What ineko raises and warns of."""


class InputError(ValueError):
    """The input cannot be read or is past a limit, or a file cannot be written."""

    __module__ = "ineko"


class InvalidCertificate(Exception):
    """The checker does not accept a certificate. The message says where it fails, or what stays open."""

    __module__ = "ineko"


class InekoWarning(UserWarning):
    """A remark on how the input was read, or on what a saved file leaves out."""

    __module__ = "ineko"
