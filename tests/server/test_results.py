import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from lookglass.render.inert import HIDDEN
from lookglass.server.results import fitted, size_of

texts = st.builds(lambda text, times: text * times, st.text(max_size=8), st.integers(0, 600))


@settings(max_examples=15)
@given(texts, st.lists(texts, max_size=4), st.integers(0, 60))
def test_any_result_fits_is_inert_and_counts_what_it_lost(title, lines, times):
    rows = [{"lines": lines}] * times
    result = fitted({"score": 90, "title": title, "rows": rows}, 10_000)
    assert size_of(result) <= 10_000
    assert not re.search(HIDDEN, json.dumps(result, ensure_ascii=False))
    assert result["score"] == 90
    assert len(result["rows"]) + result["omitted"].get("rows", 0) == times
