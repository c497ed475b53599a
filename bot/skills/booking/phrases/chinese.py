"""The patterns of requests about booking, in Traditional and Simplified Chinese."""

from bot.sdk.text import NUMBER_WORDS
from bot.skills.booking.phrases.grammar import NAMED, CorrectionGrammar, Grammar, Intent, NeedsGrammar

ROOM = "[会會][议議]室"
KINDS = {"room": ROOM, "desk": "工位|[办辦]公桌", "parking": "停?[车車]位"}
KIND = f"(?P<kind>{'|'.join(KINDS.values())})"
RESOURCE = f"(?:{ROOM})? ?{NAMED} ?(?:{ROOM})?"
WHAT = f"(?:{RESOURCE}|(?:一?[个個间間张張])?{KIND})"
WHEN, WHEN2 = "(?P<when>.{0,120}?)的? ?", ",? ?(?P<when2>.*?)"
FOR_ME = "(?:[请請]|麻[烦煩]你?)?(?:[帮幫][我忙]|[给給替]我|我[们們]?(?:想要?|要|需要))?"
BOOKING = "[预預][订訂定约約]"
BOOK = f"(?:{BOOKING}|[订訂])(?:一下)? ?"
FREE = "(?:有空|空[着著闲閒]|是空的|可用|可以用)"
ASKS = "[吗嗎呢]?"
MINE = f"我?的?{WHEN}(?:{RESOURCE}的?(?:{BOOKING})?|(?:{ROOM}的?)?{BOOKING})"
MOVE = "(?:改|移|挪|[换換])(?:到|至|成) ?"
EXTEND = "延[长長]"
HEADCOUNT_SIGNS = "".join(word for word, count in NUMBER_WORDS.items() if count >= 2 and not word.isascii())

SENTENCES = [
    (Intent.BOOK, f"{WHEN},?{FOR_ME}{BOOK}{WHAT}{WHEN2}(?:[开開][会會])?"),
    (Intent.BOOK, f"{BOOK}{WHEN}{WHAT}{WHEN2}(?:[开開][会會])?"),
    # "Could you … for me?" is a request. With no "for me", it asks whether booking is possible.
    (Intent.BOOK, f"(?:可以|能不能|能)[帮幫]我{BOOK}{WHEN}{WHAT}{WHEN2}[吗嗎]?"),
    (Intent.FREE, f"{WHEN}有?(?:哪些|哪[个個间間]|什[么麼]){KIND}{FREE}{ASKS}"),
    (Intent.FREE, f"{WHEN}[还還]?有(?:[没沒]有|哪些|什[么麼])?空[闲閒]?的?{KIND}{ASKS}"),
    (Intent.FREE_TIMES, f"{RESOURCE}{WHEN}(?:什[么麼][时時]候|何[时時]){FREE}{ASKS}"),
    (Intent.FREE, f"{WHEN}{RESOURCE}{WHEN2}(?:{FREE}[吗嗎]|有[没沒]有空|是否{FREE})"),
    (Intent.LIST, f"(?:查看|查[询詢]|列出|[显顯]示|看看|看一下)?我{WHEN}(?:有哪些)?{BOOKING}(?:[记記紀][录錄])?"),
    (Intent.CANCEL, f"取消我?的?{WHEN}(?:{ROOM}的?)?{BOOKING}"),
    (Intent.CANCEL, f"取消我?的?{WHEN}{RESOURCE}{WHEN2}的?(?:{BOOKING})?"),
    (Intent.MOVE, f"[把将將]?{MINE}{MOVE}(?P<destination>{RESOURCE})"),
    (Intent.MOVE, f"[把将將]?{MINE}{MOVE}(?P<target>.+)"),
    (Intent.EXTEND_UNTIL, f"[把将將]?{MINE}{EXTEND}[到至](?P<target>.+)"),
    (Intent.EXTEND, f"[把将將]?{MINE}{EXTEND}(?P<target>.+)"),
    (Intent.EXTEND, f"{EXTEND}{MINE} ?(?P<target>.*)"),
    (Intent.END, f"(?:提[前早])?[结結]束{MINE}"),
    (Intent.END, f"{RESOURCE}用完了"),
]

NEEDS = NeedsGrammar(
    features=r",?(?:要?有|[带帶]有?) ?FEATURE(?: ?[和、与與及] ?FEATURE)* ?的?",
    site=r"在?(?P<site>SITE)(?:[办辦]公室)? ?的?",
    headcounts=(
        r",?(?:能坐|可容[纳納])?(?<![\d:点點十周週期拜])"
        rf"(?P<count>[1-9]\d{{0,2}}|[{HEADCOUNT_SIGNS}]) ?[个個位]?人的?",
    ),
    sentence=(
        rf"(?P<when>.{{0,120}}?),?{FOR_ME}(?P<verb>{BOOK})(?P<when2>.{{0,120}}?)的?(?:一?[个個间間张張台])? ?"
        r"(?P<thing>THING),? ?(?P<when3>.*)"
    ),
)

CORRECTIONS = CorrectionGrammar(
    resource=f"(?:[在用的]|{BOOK})?{RESOURCE}",
    headcount=NEEDS.headcounts[0],
    until="(?:直?到|至)(?P<end>.+?)(?:[为為]?止|[结結]束)?",
    time_range="{}到{}",
    early_and_late=("早上{}", "晚上{}"),
)

CHINESE = Grammar(
    opening=FOR_ME,
    sentences=SENTENCES,
    kinds=KINDS,
    needs=NEEDS,
    corrections=CORRECTIONS,
    quoted_title=r",? ?(?:主[题題]|[标標][题題])[是为為:]? ?[\"“「](?P<title>[^\"“”「」]+)[\"”」]",
    headcount=r"(?<![\d:点點])(?P<count>[1-9]\d{0,2}) ?[个個位]?人的?",
)
