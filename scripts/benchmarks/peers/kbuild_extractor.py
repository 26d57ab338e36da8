"""kbuild's side of the same job, as a worker does it: kbuild_extractor.py MODEL TEXTS.json. Prints its CPU seconds."""

import json
import sys
import time
from pathlib import Path

from kbuild.pipeline.extractors import parse_batch
from kbuild.pipeline.versions import extraction_version

texts = json.loads(Path(sys.argv[2]).read_bytes())
parse_batch(extraction_version(), sys.argv[1], [("", "Ada Byrne founded a company.")])
started = time.process_time()
for first in range(0, len(texts), 50):
    parse_batch(extraction_version(), sys.argv[1], [("", text) for text in texts[first : first + 50]])
seconds = time.process_time() - started
print(json.dumps({"seconds": seconds, "cpu_seconds": seconds}))
