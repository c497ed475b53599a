from bot.contract.notices import Call
from bot.playground.sample import EMPLOYEE
from models.todos import Todo


def test_the_list_is_asked_for_in_many_ways(routed):
    found = routed(
        "todos",
        "Could you show me my open tasks, please?",
        "What’s still left on my to-do list?",
        "is the tax return on my task list yet",
        "have I put the invoice on my todo list?",
        "what else do I need to finish today",
        "what still needs doing today?",
        "我的待辦",
        "查看待办事项",
        "我今天還有什麼事要做？",
    )
    assert found == dict.fromkeys(found, Call("list_todos"))


def test_an_item_keeps_its_words_and_gives_up_its_day(routed):
    wanted = {
        "Please add Renew the VPN key to my to-do list": {"text": "Renew the VPN key"},
        "add talk to Ada to my todos for Friday": {"text": "talk to Ada", "due": "2030-01-11"},
        "todo: buy salt and pepper": {"text": "buy salt and pepper"},
        "todo: read the book by Orwell": {"text": "read the book by Orwell"},
        "todo: call Luis by 3pm": {"text": "call Luis by 3pm"},
        "todo: pack before tomorrow": {"text": "pack", "due": "2030-01-08"},
        "todo: prepare for tomorrow": {"text": "prepare for tomorrow"},
        "todo: read tomorrow's agenda": {"text": "read tomorrow's agenda"},
        "todo: move the Friday standup": {"text": "move the Friday standup"},
        "todo: pay the bill before Friday 5pm": {"text": "pay the bill before Friday 5pm", "due": "2030-01-11"},
        "待辦：週二前台換班": {"text": "週二前台換班", "due": "2030-01-08"},
        "待办：准备明天的会": {"text": "准备明天的会"},
        "新增待辦：週五前交報告": {"text": "交報告", "due": "2030-01-11"},
        "帮我把买牛奶加到待办清单": {"text": "买牛奶"},
    }
    assert routed(*wanted) == {message: Call("add_todo", arguments) for message, arguments in wanted.items()}


def test_a_todo_is_found_by_its_words(office, routed):
    with office.steward.write() as tx:
        tx.session.add(Todo(id="D1", user_id=EMPLOYEE, text="Send the report 交報告", position=1))
    one = {"todo_id": "D1"}
    wanted = {
        "mark the report as done": Call("complete_todo", one),
        "tick report off my todo list": Call("complete_todo", one),
        "把交報告標記為完成": Call("complete_todo", one),
        "刪除待辦交報告": Call("delete_todo", one),
        "move the task report to Friday": Call("change_todo", one | {"due": "2030-01-11"}),
        "mark port as done": None,
        "I need to complete the task report": None,
    }
    assert routed(*wanted) == wanted


def test_all_else_is_left_to_the_model(routed):
    found = routed(
        "don't add milk to my todo list",
        "don't show my todos",
        "how do I add something to my todo list?",
        "is it possible to add a due day to my todo list",
        "what should I do if I am ill?",
        "who can see my todo list?",
        "add milk to my todo list and book Fuji",
        "show my todos and my bookings",
        "add that to my todo list",
        "add oat milk to my shopping list",
        "add this song to my running playlist",
        "put the offsite on my calendar",
        "add the audit to Chen's todo list",
        "remove everything from my todo list",
        "add the audit to my todo list if Luis agrees",
        "不要把买牛奶加到待办",
        "怎麼新增待辦？",
        "刪除待辦清單",
    )
    assert found == dict.fromkeys(found)
