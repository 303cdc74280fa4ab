import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pegbox.errors import UserError
from pegbox.language.text_file import read_text

# Short and full of symbols, which is where guessing an encoding by its language goes wrong.
LINES = ["[look]", "##.##", "# $@.#", "# \u00b0", "# \u00bd \u00b1 \u00a9", "size = \u201c800\u00d7480\u201d"]
WESTERN = [*LINES, 'title = "Mus\u00e9e d\u2019Art, 5 \u20ac"', "volume\u00a0= 4"]
ANY = [*WESTERN, "# \u535a\u7269\u9928", "# \u041c\u0443\u0437\u0435\u0439", "# \U0001f3b2"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data(), line_end=st.sampled_from(["\n", "\r\n", "\r"]))
@pytest.mark.parametrize(
    "saved", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_short_files_read_as_they_were_written(tmp_path, saved, data, line_end):
    lines = data.draw(st.lists(st.sampled_from(WESTERN if saved == "cp1252" else ANY), max_size=4))
    (tmp_path / "file").write_bytes(line_end.join(lines).encode(saved))
    assert read_text(tmp_path / "file", 1000) == "\n".join(lines)


@pytest.mark.parametrize(
    ("data", "end"),
    [
        (b"\xef\xbb\xbf# Caf\xe9", "# Caf\u00e9"),  # ANSI added to a marked file
        ("# \u0179 \u0165\na = 1".encode("cp1250"), "\na = 1"),  # bytes that cp1252 lacks
    ],
)
def test_a_comment_in_another_encoding_costs_nothing(tmp_path, data, end):
    (tmp_path / "file").write_bytes(data)
    text = read_text(tmp_path / "file", 1000)
    assert text.startswith("# ") and text.endswith(end)


def test_an_ansi_board_may_start_with_three_dots_that_an_editor_has_joined(tmp_path):
    (tmp_path / "file").write_bytes("\u2026#".encode("cp1252"))
    assert read_text(tmp_path / "file", 1000) == "\u2026#"


def test_the_limit_is_in_bytes_and_is_named(tmp_path):
    (tmp_path / "file").write_text("x" * 2000)
    assert len(read_text(tmp_path / "file", 2000)) == 2000
    with pytest.raises(UserError, match="over 1 kB"):
        read_text(tmp_path / "file", 1000)
