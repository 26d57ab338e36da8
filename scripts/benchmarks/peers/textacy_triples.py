"""Stock `nlp.pipe` with textacy's triples: textacy_triples.py MODEL TEXTS.json. Prints its CPU seconds."""

import json
import sys
import time
from pathlib import Path

import spacy
from textacy.extract import subject_verb_object_triples

nlp = spacy.load(sys.argv[1])
texts = json.loads(Path(sys.argv[2]).read_bytes())
list(subject_verb_object_triples(nlp("Ada Byrne founded a company.")))
started = time.process_time()
triples = sum(1 for doc in nlp.pipe(texts) for _ in subject_verb_object_triples(doc))
seconds = time.process_time() - started
if not triples:
    raise SystemExit("textacy found nothing.")
print(json.dumps({"seconds": seconds, "cpu_seconds": seconds}))
