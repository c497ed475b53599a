"""The to-do skill: a list for each person, which only they can see."""

from bot.sdk import Skill, t
from bot.skills.todos import listing, phrases, queries, writing
from bot.skills.todos.intents import INTENTS

skill = Skill(
    "todos",
    tools=[
        listing.ListTodos(),
        writing.AddTodo(),
        writing.ChangeTodo(),
        writing.EditTodo(),
        writing.CompleteTodo(),
        writing.DeleteTodo(),
        listing.ChooseTodo(),
    ],
    scenarios=[writing.TODO_SCENARIO, writing.DELETE_SCENARIO],
    phrases=[phrases.understand],
    intents=INTENTS,
    examples=[t("to-do: send the report by Friday"), t("my to-dos")],
    home=listing.home,
    briefing=listing.briefing,
    erase=queries.erase,
)
