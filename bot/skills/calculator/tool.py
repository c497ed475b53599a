"""The `calculate` tool."""

from pydantic import Field

from bot.sdk import Answer, Arguments, Context, Notice, ReadTool, t
from bot.skills.calculator.arithmetic import calculate


class Calculation(Arguments):
    expression: str = Field(description="Such as (1200 - 85.5) * 3, 15% of 80, or round(10 / 3, 2).")


class Calculate(ReadTool[Calculation]):
    """Do arithmetic exactly. Use it for every sum, with numbers that the person gave or that a tool returned.

    It knows + - * / // % ** and brackets, percentages, round, min, max, abs and sqrt. Leave out units and currencies.
    """

    name = "calculate"
    arguments = Calculation
    untrusted = False
    computes = True

    def read(self, context: Context, arguments: Calculation) -> Answer:
        result = calculate(arguments.expression)
        data = {"expression": arguments.expression, "result": f"{result.value:f}"}
        shown = {"expression": arguments.expression, "result": f"{result.value:,f}"}
        if result.rounded:
            return Answer({**data, "rounded": True}, Notice(t("{expression} ≈ {result} (rounded)", **shown)))
        return Answer(data, Notice(t("{expression} = {result}", **shown)))
