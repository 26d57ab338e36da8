import random

import pytest

from tests.support import write_table

SUBJECTS = {
    "cats": "jaguar jungle prey spots cub hunting river claws habitat predator",
    "cars": "jaguar engine saloon dealer gearbox petrol factory wheels brakes showroom",
    "bread": "dough flour yeast oven crust baker loaf kneading rye starter",
}


@pytest.fixture
def stories():
    """Twelve on each subject, with the days of a month. Cats and cars share one word."""
    chance = random.Random(0)
    return [
        {
            "id": f"{subject}-{number}",
            "title": f"{words.split()[1 + number % 9].title()} notes {number}",
            "date": f"2024-03-{number + 1:02}",
            "text": f"The {words.split()[0]} is here. "
            + " ".join(f"We saw the {word} again." for word in chance.sample(words.split()[1:], 5)),
        }
        for subject, words in SUBJECTS.items()
        for number in range(12)
    ]


@pytest.fixture
def library(kb, docs, stories):
    kb.load(write_table(docs / "stories.jsonl", stories), quick=True)
    return kb
