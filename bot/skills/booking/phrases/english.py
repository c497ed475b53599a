"""The patterns of requests about booking, in English."""

import re

from bot.sdk.text import NUMBER_WORDS
from bot.skills.booking.phrases.grammar import NAMED, CorrectionGrammar, Grammar, Intent, NeedsGrammar

KINDS = {
    "room": r"(?:meeting |conference )?rooms?",
    "desk": r"(?:hot )?desks?",
    "parking": r"parking(?: (?:space|spot)s?)?",
}
KIND = rf"(?P<kind>{'|'.join(KINDS.values())})"
RESOURCE = rf"(?:the )?(?:(?:meeting |conference )?room )?{NAMED}(?: (?:meeting |conference )?room)?"
WHEN = r"(?:,? (?P<when>.{1,250}?))?"
BOOK = r"(?:book|reserve)(?: me| us)?"
FREE = r"(?:free|available)"
WHAT_IS = r"what(?: is|'?s)"
BOOKING = r"(?:(?:room )?booking|room reservation)"
MINE = rf"(?:my {BOOKING}(?: (?:of|for|in) {RESOURCE})?|(?:my )?{RESOURCE}(?: booking| reservation)?)"
MOVE = r"(?:move|reschedule)"

SENTENCES = [
    (Intent.BOOK, rf"{BOOK} (?:{RESOURCE}|(?:an? |any )?{KIND})(?: for (?:me|us))?{WHEN}"),
    (Intent.BOOK, rf"{BOOK} (?P<when>.+) in {RESOURCE}"),
    (Intent.BOOK, rf"(?:i|we) need (?:{RESOURCE}|an? {KIND}),? (?P<when>.+)"),
    (Intent.FREE, rf"(?:{WHAT_IS}|is anything) {FREE}{WHEN}"),
    (Intent.FREE, rf"(?:which|what) {KIND} (?:is|are) {FREE}{WHEN}"),
    (Intent.FREE, rf"(?:(?:is|are)(?: there)? )?(?:an?|any) {KIND} {FREE}{WHEN}"),
    (Intent.FREE, rf"(?:(?:is|are) there |show(?: me)? |find(?: me)? )?(?:an? |any |the )?{FREE} {KIND}{WHEN}"),
    (Intent.FREE, rf"is {RESOURCE} {FREE}{WHEN}"),
    (Intent.FREE_TIMES, rf"when(?: is|'s) {RESOURCE} {FREE}{WHEN}"),
    (Intent.LIST, rf"(?:(?:show|list)(?: me)? |what are )?(?:all )?my (?:upcoming )?{BOOKING}s{WHEN}"),
    (Intent.LIST, rf"what (?:(?:rooms )?(?:have i|do i have) booked|bookings do i have){WHEN}"),
    (Intent.CANCEL, rf"cancel (?:my|a) {BOOKING}(?: (?:of|for|in) {RESOURCE})?{WHEN}"),
    (Intent.CANCEL, rf"cancel (?:my )?{RESOURCE}(?: booking| reservation)?{WHEN}"),
    (Intent.MOVE, rf"{MOVE} {MINE}{WHEN} to (?P<destination>{RESOURCE})"),
    (Intent.MOVE, rf"{MOVE} {MINE}{WHEN}? to (?P<target>(?:(?! to ).)+)"),
    (Intent.MOVE, rf"{MOVE} {MINE}{WHEN}"),
    (Intent.EXTEND, rf"extend {MINE}{WHEN}? (?:by|for) (?:another )?(?P<target>.+)"),
    (Intent.EXTEND_UNTIL, rf"extend {MINE}{WHEN}? (?:until|till|to) (?P<target>.+)"),
    (Intent.EXTEND, rf"extend {MINE}"),
    (Intent.END, rf"end {MINE}(?: now| early)?"),
    (Intent.END, rf"(?:i'?m|i am|we're|we are) (?:done|finished) (?:with|in) {RESOURCE}"),
]

