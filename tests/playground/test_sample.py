from bot.playground import sample


def test_every_suggestion_is_answered_with_no_model(office):
    (folder := office.folder / "sample").mkdir()
    env = sample.sample_settings(folder, office.shop, office.weather)
    config = folder / sample.CONFIG.name
    offline = config.read_text(encoding="utf-8").replace("handbook: {", "handbook: {embeddings: off, ")
    config.write_text(offline, encoding="utf-8")
    office.configure(env).without_model()
    for user in (sample.EMPLOYEE, sample.APPROVER, sample.ADMIN):
        for text in sample.SUGGESTIONS[user]:
            answers = office.command(user, text) if text.startswith("/") else office.say(user, text)
            assert answers, text
            assert "only simple requests" not in answers.words, text
