"""What a sentence says."""

from msgspec import Struct


class Statement(Struct, kw_only=True):
    """One triple in normal form. Its ends are positions in the same text's list of mentions."""

    sentence: int
    subject: int | None
    object: int | None
    subject_text: str
    predicate: str  # active voice, lemma
    object_text: str
    negated: bool = False
    modality: str | None = None  # None when plainly asserted
    speaker: str | None = None
    self_contained: bool = False  # still true and telling when each end is replaced by its mention alone
    specifies: bool = False  # says what a product has, needs or is
    confidence: float
