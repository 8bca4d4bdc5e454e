import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sayso.decoding import decode
from sayso.errors import SaysoError

texts = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")) | st.text("ab é—€\x1b[{$#\r\n")


@settings(max_examples=1500)
@given(texts)
@example("old\x1b[2J\n")
def test_utf_8_is_never_taken_for_something_else(text):
    assert decode(text.encode(), "a.txt").saved == text


def test_mixed_line_endings_stay_as_they_are_outside_the_change():
    file = decode(b"a\r\nb\nc\r\nd\r\ne\n", "a.txt")
    assert file.rewritten("a\nb\nX\nd\ne\n") == b"a\r\nb\nX\r\nd\r\ne\n"


def test_another_code_page_gets_a_message_instead_of_nonsense():
    with pytest.raises(SaysoError, match="save it as UTF-8"):
        decode("Привет мир, как дела".encode("cp1251"), "a.txt")
