"""What an address or a name says by itself."""

import re

from kbuild.records.mentions import word_set
from kbuild.records.spelling import name_words

_PUBLIC_PROVIDER = re.compile(
    r"(?:gmail|googlemail|yahoo|ymail|hotmail|outlook|live|msn|aol|icloud|gmx|yandex|protonmail|proton|fastmail|zoho"
    r"|posteo|tutanota|naver|foxmail)(?:\.com?)?\.[a-z]{2,3}|(?:me|mac|mail|qq|163|126|hey)\.com|pm\.me|mailbox\.org"
    r"|(?:web|t-online|freenet)\.de|(?:free|orange|wanadoo)\.fr|mail\.ru|(?:comcast|verizon|att)\.net|btinternet\.com"
)
_SIGNED_SENDER = re.compile(r"(?:ms)?prvs=[^=@]+=(.+)")
_FORWARDED_SENDER = re.compile(r"srs[01][=+-].*=([^=@]+\.[^=@]+)=([^=@]+)@.+")
_ROBOT = re.compile(
    r"(?:.*[._-])?(?:no[._-]?reply|do[._-]?not[._-]?reply|bounces?|notifications?|newsletters?|mailer|daemon|bot|alerts?)(?:[._=-].*)?"
    r"|postmaster|root|cron|nobody|www-data|apache|notify|nagios|zabbix|jenkins|jira|bugzilla|gitlab|logwatch|fail2ban"
    r"|mailman|majordomo|listserv|sympa|owner-.+|.+-(?:request|owner|confirm|join|leave|(?:un)?subscribe)"
)
_ROBOT_HOST = re.compile(r"(?:bounces?|no-?reply|reply|notifications?)\.[^.]+\.")
_LIST_HOST = re.compile(r"(?:lists?|listserv|mailman)\.[^.]+\.|googlegroups\.com$|groups\.io$")
_LIST_SERVANT = re.compile(r"(?:owner-([^@]+)|([^@]+)-bounces)@(.+)")
_ASIDE = re.compile(r"\([^)]*\)|\[[^\]]*\]|\s[-|/]\s.*|\svia\s.*")
_TITLES = word_set("dr prof mr mrs ms phd md ing dipl")
_OFFICES = word_set("team support service services help desk helpdesk office admin administrator sales info department "
                    "customer accounts billing user unknown mail list news")  # fmt: skip


def canonical(address: str) -> str:
    """The mailbox behind tags and the wrappings that servers add."""
    if "=" in address:
        if forwarded := _FORWARDED_SENDER.fullmatch(address):
            address = f"{forwarded[2]}@{forwarded[1]}"
        if signed := _SIGNED_SENDER.fullmatch(address):
            address = signed[1]
    local, at, domain = address.rpartition("@")
    if not at:
        return address
    local = local.partition("+")[0] or local
    return f"{local.replace('.', '')}@gmail.com" if domain in ("gmail.com", "googlemail.com") else f"{local}@{domain}"


def domain_of(address: str) -> str:
    return address.rpartition("@")[2] if "@" in address else ""


def is_public(domain: str) -> bool:
    """Anyone can have an address there."""
    return _PUBLIC_PROVIDER.fullmatch(domain) is not None


def is_within(domain: str, other: str) -> bool:
    return domain == other or domain.endswith(f".{other}")


def is_robot(address: str) -> bool:
    return bool(_ROBOT.fullmatch(address.partition("@")[0]) or _ROBOT_HOST.match(domain_of(address)))


def is_on_list_host(address: str) -> bool:
    return _LIST_HOST.match(domain_of(address)) is not None


def list_served_by(address: str) -> str | None:
    """A list's mail comes from `garden-bounces@` or `owner-garden@`."""
    found = _LIST_SERVANT.fullmatch(address)
    return f"{found[1] or found[2]}@{found[3]}" if found else None


def plain_name(name: str) -> str:
    """The name "Byrne, Ada (Sales)" becomes "Ada Byrne"."""
    name = " ".join(_ASIDE.sub(" ", name).split()) or name
    surname, comma, rest = name.partition(", ")
    if (
        comma
        and "," not in rest
        and len(name.split()) <= 4
        and not {*name_words(rest)} & {*_TITLES, "jr", "inc", "ltd"}
    ):
        return f"{rest} {surname}"
    return name


def full_name_key(name: str) -> str | None:
    """The same for the spellings of a person's full name; None if it is less than that, or the name of an office."""
    words = [word for word in name_words(name) if len(word) > 1 and word not in _TITLES]
    return " ".join(sorted(words)) if len(words) > 1 and _OFFICES.isdisjoint(words) else None
