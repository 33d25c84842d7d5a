"""Text that is secret by its shape alone. Each pattern takes linear time."""

import re
from collections.abc import Callable
from dataclasses import dataclass

MASK = "[masked]"


@dataclass(frozen=True)
class Shape:
    """`pattern` can match only text whose lower case holds one of `hints`, a far quicker test."""

    hints: tuple[str, ...]
    pattern: str
    replacement: str | Callable[[re.Match[str]], str] = MASK

    def apply(self, text: str) -> str:
        # Compiled on first use: most shapes are never needed.
        return re.sub(self.pattern, self.replacement, text, flags=re.ASCII)


def _token(prefixes: str, body: str = r"[\w-]{16,}") -> Shape:
    """A provider's token: a known prefix, then a body that is not just lower-case words."""
    starts = prefixes.split()
    alternatives = "|".join(map(re.escape, starts))
    # A token may follow a written-out "\n" or a percent escape, but not a word.
    start = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[0-9A-F]{2}))"
    return Shape(
        tuple(prefix.lower() for prefix in starts),
        f"{start}(?:{alternatives})({body})",
        lambda match: match[0] if _is_words(match[1]) else MASK,
    )


def _is_words(text: str) -> bool:
    return all(
        part.isalpha() and part.islower() and len(part) < 16 for part in re.split("[-_]", text)
    )


def _keep_lines(match: re.Match[str]) -> str:
    return MASK + "\n" * match[0].count("\n")


def _credential(match: re.Match[str]) -> str:
    """`Bearer abc123…` is masked; `bearer authentication` is prose."""
    word = match[2].rstrip(".")
    prose = re.fullmatch(r"[A-Za-z][a-z]{0,19}(?:[-/][a-z]{1,15})*|[A-Z]+(?:_[A-Z]+)+", word)
    return match[0] if prose else match[1] + MASK


_PRIVATE_KEY = (
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?:[^-]|-(?!----))*+-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"|(?:(?:\s|\\n)*+[A-Za-z0-9+/=]{16,}+)++)"  # A key that was cut short.
)
_NAME = r"""[^\s/\\"'`<>|:;,()\[\]{}$*]++"""
# Only a following separator shows that a name with a space in it is one folder.
_SPACED_NAME = rf"{_NAME}(?:(?: (?=[A-Z]){_NAME}){{1,2}}(?=[/\\]))?"
_WINDOWS_NAME = rf"{_NAME}(?:(?: {_NAME}){{1,2}}(?=\\)|(?: (?=[A-Z]){_NAME}){{1,2}}(?=/))?"
_PATH_START = r"(?:(?<![\w.~-])|(?<=\\[nrt])|(?<= -[A-Za-z]))"
_NOT_A_ROUTE = r"(?<!GET )(?<!PUT )(?<!POST )(?<!PATCH )(?<!DELETE )"

SHAPES = (
    Shape(("private key",), _PRIVATE_KEY, _keep_lines),
    _token("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- gldt- glrt- glptt- ATATT"),
    _token("sk- sk_live_ sk_test_ rk_live_ rk_test_ whsec_ sq0atp- sq0csp- shpat_ shpss_"),
    _token("xoxa- xoxb- xoxe- xoxp- xoxr- xoxs- xapp-", r"[\w-]{10,}"),
    _token("AKIA ASIA", r"[A-Z0-9]{16}\b"),
    _token("AIza GOCSPX- pypi- dckr_pat_ lin_api_ AGE-SECRET-KEY- tvly- pplx- xai-"),
    _token("npm_ hf_ gsk_ r8_ phc_ phx_ phs_ dop_v1_ sbp_ ntn_", r"[A-Za-z0-9]{20,}"),
    _token("ya29. hvs. SG. sntrys_", r"[\w-]{16,}+(?:\.[\w-]++)*"),
    _token("eyJ", r"[\w-]{14,}+(?:\.[\w-]++){0,4}"),
    Shape(
        ("hooks.slack.com/", "/api/webhooks/"),
        r"(hooks\.slack\.com/\w+/|discord(?:app)?\.com/api/webhooks/)[\w/-]{16,}",
        rf"\1{MASK}",
    ),
    Shape(("bearer",), r"(?i)(\bbearer[ \t]++)([\w.~+/=-]{8,}+)", _credential),
    Shape(("://",), r"(://[^\s/:@]*+:)(?![$<{\[]|[0-9]++[/?])[^\s\"'`]{1,256}(?=@)", rf"\1{MASK}"),
    Shape(("://",), r"(://)[\w-]{20,}+(?=@)", rf"\1{MASK}"),
    Shape(
        ("sig=", "signature=", "key="),
        r"(?i)([?&](?:sig|[\w-]{0,12}signature|key)=)[\w%+/=-]{16,}",
        rf"\1{MASK}",
    ),
    Shape(
        ("curl",), r"""(\s(?:-u|--user)[ =]["']?[^\s:]{1,64}+:)(?![$<{])[^\s"'`]+""", rf"\1{MASK}"
    ),
    Shape(
        ("mysql", "mariadb", "sshpass", " login "),
        r"""(\b(?:(?:mysql\w*|mariadb)\b[^\n|;]{0,200}? -p"""
        r"""|(?:sshpass|login)\b[^\n|;]{0,200}? -p ?)["']?)"""
        r"""(?![$<{\[,.;-])[^\s"'`]+""",
        rf"\1{MASK}",
    ),
    Shape(
        ("users\\", "users/"),
        rf"(?i:(?:\b[a-z]:|/mnt/[a-z]|{_PATH_START}/[a-z])[\\/]++users[\\/]++){_WINDOWS_NAME}",
        "~",
    ),
    Shape(
        ("/home/", "/users/", "/root/"),
        rf"{_PATH_START}{_NOT_A_ROUTE}(?:(?:/var|/usr)?/home/{_NAME}|/Users/{_SPACED_NAME}|/root(?=/))",
        "~",
    ),
    # Agents name a session's folder after its working directory, with dashes for the slashes.
    Shape(("-home-", "-users-"), r"([/\\]--?)(?:[A-Za-z]--)?(?:home|Users)-[\w.]++(?=-)", r"\1~"),
)
