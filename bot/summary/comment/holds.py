"""Words that hold a merge back, or let it go ahead, in the major languages."""

import re
from collections.abc import Iterator, Sequence

from bot.model.readings import Signal
from bot.summary.comment.commands import order_in
from bot.summary.comment.patterns import any_of

_IT = r"(?: (?:this|it|that|anything)(?: (?:pr|mr|one|change|pull request|branch|patch|in))?)?"
_AND_NO_OBJECT = (
    r"(?=\s*(?:$|[^\w\s'/]|(?:yet|until|till?|before|for|now|just|right|today|tonight|tomorrow"
    r"|without|unless|while|please|pls|as|because|since|though|atm|at the moment|on \w+day|ahead"
    r"|during|over the|(?:this )?week|(?:in)?to (?:main|master|prod\w*))\b))"
)
"""In "don't merge these two loops", what is merged is not the pull request."""
_MERGE = rf"(?:merge|land|ship){_IT}{_AND_NO_OBJECT}"
_HOLD = any_of(
    rf"\b(?:do not|don'?t|let'?s not|(?:should|must)(?: not|n'?t)|rather not|not to|nobody"
    rf"|no one)(?: yet| should)? {_MERGE}",
    rf"\bdon'?t (?:think we (?:should|can)|want to) {_MERGE}",
    rf"\b(?:can'?t|cannot|won'?t) (?:merge|land){_IT} (?:yet|until|till|before)\b",
    r"(?:\bnot|n't)(?: yet)?(?: to)? (?:be|get) (?:merged|landed) (?:yet|until|before|for now)\b",
    r"(?:^|\b(?:this|it|pr) (?:is |should |must ))(?:not to|not) be merged\b",
    r"(?:\bnot|n't)(?: yet| quite)? (?:ready|safe|ok|okay) (?:to (?:be )?|for )(?:merg|land)",
    r"\bhold(?:ing)? (?:off )?(?:on |with |from )?(?:the )?(?:merg(?:e|ing)|landing)\b",
    rf"(?:^|\b(?:please|let'?s|(?:need|want|like) to|we should|you) )hold"
    rf"(?: off)?(?: on)?{_IT}(?: off)?"
    r"(?:(?<!hold on)[.!]*$| (?:until|till|for now)\b)",
    r"\bwait\b(?! (?:for|on|until) (?:the )?(?:ci|checks|tests|green|build)\b)"
    r".{0,60}\b(?:before|with|to) (?:you |we )?merg(?:e|ing)\b",
    r"(?:^|\b(?:this|it|pr)(?: is|'s)? )on hold\b",
    r"\b(?:blocking|block) (?:the |this )?merge (?:until|for now)\b",
    r"\bno merg(?:e|ing) (?:yet|until)",
    r"^\W*(?:dnm|do-not-merge)\W*$",
    # German, Dutch, French, Spanish, Portuguese, Italian, Polish, Turkish, Vietnamese, Indonesian
    r"\bnicht (?:zu )?(?:mergen|gemerge?t|zusammenführen)|\bmit dem mergen? .{0,30}warten",
    r"\bniet (?:te )?mergen",
    r"\bpas (?:encore |la |le )?(?:merger|fusionner)|\bne (?:l[ae] )?(?:merge|fusionne)z? pas",
    r"\bno (?:l[oa] )?(?:merge[ae]\w*|fusion[ae]\w*|(?:hacer|haga[ns]?|hagáis) (?:el )?merge)",
    r"\bnão (?:merge\w*|mescl\w+|(?:fazer|façam?|faz|dar|dê|deem) (?:o )?merge)",
    r"\bnon (?:mergi?a\w+|(?:fare|fate) (?:ancora )?(?:il )?merge)",
    r"\bnie (?:merg\w+|scala\w+)|\bmerge (?:etme|yapma)(?:yin|yın|yelim)?\b|\bbirleştirmeyin",
    r"\b(?:đừng|khoan|chưa nên) merge|\bjangan (?:di-? ?)?merge",
    # Russian, Ukrainian, Chinese, Japanese, Korean, Hindi, Arabic
    r"\bне (?:надо |нужно |стоит |треба )?(?:м[её]рд?ж|[свз]лива)(?:и|ить|ите|ити|іть|ь|ьте|им|ай"
    r"|айте|ать|ати|аем)\b",
    r"(?:不要|[别別勿]|[暂暫先]不|不能)(?:急[着著])?\s?(?:合并|合併|合入|merge)|[先暂](?:别|不要?)合",
    r"(?:マージ|merge)[はを]?(?:まだ|少し|一旦)?(?:しないで|せずに|お?待[っち]|禁止|保留|不可|控え)",
    r"(?:머지|병합|merge)[는은를을]? ?(?:아직 |잠시 )?(?:하지 ?[마말]|보류|금지|하면 안|기다려)",
    r"(?:मर्ज|merge) (?:मत|न) |لا (?:تدمج|تقم بالدمج)",
)
_NO_HOLD = any_of(
    r"\b(?:if|why|unless|whether|do you think) (?:\w+ ){0,2}$",
    r"\b(?:no (?:need|reason)|(?:n't|not) (?:need|have|see (?:a|any) reason)|no longer)\b[^,;:]*$",
    r"\b(?:said|says|wrote|usually|normally|generally|label|labell?ed|marked)\W+(?:\w+ )?$",
)
"""What stands before a hold that is only talked about."""
_HABIT = re.compile(r"\b(?:i|we|they|bots?) (?:do not|don'?t) merge$")
"""As in "we don't merge on Fridays"."""
_RELEASE = any_of(
    r"\b(?:ok|okay|good|safe|fine|free|ready|clear) (?:to (?:be )?|for )(?:merg|land)",
    rf"\b(?:can|may) (?:now )?(?:be merged|go in{_AND_NO_OBJECT}|{_MERGE})",
    r"\bgo ahead (?:and|with the) merge",
    rf"^(?:please|let'?s) {_MERGE}|\bmerge away\b",
    r"\b(?:lift|remov|releas|cancell?)(?:e|ed|ing)? (?:the|my) hold\b|\bno longer on hold",
    r"\bhold (?:is )?(?:lifted|removed|released)|^unhold(?:ing)?\b|\bunblocking\b",
    r"\bkann (?:\w+ ){0,2}gemerge?t werden|\b(?:könnt|kannst|können) (?:\w+ ){0,2}mergen",
    r"\b(?:peut|peux|pouvez) (?:\w+ )?(?:merger|fusionner|mergée?)|\bkan gemerged",
    r"\b(?:puede[ns]?|pode[m]?|podemos) (?:\w+ ){0,2}(?:merge|fusion|mescl)",
    r"\bpuò (?:\w+ ){0,2}merg",
    r"\bможно (?:м[её]рд?ж|[св]лива)",
    r"可以\s?(?:合并|合併|合入|合了|merge)|マージ(?:して(?:大丈夫|ok|ください|問題)|可能|お願い)",
    r"(?:머지|병합) ?(?:해도|하셔도|가능)",
)
_NOT_YET = any_of(
    r"n't\b|\b(?:not|never|nothing|if|once|when|whenever|after|until|before|unless|as soon|almost"
    r"|nearly|whether|will|would|should|but|except|provided|assuming|pending|tomorrow|\w+day)\b",
    r"\bso (?:i|we|that)\b|\bthat way\b|\bmodulo\b",
    r"\b(?:nicht|wenn|sobald|nach|erst|pas|si|quand|après|no(?! longer)|cuando|después|não|quando"
    r"|depois|non|dopo|не|если|когда|после)\b",
    r"[?？]|[不后後吗]|たら|れば|ですか|후에?|[되나]면",
)
"""What makes a release a denial, a condition or a question."""
_BEFORE_MERGING = any_of(
    r"\b(?:before|prior to) (?:\w+ ){0,4}(?:merg(?:e[ds]?|ing)|land(?:s|ing)?|goes in)\b",
    r"\bvor dem merge|\bbevor .{0,40}merge|\bavant (?:\w+ ){1,3}(?:merge|fusion)",
    r"\b(?:antes d|prima d)\w+ (?:\w+ ){0,2}(?:merg|fusion|mescl)|\bprzed (?:merg|scal)",
    r"\b(?:перед|до) (?:слияни|м[её]рд?ж|влити)",
    r"(?:合并|合併|合入|マージ(?:する|の)?)之?前|(?:머지|병합)(?:하기)? ?전",
)
_NOTHING_TO_DO = any_of(
    r"\b(?:nothing|no need|no changes?|not (?:needed|required|necessary)|optional)\b",
    r"n't (?:need|have) to\b|^(?:i |we )?(?:have )?(?:tested|ran|checked|verified|rebased)\b",
)
_TOPIC = re.compile(
    r"merg|land|ship|hold|dnm|go(?:es)? in|block|fusion|mescl|scal|zusammenf|[^\x00-\x7f\ufffc]"
)
"""A sentence without any of these is not searched any further."""
_COMMANDS: dict[Signal, re.Pattern[str]] = {
    "unhold": re.compile(r"/(?:unhold|remove-hold|hold cancel|unblock)(?![\w/-])"),
    "hold": re.compile(r"/(?:hold|block|do-not-merge)(?![\w/-])"),
}
_REVOKES = re.compile(r"(?:r|merge)-(?![\w-])")
_LONGEST_LEAD = 80


