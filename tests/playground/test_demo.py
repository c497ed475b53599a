"""Tests `steward demo` in a browser. With STEWARD_SCREENSHOT=docs/screenshot.png, it also takes that picture."""

import os
import re
import subprocess
import sys

import pytest

STEWARD = [sys.executable, "-c", "from bot.cli.main import main; main()"]


@pytest.fixture(scope="module")
def own_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("visitor")
    (folder / "steward.yml").write_text("not: [valid")
    return folder


@pytest.fixture(scope="module")
def demo(browser, own_folder):
    """The address of a running demo. It must ignore the visitor's own config, which is broken, and their database."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("ANTHROPIC_")}
    env |= {"STEWARD_DATABASE_URL": f"sqlite:///{own_folder}/real.db", "SLACK_APP_TOKEN": "xapp-real"}
    env |= {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(own_folder / "models")}  # so that it downloads no model
    command = [*STEWARD, "demo", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=own_folder, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
        assert process.wait() == 0
    assert [path.name for path in own_folder.iterdir()] == ["steward.yml"]


def say(tab, text):
    tab.get_by_label("Message", exact=True).fill(text)
    tab.keyboard.press("Enter")


def press(tab, name):
    tab.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def become(tab, name):
    """Switch to a person once they have something unread, so that the page opens there."""
    tab.get_by_role("button", name=re.compile(rf"{name} Sample .* \d+$")).click()


def test_an_employee_asks_an_approver_edits_and_the_room_is_booked(demo, tab):
    tab.goto(demo)
    tab.get_by_text("Only the built-in router is answering").wait_for()
    say(tab, "book the Boardroom tomorrow 2-3pm")
    tab.locator("article .primary").wait_for()
    if path := os.environ.get("STEWARD_SCREENSHOT"):
        tab.screenshot(path=path)
    tab.locator("article .primary").click()

    become(tab, "Farid")
    press(tab, "Edit")
    start, end = tab.get_by_label("Start"), tab.get_by_label("End", exact=True)
    day, _, hour = start.input_value().partition("T")
    assert hour == "14:00"
    start.fill(f"{day}T15:00")
    end.fill(f"{day}T16:00")
    tab.locator("dialog .primary").click()
    tab.get_by_text("Approved by @Farid Sample").wait_for()

    tab.get_by_role("button", name="Emma Sample").click()
    assert "15:00–16:00" in tab.get_by_text("Boardroom is booked").inner_text()
    say(tab, "my bookings")
    assert "15:00–16:00" in tab.locator("article", has_text="Your bookings").inner_text()


def test_a_purchase_passes_the_manager_and_finance_and_is_followed_to_done(demo, tab):
    tab.goto(demo)
    tab.get_by_role("button", name="request a purchase for $1,500").click()
    press(tab, "Open the form")
    tab.get_by_label("Item").fill("Laptop")
    tab.locator("dialog .primary").click()
    steps = (("Luis", "Steward", "Approve"), ("Nora", "finance", "Approve"), ("Ivan", "it", "Resolve"))
    for name, place, button in steps:
        become(tab, name)
        tab.locator("#places").get_by_text(place, exact=True).click()
        tab.locator("article", has_text="Laptop, $1,500.00").get_by_role("button", name=button, exact=True).click()
    tab.get_by_role("button", name="Emma Sample").click()
    tab.get_by_text("Done by @Ivan Sample").first.wait_for()


def test_it_shows_who_is_in_and_an_admin_gets_a_heat_map(demo, tab):
    tab.goto(demo)
    tab.get_by_role("button", name="who's in tomorrow?").click()
    listed = tab.locator("article", has_text="people are in on").inner_text()
    assert "Berlin, North wing: @Chen Sample" in listed
    assert "Berlin, South wing: @Farid Sample" in listed

    tab.get_by_role("button", name="Ada Sample").click()
    tab.locator("#places button", has_text="Steward").click()
    say(tab, "/steward usage")
    tab.get_by_text("Most used: Fuji").wait_for()
    assert tab.get_by_role("img", name="Rooms: the share").evaluate("picture => picture.naturalWidth") > 500


def test_skipping_ahead_lets_silence_book_an_ordinary_room(demo, tab):
    tab.goto(demo)
    tab.get_by_role("button", name="Chen Sample Colleague").click()
    say(tab, "book Fuji tomorrow 4-5pm")
    tab.locator("article .primary").wait_for()
    press(tab, "Skip ahead 2 hours")
    assert "timeout" in tab.locator("article", has_text="Fuji is booked").inner_text()


def test_a_scripts_question_is_approved_and_another_decides_itself(demo, tab):
    tab.goto(demo)
    tab.get_by_role("button", name="Run a sample script").click()
    tab.get_by_role("button", name="Luis Sample").click()
    tab.locator("#places button", has_text="Steward").click()
    publish, rerun = (tab.locator("article", has_text=words).first for words in ("release notes?", "build again?"))
    publish.locator(".primary").click()
    publish.get_by_text("reports that it succeeded").wait_for()
    press(tab, "Skip ahead 2 hours")
    rerun.get_by_text("reports that it succeeded").wait_for()
    assert "Decided by timeout" in rerun.inner_text()


def test_a_coding_agents_command_is_edited_and_approved_and_the_next_is_rejected(demo, tab):
    tab.goto(demo)
    terminal = tab.get_by_role("region", name="Sample coding agent")
    card = tab.locator("article", has_text="git push", has=tab.locator(".primary"))
    tab.get_by_role("button", name="Run a sample coding agent").click()
    assert card.locator("pre").first.text_content() == "git push --force origin main"
    assert "Waiting for approval" in terminal.inner_text()
    card.get_by_role("button", name="Edit").click()
    tab.get_by_role("dialog").get_by_label("command").fill("git push origin  HEAD:'<b>draft</b>'")
    tab.locator("dialog .primary").click()
    assert terminal.locator(".allowed samp").text_content() == "git push origin  HEAD:'<b>draft</b>'"
    tab.get_by_text("Approved by @Luis Sample").last.wait_for()
    card.wait_for(state="detached")

    tab.get_by_role("button", name="Run a sample coding agent").click()
    card.get_by_role("button", name="Reject").click()
    tab.get_by_label("Why?").fill("Never force main")
    tab.locator("dialog .primary").click()
    assert "Never force main" in terminal.locator(".denied samp").text_content()


def test_an_event_in_the_rooms_calendar_blocks_it_and_a_booking_appears_there(demo, tab):
    tab.goto(demo)
    tab.get_by_role("button", name="Freya Sample").click()
    tab.locator("#places button", has_text="Steward").click()
    tab.get_by_role("button", name="Open Etna's calendar").click()
    hours = tab.get_by_role("region", name="Etna's calendar")
    say(tab, "book Etna tomorrow 4-5pm")
    tab.locator("article .primary").wait_for()
    hours.get_by_role("button", name="16:00 Free").click()
    tab.locator("article .primary").click()
    tab.locator("article", has_text="Etna is taken").get_by_role("button", name="15:00–16:00").click()
    tab.locator("article .primary").click()
    tab.get_by_text("Etna is booked").wait_for()
    hours.get_by_role("button", name="15:00 Meeting").click()
    tab.get_by_text("removed from the calendar of Etna").wait_for()


def test_a_complaint_is_played_by_keyboard_from_the_help_desk_to_the_customers_inbox(demo, tab):
    tab.goto(demo)
    tab.get_by_role("button", name="Handle a customer's complaint").press("Enter")
    tab.keyboard.press("Enter")  # the first mail's menu
    tab.keyboard.press("Enter")  # Handle with Steward
    tab.get_by_label("Amount").fill("45")
    tab.get_by_label("Words for the customer").fill("Sorry about the <b>lamp</b> & the *flicker*.")
    tab.locator("dialog .primary").click()
    tab.locator("#places button", has_text="Steward").click()
    card = tab.locator("article", has_text="whichever bulb I try", has=tab.locator(".primary"))
    card.locator(".primary").click()

    become(tab, "Luis")
    tab.locator("#places button", has_text="Steward").click()
    for words in ("$45.00", "sasha.sample@example.org", "within 30 days of delivery"):
        assert words in card.inner_text()
    tab.get_by_role("button", name="Customer's inbox").click()
    tab.get_by_text("No mail yet").wait_for()
    press(tab, "Close")
    press(tab, "Approve refund")
    mail = tab.get_by_role("region", name="Customer's inbox").locator(".mail").inner_text()
    for words in ("To sasha.sample@example.org", "Sorry about the <b>lamp</b> & the *flicker*.", "$45.00"):
        assert words in mail
    tab.locator("article a[href*=archives]").first.click()
    tab.get_by_role("heading", name="#support").wait_for()


def test_on_a_phone_it_speaks_chinese_keeps_the_focus_and_survives_a_reload(demo, tab):
    tab.set_viewport_size({"width": 360, "height": 640})
    tab.goto(demo)
    tab.get_by_role("button", name="Chen Sample Colleague").click()
    tab.get_by_label("Language").select_option("zh-Hant")
    tab.get_by_role("button", name="記住我喜歡三樓").click()
    tab.get_by_text("我記住了").wait_for()
    tab.keyboard.type("half a thought")

    tab.reload()
    tab.get_by_text("我記住了").wait_for()
    assert tab.get_by_label("Message", exact=True).input_value() == "half a thought"
    assert tab.get_by_role("button", name="快轉 2 小時").is_visible()
    assert tab.evaluate("() => document.documentElement.scrollWidth") == 360
    tab.get_by_label("Language").select_option("en")
    tab.get_by_role("button", name="Skip ahead 2 hours").wait_for()
