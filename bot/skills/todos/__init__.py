"""To-dos, which only their owner sees."""

from bot.sdk import Skill, t
from bot.skills.todos import listing, phrases, queries, writing
from bot.skills.todos.choosing import ChooseTodo

skill = Skill(
    "todos",
    tools=[
        listing.ListTodos(),
        writing.AddTodo(),
        writing.ChangeTodo(),
        writing.CompleteTodo(),
        writing.DeleteTodo(),
        ChooseTodo(),
    ],
    scenarios=[writing.KEEPING, writing.DELETING],
    phrases=[phrases.understand],
    examples=[t("to-do: send the report by Friday"), t("my to-dos")],
    home=listing.home,
    briefing=listing.briefing,
    erase=queries.erase,
)
