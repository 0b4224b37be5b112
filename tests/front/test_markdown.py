import pytest

from front.markdown import to_html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**注意：**不得", "<strong>注意：</strong>不得"),
        (
            "请读**《规则》**和**“须知”**吧",
            "请读<strong>《规则》</strong>和<strong>“须知”</strong>吧",
        ),
        ("*注意:*不得，**提示：**Enter", "<em>注意:</em>不得，<strong>提示：</strong>Enter"),
        ("见**[规则](/a/)**一节", '见<strong><a href="/a/">规则</a></strong>一节'),
        ("`**注意：**不得` 三 * 四 * 五", "<code>**注意：**不得</code> 三 * 四 * 五"),
        ("**Note:**none, 甲_乙_丙", "**Note:**none, 甲_乙_丙"),
    ],
)
def test_emphasis_needs_no_space_in_chinese(text, html):
    assert to_html(text) == f"<p>{html}</p>\n"
