"""The patterns of Chinese requests about to-dos, in both scripts."""

from bot.skills.todos.phrases.intent import Intent

LIST = r"(?P<list>(?:我的?)?(?:待[办辦](?:事[项項])?(?:清[单單]|列表)?|任[务務](?:清[单單]|列表)))"
INSIDE = r"(?:[里裡裏]面?|中|上)?"
ITEM = r" ?(?P<item>.+?) ?"
ADD = r"(?:新增|添加|增加|加入|新建|加|[记記])(?:一?[个個条條项項])?"
REMOVE = r"(?:[删刪][除掉]|移除)"
DAY = r"(?:今天|明天|目前|[现現]在)?"

SENTENCES = [
    (Intent.ADD_AS_IS, rf"(?:{ADD})?{LIST} ?[:：]{ITEM}"),
    (
        Intent.LIST,
        rf"(?:查看|查[询詢]|看看?|列出|[显顯]示|打[开開]|[给給]我看|告[诉訴]我)?(?:一下)?我?{DAY}(?:所有)?的?{LIST}",
    ),
    (Intent.LIST, rf"我?{DAY}的?{LIST}{INSIDE}[还還]?(?:有|是)(?:什[么麼]|哪些|啥)"),
    (Intent.LIST, rf"我?{DAY}我?[还還]?有(?:什[么麼]|哪些|[没沒]有)?(?:{LIST}|事情?要做|要做的事?)[吗嗎]?"),
    (Intent.ADD, rf"[把将將]{ITEM}(?:加|添加|新增|[记記]|放)[到入进進]{LIST}{INSIDE}"),
    (Intent.ADD, rf"在{LIST}{INSIDE}{ADD}上?{ITEM}"),
    (Intent.ADD, rf"{ADD}{LIST}[ ,，]{ITEM}"),
    (Intent.COMPLETE, rf"[把将將]?{LIST}?{ITEM}[标標][记記示]?[为為成]已?完成"),
    (Intent.COMPLETE, rf"完成{LIST}[ :：]?{ITEM}"),
    (Intent.DELETE, rf"{REMOVE}{LIST}(?!事[项項]|清[单單]|列表)(?:{INSIDE}的|[ :：])?{ITEM}"),
    (Intent.DELETE, rf"[把将將]{ITEM}[从從]{LIST}{INSIDE}{REMOVE}"),
    (Intent.CHANGE, rf"[把将將]{LIST}{ITEM}(?:改|延|移)到(?P<when>.+)"),
    (Intent.CHANGE, rf"[把将將]{LIST}{ITEM}(?:改名|重命名)[为為成](?P<new>.+)"),
]

DUE = r"(?P<when>[今明后後]天|.{2,8}?(?=之?前))(?:之?前)?[ ,，]?(?P<item>[^的].+)"
AMBIGUOUS = (
    r"[,，;；?？。]|[吗嗎]|然[后後]|[并並]|如果|不要|不用|^[别別]|怎[么麼]|如何"
    r"|^(?:它|[这這那].{0,2}|所有.*|全部.*)$"
)
