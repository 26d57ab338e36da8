"""Web pages: the main content, without menus, banners and footers."""

import re
import warnings
from datetime import date

from lxml.html import HtmlElement

from kbuild.errors import UnusableFileError
from kbuild.read.content import decode_document
from kbuild.read.dates import parse_day
from kbuild.read.fields import metadata_of, short
from kbuild.read.layout import join_paragraphs
from kbuild.read.markup import declared_charset, drop, drop_non_prose, parse, text_of
from kbuild.records.texts import Reading, ReadOptions, Text

_FURNITURE_TAGS = {"nav", "aside", "footer", "dialog", "menu"}
_FURNITURE_ROLES = {"navigation", "banner", "contentinfo", "complementary", "search", "dialog"}
_FURNITURE_NAME = re.compile(
    r"(?i)(?:^|\s)(?:(?:site|page|main|top|post|article|mw)[-_])?(?:nav(?:bar|box|igation)?|menu|sidebar|footer|masthead"
    r"|breadcrumbs?|cookies?|consent|share|sharing|social|related|comments|ads?|advert\w*|promo|newsletter|subscribe"
    r"|toc|pagination|skip|editsection|headerlink|reflist|sr-only|visually-hidden)(?:$|[-_\s])"
)
_LISTINGS = "//pre[code or contains(@class, 'listing') or contains(../@class, 'highlight')]"
_HIDDEN = re.compile(r"(?i)display:\s*none")
_DATE_TAGS = ("article:published_time", "datepublished", "date", "dc.date", "dcterms.date", "dcterms.issued", "pubdate")
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_TITLE_SEPARATOR = re.compile(r" [-|–—·:»]+ ")
_HOME = re.compile(r"(?:https?://[^/]+/?|/|(?:\.\./)+)(?:index\.html?)?|index\.html?")
_TEMPLATE_TAG = re.compile(r"\{%|\{\{|<%")
_WORDS_PER_TEMPLATE_TAG = 20
_BUSY_LINKS = 15  # a page with as many links left, and no marked content, needs its content found


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read a page as one record."""
    page = parse(decode_document(data, options.encoding, declared_charset(data)))
    tags = {
        (tag.get("property") or tag.get("name") or tag.get("itemprop") or "").lower(): tag.get("content", "")
        for tag in page.iter("meta")
    }
    title, day = short(tags.get("og:title") or page.findtext("head/title")), _day(page, tags)
    headings = [short(heading.text_content()).rstrip("¶# ") for heading in page.iter("h1") if not _leads_home(heading)]
    title = _without_site(title, page)
    drop_non_prose(page)
    if options.kind is None and _is_template(page):
        raise UnusableFileError("It is a template for pages. To read it all the same, use --as html.")
    _drop_furniture(page)
    metadata = metadata_of({"author": tags.get("author"), "keywords": tags.get("keywords", "").split(",")})
    return Reading(texts=[Text(text=_main_text(page), title=_title(title, headings), day=day, metadata=metadata)])


def _is_template(page: HtmlElement) -> bool:
    text = " ".join(page.xpath("//text()[not(ancestor::pre|ancestor::code|ancestor::tt)]"))
    return len(_TEMPLATE_TAG.findall(text)) > len(text.split()) / _WORDS_PER_TEMPLATE_TAG


def _leads_home(heading: HtmlElement) -> bool:
    return any(_HOME.fullmatch(link.get("href", "#")) for link in heading.iter("a"))


def _without_site(title: str, page: HtmlElement) -> str:
    """Generated manuals put their own name before the title of each page, or after it."""
    for site in filter(_leads_home, page.iter("h1")):
        title = re.sub(f"{_TITLE_SEPARATOR.pattern}{re.escape(short(site.text_content()))}$", "", title)
    shown = (short(element.text_content()) for element in page.xpath("(//h1|//*[@class='title'])[position() < 4]"))
    return next((own for own in shown if own and title.endswith(f": {own}")), title)


def _title(title: str, headings: list[str]) -> str:
    """A page's title often adds the site's name to the heading. Where both are headings, the site's comes first."""
    parts = _TITLE_SEPARATOR.split(title)
    for heading in filter(None, reversed(headings)):
        if heading in parts or (len(heading) > len(title) / 2 and title.startswith(heading)):
            return heading
    return title or next(iter(headings), "")


def _day(page: HtmlElement, tags: dict[str, str]) -> date | None:
    values = [tags.get(name, "") for name in _DATE_TAGS]
    values += _LINKED_DATA_DATE.findall(" ".join(page.xpath("//script[@type='application/ld+json']/text()")))
    values += page.xpath("//article//time/@datetime|//main//time/@datetime")[:1]
    for value in map(short, values):
        if (day := parse_day(value)) and day == parse_day(value, day_first=False):
            return day
    return None


def _length(element: HtmlElement) -> int:
    return len("".join(element.text_content().split()))


def _linked_length(element: HtmlElement) -> int:
    return sum(_length(link) for link in element.iter("a") if link.get("href"))


def _is_furniture(element: HtmlElement, page_length: int) -> bool:
    if element.tag in _FURNITURE_TAGS or element.get("role") in _FURNITURE_ROLES:
        return element.find(".//main") is None and element.find(".//h1") is None
    if element.tag == "header":
        return not element.xpath("ancestor::article|ancestor::main|ancestor::section")
    # The ids of sections and headings come from their own words.
    names = element.get("class", "") + " " + (element.get("id", "") if element.tag in ("div", "ul", "td") else "")
    if _FURNITURE_NAME.search(names) or _HIDDEN.search(element.get("style", "")):
        # A wrapper of the whole content may bear such a name too.
        return (
            element.tag not in ("article", "main")
            and 2 * _length(element) < page_length
            and element.find(".//h1") is None
        )
    return False


def _drop_furniture(page: HtmlElement) -> None:
    drop(page.xpath(_LISTINGS))
    length = _length(page)
    # Other preformatted text is code too, unless the page is mainly that, as in a mail archive.
    if 2 * sum(map(_length, page.iter("pre"))) < length:
        drop(list(page.iter("pre")))
    drop([element for element in page.iter() if _is_furniture(element, length)])
    lists = [block for block in page.iter("ul", "ol", "p", "td", "div") if block.find(".//p") is None]
    drop([block for block in lists if _linked_length(block) > 0.8 * _length(block) and block.find(".//h1") is None])


def _unwrap_lines(page: HtmlElement) -> None:
    """Trafilatura keeps the source's line breaks inside lists, where they would pass for the ends of paragraphs."""
    for text in page.xpath("//text()[contains(., '\n')][not(ancestor::pre)]"):
        setattr(text.getparent(), "tail" if text.is_tail else "text", " ".join(text.split("\n")))


def _main_text(page: HtmlElement) -> str:
    root = max(page.xpath("//main|//*[@role='main']"), key=_length, default=page)
    root = root if _length(root) else page
    article = max(root.iter("article"), key=_length, default=None)
    if article is not None and _length(article) > 0.7 * _length(root):
        root = article
    if root is page and len(page.xpath("//a[@href]")) >= _BUSY_LINKS:
        with warnings.catch_warnings(action="ignore"):  # Its downloader, which is never used, misses a proxy library.
            import trafilatura

        _unwrap_lines(page)
        if found := trafilatura.extract(page, include_comments=False, favor_recall=True, fast=True):
            return join_paragraphs(line.removeprefix("- ") for line in re.split(r"\n|(?<!\S)\|(?!\S)|\|-+", found))
    return text_of(root)
