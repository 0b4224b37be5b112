import pytest

from tools.formatting import long_lines  # noqa: TID251 This tool uses nothing in tests/.

LONG = "word " * 50


@pytest.mark.parametrize(
    ("text", "too_long"),
    [
        (f"<p>short</p>\n<p class='{LONG}'></p>", [2]),
        (f'<p>{{% translate "{LONG}" %}}</p>', []),
        (f'<path d="M{LONG}"/>', []),
        (f"{{% blocktranslate %}}\n{LONG}\n{{% endblocktranslate %}}\n{LONG}", [4]),
    ],
)
def test_only_prose_and_paths_may_run_past_200_characters(text, too_long):
    assert long_lines(text) == too_long
