"""The shape of an ontology: what lies under what."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from kbuild.records.ontology import Subject


class Outline:
    def __init__(self, of: str, topics: Mapping[str, Subject]) -> None:
        self._of, self._topics = of, topics
        self.children: dict[str, list[str]] = defaultdict(list)
        for topic, subject in sorted(topics.items(), key=lambda entry: entry[1].number):
            if subject.parent:
                self.children[subject.parent].append(topic)
            else:
                self.root = topic

    def below(self, topic: str) -> Iterator[str]:
        """The topic and all under it, parents first."""
        yield topic
        for child in self.children[topic]:
            yield from self.below(child)

    def above(self, topic: str) -> list[str]:
        """From the root down to the topic."""
        parent = self._topics[topic].parent
        return [*self.above(parent), topic] if parent else [topic]

    def key(self, topic: str) -> str:
        return f"{self._of}/{'.'.join(str(self._topics[step].number) for step in self.above(topic)[1:]) or 'all'}"
