import csv
import io

import pytest
from markdown_it import MarkdownIt

from bot.cli.formats import write_csv, write_markdown
from bot.locale import cells


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "'=1", "'tis", "a;=1", "a;'=1", '会議, "a"\nb', ""]
)
def test_no_cell_is_a_formula_and_each_reads_back(text):
    write_csv([{"title": text}], out := io.StringIO())
    head, [cell] = csv.reader(io.StringIO(out.getvalue()))
    assert head == ["\ufefftitle"]
    assert not cell.lstrip().startswith(tuple("=+-@"))
    assert cells.unescape(cell) == text


def test_a_markdown_cell_stays_text():
    write_markdown([{"title": "a|b\n<b>*c*</b> [d](e) &amp;"}], out := io.StringIO())
    html = MarkdownIt().enable("table").render(out.getvalue())
    assert "<td>a|b &lt;b&gt;*c*&lt;/b&gt; [d](e) &amp;amp;</td>" in html