def hold_signals(sentences: Sequence[str]) -> Iterator[Signal]:
    """What some sentences in lower case say of merging. In doubt, it is held."""
    about_merging = list(filter(_TOPIC.search, sentences))
    if command := _commanded(about_merging):
        yield from (command, "commanded")
    elif signal := _worded(about_merging):
        yield signal
    if any(map(_asks_before_merging, about_merging)):
        yield "before_merge"
    if any(_REVOKES.match(order_in(text) or text) for text in sentences if "-" in text):
        yield "revoke"


def _commanded(sentences: Sequence[str]) -> Signal | None:
    """The last command to hold or to release, unless words hold what it releases."""
    for text in reversed(sentences):
        for signal, command in _COMMANDS.items():
            if command.match(text):
                return "hold" if _worded(sentences) == "hold" else signal
    return None


def _worded(sentences: Sequence[str]) -> Signal | None:
    if any(map(_holds, sentences)):
        return "hold"
    if any(_RELEASE.search(text) and not _NOT_YET.search(text) for text in sentences):
        return "unhold"
    return None


def _holds(text: str) -> bool:
    for hold in _HOLD.finditer(text):
        lead = text[max(0, hold.start() - _LONGEST_LEAD) : hold.start()]
        if not _NO_HOLD.search(lead) and not _HABIT.search(lead + hold[0]):
            return True
    return False


def _asks_before_merging(text: str) -> bool:
    return bool(_BEFORE_MERGING.search(text)) and not _NOTHING_TO_DO.search(text)
