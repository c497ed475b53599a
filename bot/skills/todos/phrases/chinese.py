"""The patterns of Chinese requests about to-dos, in both scripts."""

LIST = r"(?P<list>(?:我的?)?(?:待[办辦](?:事[项項])?(?:清[单單]|列表)?|任[务務](?:清[单單]|列表)))"
INSIDE = r"(?:[里裡裏]面?|中|上)?"
ITEM = r" ?(?P<item>.{1,500}?) ?"
AS_IS = r" ?(?P<as_is>.+?) ?"
ADD = r"(?:新增|添加|增加|加入|新建|加|[记記])(?:一?[个個条條项項])?"
REMOVE = r"(?:[删刪][除掉]|移除)"
DAY = r"(?:今天|明天|目前|[现現]在)?"

SENTENCES = [
    ("add_todo", rf"(?:{ADD})?{LIST} ?[:：]{AS_IS}"),
    (
        "list_todos",
        rf"(?:查看|查[询詢]|看看?|列出|[显顯]示|打[开開]|[给給]我看|告[诉訴]我)?(?:一下)?我?{DAY}(?:所有)?的?{LIST}",
    ),
    ("list_todos", rf"我?{DAY}的?{LIST}{INSIDE}[还還]?(?:有|是)(?:什[么麼]|哪些|啥)"),
    ("list_todos", rf"我?{DAY}我?[还還]?有(?:什[么麼]|哪些|[没沒]有)?(?:{LIST}|事情?要做|要做的事?)[吗嗎]?"),
    ("add_todo", rf"[把将將]{ITEM}(?:加|添加|新增|[记記]|放)[到入进進]{LIST}{INSIDE}"),
    ("add_todo", rf"在{LIST}{INSIDE}{ADD}上?{ITEM}"),
    ("add_todo", rf"{ADD}{LIST}[ ,，]{ITEM}"),
    ("complete_todo", rf"[把将將]?{LIST}?{ITEM}[标標][记記示]?[为為成]已?完成"),
    ("complete_todo", rf"完成{LIST}[ :：]?{ITEM}"),
    ("delete_todo", rf"{REMOVE}{LIST}(?!事[项項]|清[单單]|列表)(?:{INSIDE}的|[ :：])?{ITEM}"),
    ("delete_todo", rf"[把将將]{ITEM}[从從]{LIST}{INSIDE}{REMOVE}"),
    ("change_todo", rf"[把将將]{LIST}{ITEM}(?:改|延|移)到(?P<when>.+)"),
    ("change_todo", rf"[把将將]{LIST}{ITEM}(?:改名|重命名)[为為成](?P<new>.+)"),
]

AMBIGUOUS = (
    r"[,，;；?？。]|[吗嗎]|然[后後]|[并並]|如果|不要|不用|^[别別]|怎[么麼]|如何"
    r"|^(?:它|[这這那].{0,2}|所有.*|全部.*)$"
)