# "For …" also brings in people, lengths and conditions, so it gives a title only if it ends in a kind of meeting.
MEETING = (
    r"meeting|review|sync|stand-?up|retro(?:spective)?|planning|interviews?|workshop|call|demo|training|session"
    r"|kick-?off|brainstorm(?:ing)?|presentation|catch-?up|check-?in|onboarding|all[- ]hands|1:1|1-on-1|one-on-one"
)
TITLE = re.compile(
    rf"(?:^| )for (?:(?:an?|the|our|my) )?(?P<title>(?:(?!for )(?:[a-z]+|q[1-4]) ){{0,3}}?(?:{MEETING}))(?=,? |$)", re.I
)
TWO_TO_TWELVE = "|".join(word for word, value in NUMBER_WORDS.items() if word.isascii() and 2 <= value <= 12)
# Words that say more about the booking than what it is called.
NOT_IN_A_TITLE = re.compile(
    r"\b(?:and|or|but|not?|nor|never|if|unless|then|also|instead|except|without|with|to|at|on|in|of|by|from|until|till"
    r"|after|before|during|is|the|an?|me|us|him|her|his|them|their|that|this|same|other|another|both|cancel\w*|mov\w+"
    r"|book\w*|every|each|next|last|recurring|repeat\w*|regular|\w+ly|annual|\w*days?|weeks?|weekend|months?|hours?"
    r"|min(?:ute)?s?|long|half|whole|full|all(?![- ]hands)|people|person|tomorrow|tonight|now|morning|afternoon|evening"
    r"|night|noon|midnight|lunch\w*|late|later|[ap]m|utc|gmt|[a-z]{1,2}[sde]t(?<!test)(?<!post)(?<!cost)|time|pacific"
    r"|eastern|central|mon|tues?|wed|thu(?:rs)?|fri|sat|sun|one(?!-on)(?<!on-one)"
    rf"|{TWO_TO_TWELVE})\b",
    re.I,
)


def _take_title(text: str) -> tuple[str | None, str]:
    match = TITLE.search(text)
    if not match or NOT_IN_A_TITLE.search(title := match["title"]):
        return None, text
    return title[0].upper() + title[1:], f"{text[: match.start()]} {text[match.end() :]}"


NEEDS = NeedsGrammar(
    features=r",? (?:with|that has) (?:an? )?FEATURE(?:(?:,|,? and) (?:an? )?FEATURE)*(?=[ ,]|$)",
    site=r" (?:in|at) (?:the )?(?P<site>SITE)(?: office)?(?=[ ,]|$)",
    headcounts=(
        r" for (?P<count>[1-9]\d{0,2}) (?:people|persons?|attendees|of us)\b",
        r" (?P<count>[1-9]\d{0,2})[- ](?:person|seat)(?= (?:meeting |conference )?room)",
        r" for (?P<count>[1-9]\d{0,2})(?P<bare>)(?=$|,| (?:at|on|from|now|tomorrow|next|this|[a-z]+day)\b)",
    ),
    sentence=r"(?P<verb>(?:book|reserve)(?: me| us)? |(?:i|we) need )?(?:an?|any) (?P<thing>THING)(?:,? (?P<when>.+))?",
)

CORRECTIONS = CorrectionGrammar(
    resource=rf"(?:\b(?:in|use|book) )?{RESOURCE}",
    # In ASCII, or ignoring case would take the dotless "fıve", which has no value.
    headcount=rf"(?:^| )(?:for )?(?P<count>[1-9]\d{{0,2}}|(?a:{TWO_TO_TWELVE})) (?:people|persons?|attendees|of us)\b",
    until=r"(?:until|till?|end(?:ing)? at) (?P<end>.+)",
    time_range="{} to {}",
    early_and_late=("morning {}", "evening {}"),
)

ENGLISH = Grammar(
    sentences=SENTENCES,
    kinds=KINDS,
    needs=NEEDS,
    corrections=CORRECTIONS,
    quoted_title=r",? (?:for|called|titled|named|title:?) [\"“](?P<title>[^\"“”]+)[\"”]",
    # A bare "for 4" is a headcount only where a clock time follows, since it might be that time itself.
    headcount=(
        r"(?:^| )for (?P<count>[1-9]\d{0,2})"
        r"(?: (?:people|persons?|attendees|of us)\b|(?= (?:(?:today|tomorrow|(?:on )?[a-z]+day) )?(?:at|from) \d)"
        r"|(?= (?:today|tomorrow|(?:on )?[a-z]+day) \d))"
    ),
    take_title=_take_title,
)
