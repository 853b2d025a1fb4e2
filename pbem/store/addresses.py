"""When two lower-case addresses are one mailbox, or one person's."""

_GMAIL = ("gmail.com", "googlemail.com")


def mailbox_of(address: str) -> str:
    """Gmail passes over dots, and has two domains. A `+tag` stays, since a family may share by tags."""
    local, _, domain = address.rpartition("@")
    return f"{local.replace('.', '')}@{_GMAIL[0]}" if domain in _GMAIL else address


def owner_of(address: str) -> str:
    """Without its tag too. Anyone has as many tagged addresses as he likes."""
    local, _, domain = mailbox_of(address).rpartition("@")
    return f"{local.partition('+')[0]}@{domain}"


def gmail_forms(address: str) -> list[str]:
    """Without dots, each way to write this mailbox, if it is Gmail's."""
    local, _, domain = address.rpartition("@")
    return [f"{local}@{each}".replace(".", "") for each in _GMAIL if domain in _GMAIL]
