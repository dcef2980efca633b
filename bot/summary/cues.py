"""What a sentence is doing, from the stock phrases of code review.

Phrases are separated by commas. English ones match whole words in lower case, without
apostrophes; Chinese and Japanese ones match anywhere.
"""

import re
from collections import defaultdict

CUES = {
    "decision": """closing, close this, decided, lets go with, going with, going to merge, merging,
        superseded, in favor of, in favour of, duplicate of, wontfix, wont fix, not planned,
        out of scope, no longer needed, ended up, moved to, follow up, followup, separate pr,
        关闭, 决定, 不支持, 暂不, 计划, クローズ, マージし, 採用, 見送, 方針, 決定""",
    "objection": """nack, disagree, not convinced, dont think, do not think, not sure, concern,
        concerned, concerns, wrong, incorrect, unsafe, breaks, break, regression, blocker,
        blocking, shouldnt, should not, premature, not worth, dont see, dont like, problem, risk,
        unnecessary, confusing, 不同意, 反对, 不应该, 不对, 不合理, 反対, 懸念, 問題, べきではな""",
    "cause": """root cause, caused by, the reason, the problem is, the issue is, turns out, due to,
        introduced in, introduced by, bisected, happens when, happens because, culprit,
        原因, 导致, 因为, 由于, 是因, 理由, ためです""",
    "reason": "because, since, otherwise, so that, which means, therefore, 所以, 因此, ので, ため",
    "failure": """fails, failing, failed, failure, crash, crashes, segfault, broken, bug,
        doesnt work, does not work, not working, doesnt compile, reproduce, deadlock, leak, error,
        报错, 崩溃, 失败, 不行, 无效, 无法, 不能, エラー, 失敗, 不具合""",
    "proposal": """should, suggest, propose, how about, what about, would be better, instead,
        i would, id prefer, prefer, we could, why not, consider, alternative, alternatively,
        would be good, would be nice, needs to, need to, better to, maybe, perhaps,
        建议, 可以, 应该, 试试, 需要, 提案, べき, どうでしょう, いかがでしょう, 方が""",
    "opinion": "i think, i believe, imo, imho, seems, i feel, i guess, 觉得, 认为, 思います, 考えます",
    "request": """please, can you, could you, would you, needs rebase, needs a rebase, mind,
        请, 麻烦, ください, お願い, いただけ""",
    "promise": """i will, ill, will do, will fix, will rebase, will update, will address, will push,
        will add, will look, will try, will change, will take, will work, will remove, working on,
        im going to, i plan to, let me, 我会, 稍后, 我们会, 将会, 対応します, 修正します, 予定""",
    "update": """done, fixed, rebased, updated, addressed, pushed, squashed, removed, added,
        changed, applied, taken, reverted, dropped, renamed,
        已修复, 已修改, 已经修复, 已更新, 修正しました, 対応しました, 更新しました""",
    "ready": """ready for review, ready for another, ptal, take another look, ready to merge,
        ready for merge, rfm, please review, レビューお願い, レビューをお願い""",
    "solved": """fixed in, fixed by, resolved by, workaround, works now, solved, the fix,
        解决, 修复, 解決""",
    "nit": """nit, nits, nitpick, typo, minor, non blocking, nonblocking, not blocking, optional,
        feel free to ignore, if you retouch, whitespace, unrelated, 错别字, 誤字, 細かい""",
    "thanks": "thanks, thank you, thx, sorry, welcome, 谢谢, 感谢, 多谢, ありがとう, 感謝",
    "assent": """agree, agreed, good point, good catch, good idea, makes sense, youre right,
        you are right, fair enough, sounds good, indeed, 同意, 好的, 明白, 賛成, なるほど""",
    "withdrawal": """never mind, nevermind, nvm, my bad, my mistake, i was wrong, i misread,
        i misunderstood, ignore me, ignore my, withdraw, retract, 我错了, 看错, 撤回, 勘違い""",
    "echo": "same here, same issue, same problem, me too, any update, any updates, 同问, 同求, 同样",
}

_WORD = re.compile(r"[a-z0-9]+")
_QUESTION = re.compile(r"\?(?![\w=])|？|[吗呢][。\s]*$|(?:ですか|ますか|でしょうか)")
_BY_FIRST_WORD: dict[str, list[tuple[str, str]]] = defaultdict(list)
_CJK: list[tuple[str, str]] = []
for _cue, _phrases in CUES.items():
    for _phrase in map(str.strip, _phrases.split(",")):
        if _phrase.isascii():
            _BY_FIRST_WORD[_phrase.split()[0]].append((f" {_phrase} ", _cue))
        else:
            _CJK.append((_phrase, _cue))


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("'", "").replace("’", ""))


def cues_in(sentence: str) -> frozenset[str]:
    words = words_of(sentence)
    spaced = f" {' '.join(words)} "
    found = {
        cue
        for word in _BY_FIRST_WORD.keys() & words
        for phrase, cue in _BY_FIRST_WORD[word]
        if phrase in spaced
    }
    if not sentence.isascii():
        found.update(cue for phrase, cue in _CJK if phrase in sentence)
    if _QUESTION.search(sentence):
        found.add("question")
    return frozenset(found)
