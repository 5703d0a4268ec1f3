import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smt.display.numbers import exact, fixed, from_log
from smt.display.words import chinese_svg, inline_html, word_html
from smt.model.glossary import Word


@pytest.mark.parametrize("draw", [lambda words: word_html(*words), inline_html, chinese_svg])
def test_a_word_has_both_readings_and_stays_text(draw):
    html = draw([Word("<u>", "māo", "<u>")])
    assert "māo" in html and "ㄇㄠ" in html
    assert html.count("&lt;u&gt;") == 2


@given(st.integers(-400, -4), st.floats(9.9, 10.1))
def test_a_probability_has_one_digit_before_the_point(power, digits):
    written = from_log(math.log(digits) + power * math.log(10))
    assert written.split("×")[0] in ("9.9", "1.0")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (fixed(-12.345678), "−12.35"),
        (fixed(-1e-9, signed=True), "+0.00"),
        (exact(3.24e-7, signed=True), "+3.2×10⁻⁷"),
        (exact(-0.004), "−4.0×10⁻³"),
        (exact(9.97e-5), "1.0×10⁻⁴"),
        (exact(0.0), "0.00"),
        (from_log(math.log(0.25)), "0.25"),
        (from_log(-2000), "2.6×10⁻⁸⁶⁹"),
    ],
)
def test_numbers(written, expected):
    assert written == expected
