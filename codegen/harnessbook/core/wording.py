"""Small helpers for the sentences that users read."""

from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Iterable[str], *, last: str = "and", most: int = 8) -> str:
    """`a, b and c`, cut short after `most` items."""
    words = list(items)
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def did_you_mean(given: str, names: Iterable[str]) -> str:
    """A question that offers the names which hold `given` or look like it; empty if none does."""
    from difflib import get_close_matches

    known = list(names)
    similar = [name for name in known if given.lower() in name.lower()]
    similar = similar or get_close_matches(given[:200], known, 3, 0.8)
    return f"did you mean {listing(similar, last='or', most=3)}?" if similar else ""


def one_line(text: str) -> str:
    """A line break in a file's name could pass for a line of ours, or for a command to CI."""
    return text.replace("\n", "\\u000a")


def shorten(text: str, length: int) -> str:
    """One line of at most `length` characters, cut between words where possible."""
    line = " ".join(text.split())
    if len(line) <= length:
        return line
    head = line[: length - 1]
    return (head.rpartition(" ")[0] if " " in head[length // 2 :] else head) + "…"
