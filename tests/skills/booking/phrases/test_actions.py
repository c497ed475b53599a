from bot.sdk import Call
from bot.skills.booking.phrases import actions


def test_a_closure_is_read_only_with_both_its_ends(office, rooms):
    def read(message):
        return rooms.with_context(lambda context: actions.close_or_reopen(context, message))

    time = {"start": office.at("14:00").isoformat(), "end": office.at("16:00").isoformat()}
    for message in ("Close Fuji tomorrow 2-4pm", "关闭Fuji明天下午2点到4点", "請明天下午2點到4點關閉Fuji"):
        assert read(message) == Call("close_resource", {"resource_id": "Fuji", **time})
    for message in ("close Fuji", "close Fuji tomorrow at 2pm", "don't close Fuji tomorrow", "不要关闭Fuji明天"):
        assert read(message) is None
