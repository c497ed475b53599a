import json

import pytest

from bot.contract.notices import Call
from bot.contract.refusals import Refusal
from bot.playground.sample import EMPLOYEE
from bot.skills.calculator.arithmetic import calculate
from bot.testing.model import use

EXACT = {
    "0.1 + 0.2": "0.3",
    "1 / 3 * 3": "1",
    "2 + 3 * 4 ** 2": "50",
    "-2 ^ 2": "-4",
    "2 ** -2": "0.25",
    "17 // 5 + 17 % 5": "5",
    "2 ** 100": "1267650600228229401496703205376",
    "1,234.50 × 2": "2469",
    "（１２＋８）÷５＝": "4",
    "3² + 2¹⁰": "1033",
    "15% of 1,240": "186",
    "100 / 10% of 50": "20",
    "(100 / 10%) of 50": "50000",
    "100 / 10% of 50% of 40 * 2": "100",
    "100 / -10% of (20 + 30)": "-20",
    "100 / (1/2) of 50": "4",
    "2 * 3/4 of 80": "120",
    "10% of 50 / 25% of 4": "5",
    "200 + 10% of 50": "205",
    "10% of 50 ^ 2": "250",
    "80 * 5% - 1": "3",
    "200 + 10%": "220",
    "10% + 20% + 5%": "0.35",
    "round(2.665, 2) + round(-2.5)": "-0.33",
    "round(1,250, -2)": "1300",
    "max(100,200)": "200",
    "min(1,000, 2,000)": "1000",
    "sqrt(2.25) + abs(-1)": "2.5",
    "0 * -1": "0",
    "round(1000 * (1 + 0.0437 / 12) ** 12, 2)": "1044.59",
}
ROUNDED = {
    "2 / 3": "0.6666666667",
    "sqrt(2) ** 2 - 2": "0",
    "sqrt(2)": "1.4142135624",
    "1 / 3e12": "0.0000000000003333333333",
}
REFUSED = {
    "1 / 0": "zero",
    "0 ** -0.5": "zero",
    "9 ** 9 ** 9": "exponent",
    "(9 ** 999) ** 999": "too many digits",
    "10 ** 100": "too many digits",
    "100 / 1/2 of 50": "two ways",
    "2 ^ 10% of 50": "two ways",
    "100 mod 10% of 70": "two ways",
    "sqrt(-1)": "negative",
    "round(1, 0.5)": "brackets",
    "(" * 21 + "1" + ")" * 21: "deep",
    "1+" * 300 + "1": "characters",
    "__import__('os')": "can't read",
    "1.2.3": "can't read",
    "1,5 + 1": "whole calculation",
    "2 3": "whole calculation",
    "2 +": "whole calculation",
    "max(*1)": "whole calculation",
    "": "whole calculation",
}


@pytest.mark.parametrize(("expression", "value"), (EXACT | ROUNDED).items())
def test_a_result_is_exact_or_says_that_it_is_rounded(expression, value):
    result = calculate(expression)
    assert f"{result.value:f}" == value
    assert result.rounded == (expression in ROUNDED)


@pytest.mark.parametrize(("expression", "cause"), REFUSED.items(), ids=[one[:20] for one in REFUSED])
def test_a_refusal_names_its_cause(expression, cause):
    with pytest.raises(Refusal) as refused:
        calculate(expression)
    assert cause in refused.value.reason.template


def test_the_longest_chains_are_worked_out():
    assert calculate("1+" * 199 + "1").value == 200
    assert calculate("-" * 399 + "1").value == -1


def test_the_model_and_the_person_get_the_result(office):
    office.say(EMPLOYEE, "I have 1400 and spend 65", use("calculate", expression="1400 - 65"), "1335 are left.")
    assert json.loads(office.model.results()[-1]["content"]) == {"expression": "1400 - 65", "result": "1335"}
    assert "≈ 3,333.3333333333 (rounded)" in office.say(EMPLOYEE, "what is 10000 / 3?").words


def test_only_what_is_plainly_a_sum_is_routed(routed):
    sums = {
        "12*7": "12*7",
        "What's 30 percent off 250?": "250 - 30%",
        "how much is 9 divided by 4": "9 ÷ 4",
        "calculate 14-5": "14-5",
        "12乘以8等於多少？": "12 × 8",
        "帮我算一下 200的15%": "15% of 200",
    }
    assert routed(*sums) == {message: Call("calculate", {"expression": one}) for message, one in sums.items()}
    others = routed(
        "2-3", "12/24", "+1", "42", "what is 2030-11-17", "what is 24/7", "what is 3 + 5!", "100%", "2 x Fuji"
    )
    assert others == dict.fromkeys(others)
