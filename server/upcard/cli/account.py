"""`upcard account`"""

from json import dumps
from typing import Literal

from upcard.cli.flags import Flags, Json
from upcard.cli.room_file import Config, read_room
from upcard.host import credentials
from upcard.store.entries import OutcomeUnknown, StoreDown
from upcard_protocol.mistake import Mistake
from upcard_protocol.names import read_name


def account(
    action: Literal["add", "reset", "list"],
    /,
    *names: str,
    config: Config = None,
    json: Json = False,
    **settings: Flags,
) -> None:
    """Issue accounts, give them new secrets, or list them. The server may be running.

    A secret is shown once.

    Parameters
    ----------
    action
        add, reset or list.
    names
        The accounts to add or reset.
    """
    from upcard.store.ledger import Ledger

    needs_names = action != "list"
    if bool(names) != needs_names:
        raise Mistake("write account add NAME..., account reset NAME..., or account list")
    ledger = Ledger(read_room(config, settings).settings.database)
    issued: dict[str, str] = {}
    try:
        known = ledger.names()
        if action == "list":
            print(dumps(known) if json else "\n".join(known))
            return
        _check(names, known, adding=action == "add")
        for name in names:
            secret = credentials.new_secret()
            store = ledger.add_account if action == "add" else ledger.change_secret
            if not store(name, credentials.hashed(secret)):
                raise Mistake(f"{name} is taken")
            issued[name] = secret
    except OutcomeUnknown as error:
        raise Mistake(f"database: {error}; the last change may or may not be stored") from None
    except StoreDown as error:
        raise Mistake(f"database: {error}") from None
    finally:  # A secret that is stored must be shown, whatever fails after it.
        if issued:
            print(dumps(issued) if json else "\n".join(map(" ".join, issued.items())))


def _check(names: tuple[str, ...], known: list[str], adding: bool) -> None:
    """Every name is checked before anything is stored."""
    taken = {name.lower() for name in known}
    listed = set()
    for name in names:
        try:
            read_name(name)
        except ValueError as error:
            raise Mistake(f"name: {error}") from None
        if name.lower() in listed:
            raise Mistake(f"{name} is listed twice")
        if adding and name.lower() in taken:
            raise Mistake(f"{name} is taken")
        if not adding and name.lower() not in taken:
            raise Mistake(f"no account is named {name}")
        listed.add(name.lower())
