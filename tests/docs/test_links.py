import re

import pytest

from tests.support.command_line import CHECKOUT
from tests.support.fences import PAGES


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```$", "", page.read_text("utf-8"))


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", [*PAGES, CHECKOUT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_and_picture_is_there(page):
    text = re.sub(r"`[^`\n]+`", "", prose(page))
    broken = []
    for link in re.findall(r'(?:\]\(|src="|srcset=")(?!https?:)([^)"\s]+)', text):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []
