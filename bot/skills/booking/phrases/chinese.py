"""Requests about booking, in Traditional and Simplified Chinese."""

from bot.skills.booking.phrases.wording import NAMED, Aim, Wording

ROOM = "[会會][议議]室"
KINDS = {"room": ROOM, "desk": "工位|[办辦]公桌", "parking": "停?[车車]位"}
KIND = f"(?P<kind>{'|'.join(KINDS.values())})"
RESOURCE = f"(?:{ROOM})? ?{NAMED} ?(?:{ROOM})?"
WHAT = f"(?:{RESOURCE}|(?:一?[个個间間张張])?{KIND})"
WHEN, WHEN2 = "(?P<when>.*?)的? ?", ",? ?(?P<when2>.*?)"
FOR_ME = "(?:[请請]|麻[烦煩]你?)?(?:[帮幫][我忙]|[给給替]我|我[们們]?(?:想要?|要|需要))?"
BOOKING = "[预預][订訂定约約]"
BOOK = f"(?:{BOOKING}|[订訂])(?:一下)? ?"
FREE = "(?:有空|空[着著闲閒]|是空的|可用|可以用)"
ASKS = "[吗嗎呢]?"
MINE = f"我?的?{WHEN}(?:{RESOURCE}的?(?:{BOOKING})?|(?:{ROOM}的?)?{BOOKING})"
MOVE = "(?:改|移|挪|[换換])(?:到|至|成) ?"
EXTEND = "延[长長]"

SENTENCES = [
    (Aim.BOOK, f"{WHEN},?{FOR_ME}{BOOK}{WHAT}{WHEN2}(?:[开開][会會])?"),
    (Aim.BOOK, f"{BOOK}{WHEN}{WHAT}{WHEN2}(?:[开開][会會])?"),
    # "Could you … for me?" is a request. With no "for me", it asks whether booking is possible.
    (Aim.BOOK, f"(?:可以|能不能|能)[帮幫]我{BOOK}{WHEN}{WHAT}{WHEN2}[吗嗎]?"),
    (Aim.FREE, f"{WHEN}有?(?:哪些|哪[个個间間]|什[么麼]){KIND}{FREE}{ASKS}"),
    (Aim.FREE, f"{WHEN}[还還]?有(?:[没沒]有|哪些|什[么麼])?空[闲閒]?的?{KIND}{ASKS}"),
    (Aim.FREE_TIMES, f"{RESOURCE}{WHEN}(?:什[么麼][时時]候|何[时時]){FREE}{ASKS}"),
    (Aim.FREE, f"{WHEN}{RESOURCE}{WHEN2}(?:{FREE}[吗嗎]|有[没沒]有空|是否{FREE})"),
    (Aim.LIST, f"(?:查看|查[询詢]|列出|[显顯]示|看看|看一下)?我{WHEN}(?:有哪些)?{BOOKING}(?:[记記紀][录錄])?"),
    (Aim.CANCEL, f"取消我?的?{WHEN}(?:{ROOM}的?)?{BOOKING}"),
    (Aim.CANCEL, f"取消我?的?{WHEN}{RESOURCE}{WHEN2}的?(?:{BOOKING})?"),
    (Aim.MOVE, f"[把将將]?{MINE}{MOVE}(?P<destination>{RESOURCE})"),
    (Aim.MOVE, f"[把将將]?{MINE}{MOVE}(?P<target>.+)"),
    (Aim.EXTEND_UNTIL, f"[把将將]?{MINE}{EXTEND}[到至](?P<target>.+)"),
    (Aim.EXTEND, f"[把将將]?{MINE}{EXTEND}(?P<target>.+)"),
    (Aim.EXTEND, f"{EXTEND}{MINE} ?(?P<target>.*)"),
    (Aim.END, f"(?:提[前早])?[结結]束{MINE}"),
    (Aim.END, f"{RESOURCE}用完了"),
]

CHINESE = Wording(
    opening=f"(?:你好[,!]? ?)?(?:[请請][问問],?)?{FOR_ME}",
    closing="(?:,? ?(?:好[吗嗎]|[谢謝]{2}))?[ 。.!?]*",
    sentences=SENTENCES,
    kinds=KINDS,
    quoted_title=r",? ?(?:主[题題]|[标標][题題])[是为為:]? ?[\"“「](?P<title>[^\"“”「」]+)[\"”」]",
    headcount=r"(?<![\d:点點])(?P<count>[1-9]\d{0,2}) ?[个個位]?人的?",
)
