"""The WMO weather codes that Open-Meteo uses, in words."""

from bot.sdk import Part, t

SKIES: dict[tuple[int, ...], Part] = {
    (0,): t("clear"),
    (1,): t("mostly clear"),
    (2,): t("partly cloudy"),
    (3,): t("overcast"),
    (45, 48): t("fog"),
    (51, 53, 55): t("drizzle"),
    (56, 57): t("freezing drizzle"),
    (61,): t("light rain"),
    (63,): t("rain"),
    (65,): t("heavy rain"),
    (66, 67): t("freezing rain"),
    (71, 77): t("light snow"),
    (73,): t("snow"),
    (75,): t("heavy snow"),
    (80, 81): t("showers"),
    (82,): t("heavy showers"),
    (85, 86): t("snow showers"),
    (95,): t("thunderstorms"),
    (96, 99): t("thunderstorms with hail"),
}


def sky(code: int | None) -> Part:
    return next((words for codes, words in SKIES.items() if code in codes), t("conditions unknown"))
