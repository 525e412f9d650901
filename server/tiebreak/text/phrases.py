"""Amounts and lists, as messages word them."""

from collections.abc import Collection, Iterable, Sequence


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(names: Iterable[str], joint: str = "and") -> str:
    *most, last = names
    return f"{', '.join(most)} {joint} {last}" if most else last


def listed_files(paths: Collection[str]) -> str:
    """Every one of them, with the folder that they share said once."""
    first, *others = paths
    folder = first
    while folder and not all(path.startswith(f"{folder}/") for path in paths):
        folder = folder.rpartition("/")[0]
    if not others or not folder.strip("./"):
        return listed(paths)
    return f"{listed(path.removeprefix(f'{folder}/') for path in paths)} in {folder}"


def capitalised(subject: str) -> str:
    """A name that has capitals of its own, such as gRPC, is left as it is."""
    first = subject.partition(" ")[0]
    return subject[0].upper() + subject[1:] if first.isalpha() and first.islower() else subject


def set_off(value: str) -> str:
    """Several words would run into the sentence around them. An amount or one word does not."""
    return f"“{value}”" if " " in value and value[0].isalpha() else value


def affirmed_and_denied(values: Sequence[str]) -> str | None:
    """`Redis`, where the values are that and `not Redis`."""
    thing = min(values, key=len, default="")
    return thing if sorted(values, key=len) == [thing, f"not {thing}"] else None
