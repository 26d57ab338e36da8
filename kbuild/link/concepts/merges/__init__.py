"""Merges of names across documents. Each rule reads counts over the whole corpus, so order cannot matter."""

from kbuild.link.concepts.merges import people, short_names, spellings
from kbuild.link.concepts.merges.ledger import Merges, Name


def find_merges(
    names: dict[str, Name], terms: dict[str, int], phrases: set[str], shortenings: dict[str, dict[str, int]], bar: int
) -> Merges:
    """`shortenings` counts the documents that themselves use one key for another."""
    merges = Merges(names, terms, phrases, bar)
    spellings.join_synonyms(merges)
    spellings.join_word_orders(merges)
    people.join_middle_names(merges)
    people.join_surnames(merges)
    short_names.join_shortenings(merges, shortenings)
    short_names.join_lookalikes(merges)
    short_names.join_political_names(merges)
    short_names.join_news_services(merges)
    short_names.join_opened_names(merges)
    short_names.join_model_numbers(merges)
    spellings.join_lower_case(merges, shortenings)
    spellings.join_common_nouns(merges)
    spellings.join_plurals(merges)
    merges.targets = {key: merges.root(key) for key in merges.targets}
    return merges
