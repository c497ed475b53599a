from bot.playground import sample


def test_the_router_alone_answers_every_suggestion(office):
    (folder := office.folder / "sample").mkdir()
    office.open(sample.sample_settings(folder, office.shop, office.weather))
    for user in (sample.EMPLOYEE, sample.APPROVER, sample.ADMIN):
        for text in sample.SUGGESTIONS[user]:
            answers = office.command(user, text) if text.startswith("/") else office.say(user, text)
            assert answers, text
            assert office.model.requests == [], text
