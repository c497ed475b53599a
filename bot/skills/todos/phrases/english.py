"""The patterns of English requests about to-dos."""

TODO = r"to[- ]?do"
ONE = rf"(?:{TODO}(?: item)?|task)"
WORK = r"(?:do|complete|accomplish|finish|get done)"
LIST = (
    r"(?P<list>(?:(?:my|the) )?(?:(?:current|whole|entire|complete|full|open|pending|outstanding|daily|personal) )?"
    rf"(?:(?:{TODO}(?:'?s)?|tasks?|chores?|errands?)[- ]?list|(?:(?<=my )|(?<=open )|(?<=pending ))(?:tasks|chores)"
    rf"|list of (?:(?:things|stuff|items) (?:(?:that )?i (?:have|need) )?to {WORK}"
    rf"|(?:pending )?(?:tasks|chores|errands|{TODO}'?s)(?: to {WORK})?)|{TODO}'?s|(?<=my ){TODO}))"
)
ITEM = r"(?P<item>.{1,500}?)"
AS_IS = r"(?P<as_is>.+?)"
WHEN = r"(?:,? (?:due )?(?:for |by |on )?(?P<when>.+))?"

SOON = r"(?:,? (?:already|yet|still|anywhere|right now|currently|(?:for )?(?:today|tonight|tomorrow|this week))){0,3}"
CHECK = r"(?:check|look)(?: and| to)? see|check|see|confirm|verify|find out"
ASKING = rf"(?:(?:tell me|let me know|remind me|show me|know|{CHECK}) )?"
IS_THERE = r"(?:is|are|was|will|has|does|when is|(?:at )?what time is|do i(?= .*\bhave)|did i|have i|if|whether)"
THINGS = r"(?:things|tasks|items|chores|else)"

SENTENCES = [
    ("list_todos", rf"(?:(?:show|list)(?: me)? )?{LIST}"),
    ("add_todo", rf"(?:(?:add|create|new)(?: an?)?(?: new)? {ONE}|{TODO}|add to {LIST}) ?: ?{AS_IS}"),
    ("add_todo", rf"(?:add|put) [\"“](?P<as_is>[^\"“”]+)[\"”] (?:to|on) {LIST}{WHEN}"),
    (
        "list_todos",
        rf"{ASKING}{IS_THERE} {ITEM} (?:on|in|to) {LIST}{SOON}(?: (?:about|for|to|related to) (?P<topic>.+))?",
    ),
    ("list_todos", rf"{ASKING}(?:do|does|if|whether) {LIST} (?:have|has|includes?|contains?|mentions?) {ITEM}"),
    ("list_todos", rf"(?:check|search|look (?:at|on|in|through)) {LIST} (?:for|(?:to|and) see (?:if|whether)) {ITEM}"),
    ("list_todos", rf"{ASKING}what (?:{THINGS} )?(?:do i|i)(?: still)? (?:have|need)(?: left)? to {WORK}{SOON}"),
    ("list_todos", rf"{ASKING}what(?: is|'?s)(?: there)? left(?: for me)? to {WORK}{SOON}"),
    ("list_todos", rf"{ASKING}(?:what|which) (?:tasks|chores) (?:do i have|are)(?: left| open| due)?{SOON}"),
    ("list_todos", rf"(?:on|according to) {LIST},? (?:is there|do i have|did i (?:put|add)) {ITEM}"),
    ("list_todos", rf"{ASKING}what (?:{THINGS} )?(?:must i|have i (?:got|yet) to|am i supposed to) {WORK}{SOON}"),
    ("list_todos", rf"{ASKING}what (?:{THINGS} )?(?:still )?needs? (?:doing|to (?:be|get) done){SOON}"),
    ("list_todos", rf"(?:do i have|is there) (?:anything|any {THINGS})(?: left)? to {WORK}{SOON}"),
    ("list_todos", rf"(?:is|are) {LIST} (?:empty|free|full|long){SOON}"),
    (
        "add_todo",
        rf"(?:add|put|place|include|write|jot|note)(?: down)? {ITEM}(?: down)? (?:to|on|onto|in) {LIST}{WHEN}",
    ),
    ("add_todo", rf"(?:(?:on|to) {LIST},? (?:please )?add) {ITEM}"),
    ("add_todo", rf"(?:add to|put on) {LIST},? {ITEM}"),
    ("add_todo", rf"(?:add|create) (?:an? )?(?:new )?{ONE} to {ITEM}"),
    ("add_todo", rf"(?:add|new) {TODO} (?!lists?\b|items?\b){ITEM}"),
    ("complete_todo", rf"mark {ITEM} (?:as )?(?:done|completed?|finished)(?: (?:on|in) {LIST})?"),
    ("complete_todo", rf"(?:cross|check|tick|scratch) (?:off )?{ITEM} (?:off(?: of| on)?|from) {LIST}"),
    ("complete_todo", rf"(?:cross|check|tick) off {ITEM}(?: on {LIST})?"),
    ("complete_todo", rf"(?:cross|check|tick) {ITEM} off"),
    ("complete_todo", rf"(?:(?:complete|finish) (?:the |my )?(?P<list>{ONE}):?|done:) {ITEM}"),
    ("delete_todo", rf"(?:delete|remove|erase|drop|take) {ITEM} (?:from|off(?: of)?) {LIST}"),
    ("delete_todo", rf"(?:delete|remove) (?:the |my )?(?P<list>{ONE}):? (?!lists?\b){ITEM}"),
    ("change_todo", rf"(?:rename|reword) (?:the |my )?(?P<list>{ONE}) {ITEM} (?:to|as) (?!.* to )(?P<new>.+)"),
    ("change_todo", rf"(?:move|postpone) (?:the |my )?(?P<list>{ONE}) (?P<item>.{{1,500}}) (?:to|until) (?P<when>.+)"),
]

# Signs of a second request, a condition, a question about to-dos as such, or an item that only context explains.
AMBIGUOUS = (
    r"[;?]|[,.] |\b(?:and|then|also|but|or|unless|not|never|instead|you|possible|able|allowed|way|how|limit"
    r"|private|visible|anyone|everyone)\b|n't\b|^(?:all|everything)\b"
    r"|^(?:it|this|that|these|those|them|one|something|(?:an?|the)(?: \w+)? (?:item|task|thing)s?)$"
)
