"""A bot's report as its finding, in a few words."""

import re

_COVERAGE = re.compile(r"(in|de)crease\W{1,4}coverage by\W{1,3}([\d.]+%)")


def finding_in(body: str) -> str | None:
    if change := _COVERAGE.search(body):
        return f"coverage {'+' if change[1] == 'in' else '−'}{change[2]}"
    return None
