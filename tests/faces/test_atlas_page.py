from kbuild.drawing import write_picture
from kbuild.records.retrieval import AtlasResult

ODD = "</script><img src=x> $\\frac$ 字"


def test_the_page_stands_alone_and_shows_titles_as_text(chromium, tmp_path):
    atlas = AtlasResult(
        of="documents",
        points=[
            {"name": ODD, "x": 0.5, "y": 0.5, "topic": 0, "source": ODD, "date": None},
            {"name": "Plain", "x": 0.1, "y": 0.9, "topic": None, "source": None, "date": None},
        ],
        topics=[{"name": ODD, "size": 1, "colour": "#ff0000"}],
        regions=[{"level": 0, "x": 0.8, "y": 0.2, "size": 2, "keywords": [ODD]}],
        density=[[[(0, 0), (1, 0), (1, 1), (0, 0)]]],
    )
    write_picture(atlas, tmp_path / "map.png")  # a formula would fail to parse
    write_picture(atlas, tmp_path / "map.html")
    page, requests, errors = chromium.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((tmp_path / "map.html").as_uri())

    page.hover("canvas")
    assert page.inner_text("#tip").startswith(ODD)
    page.fill("input", "PLAIN")
    assert page.locator("#items span").all_inner_texts() == ["Plain"]
    page.click("#items button")
    page.hover("canvas")
    assert page.inner_text("#tip").strip() == "Plain"
    page.fill("input", "")
    page.click("#topics button")
    assert page.locator("#items span").all_inner_texts() == [ODD]
    assert (len(requests), errors, page.locator("img").count()) == (1, [], 0)
