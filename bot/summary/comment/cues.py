"""What a sentence is doing, from the stock phrases of code review.

Phrases are separated by commas. English ones match whole words in lower case, without
apostrophes, and `^` ties one to the start of a sentence. Chinese and Japanese ones match anywhere.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

Cue = Literal[
    "decision", "objection", "cause", "reason", "failure", "proposal", "advice", "opinion",
    "request", "promise", "hedge", "update", "ready", "solved", "tested", "overall", "nit",
    "aside", "thanks", "assent", "answer", "withdrawal", "you", "echo", "question",
]  # fmt: skip
"""Something that a sentence does. Each has its phrases in `CUES`, except for "question"."""

CUES: dict[Cue, str] = {
    "decision": """^closing, closing this, closing for, closing as, closing in, closing due,
        close this, can be closed, be closed, decided, lets go with, going with,
        going to merge, ^merging, will merge, superseded, in favor of, duplicate of, wontfix,
        wont fix, not planned, no longer needed, up for grabs, ^moved to, moved over,
        making draft, to draft, as draft, ^drafted, on hold, not a bug, isnt a bug,
        as intended, by design, 先关了, 关闭此, 关闭这个, 关闭该, 决定, 暂不, 不会支持, 不考虑,
        クローズ, マージし, 採用, 見送, 決定""",
    "objection": """nack, disagree, not convinced, dont think, do not think, dont believe,
        concern, concerned, concerns, worried, worry, im not sure this, is wrong, incorrect,
        isnt correct, not correct, unsafe, blocker, premature, not worth, dont see, do not see,
        dont like, not a fan, not fond, doesnt seem, doesnt make sense, harmful, downside,
        downsides, fragile, dangerous, overkill, no reason, dont understand,
        failing to understand, confusing, 不同意, 反对, 不应该, 不对, 不合理, 不建议, 反対, 懸念,
        べきではな, 疑問, 不適切""",
    "cause": """root cause, caused by, the reason is, the problem is, the issue is, turns out,
        introduced in, introduced by, was introduced, bisected, happens when, happens because,
        was because, is because, culprit, the root of, the cause, the issue happens, 原因,
        导致, 因为, 由于, 造成, 引起, 理由, ためです""",
    "reason": """because, since, otherwise, so that, which means, therefore, due to, 所以,
        因此, ので, ため""",
    "failure": """fails, failing, failed, crash, crashes, segfault, broken, breaks, bug, race,
        regression, doesnt work, does not work, not working, doesnt compile, deadlock, leak,
        报错, 崩溃, 失败, 不行, 无效, 无法, 有问题, エラー, 失敗, 不具合""",
    "proposal": """should, suggest, suggesting, propose, how about, what about, what if,
        instead, be better, i would, id prefer, id suggest, id rather, id like, prefer,
        preference, we could, why not, consider, alternative, alternatively, would be good,
        be nice, needs to, need to, better to, recommend, lets, more sense, 建议, 应该, 最好,
        提案, べき, どうでしょう, いかがでしょう, 方が""",
    "advice": """you can, you need, you could, you should, youll need, you have to, make sure,
        try, workaround, just use, 可以, 试试, 尝试, 需要, 参考, 只能, 必须, 就好, 即可, 检查,
        てみて, できます""",
    "opinion": """i think, i believe, imo, imho, seems, i feel, in my opinion, i find, i like,
        觉得, 认为, 思います, 考えます""",
    "request": """please, can you, could you, would you, needs rebase, needs a rebase,
        you mind, ^mind, can we, could we, 请, 麻烦, 能否, ください, お願い, いただけ""",
    "promise": """i will, ill, ^will, will do, will fix, will rebase, will update,
        will address, will push, will add, will look, will try, will change, will work,
        will patch, will remove, working on, im going to, i am going to, ^going to, ^gonna,
        i plan to, let me check, let me try, let me fix, let me revert, let me look, let me add,
        let me update, let me change, let me remove, next push,
        我会, 稍后, 我们会, 后面会, 将会, 我改, 尽快, 対応します, 修正します, 確認します, 予定""",
    "hedge": """if i have to, if i need to, if i touch, if i retouch, if i push,
        in a follow up, in a followup, in follow up, in followup, in follow ups, in followups,
        tracking issue, separate pr, another pr,
        leave it, leave as, leaving, as is, ill be, i will be, 下个pr, 別のpr""",
    "update": """^done, ^fixed, ^rebased, ^updated, addressed, addresses, addressing, pushed,
        squashed, ^removed, ^added, ^changed, applied, ^taken, ^reverted, ^dropped, ^renamed,
        ^update, thanks fixed, thanks done, yes done, now fixed, i fixed, ive fixed,
        have fixed, ive updated, have updated, i updated, ive added, i added, ive removed,
        i removed, i changed, ive changed, i renamed, i modified, i refactored, ive included,
        ended up, 已修改, 已更新, 改好, 修正しました, 対応しました, 更新しました""",
    "ready": """ready for review, ready for another, ptal, take another look, ready to merge,
        ready for merge, rfm, please review, all comments, all nits, is green, all green,
        レビューお願い, レビューをお願い""",
    "solved": """fixed in, fixed by, fixed with, resolved by, works now, solved, the fix,
        fixed the issue, should fix, next release, next version, 解决了, 已解决, 修复, 版本中,
        下个版本, 解決""",
    "tested": """tested, verified, confirmed, can confirm, reviewed, i ran, reproduce,
        reproduced, 测试了, 复现, 確認しました, 再現""",
    "overall": """overall, in general, more generally, approach, this pr, this change, the pr,
        this patch, this pull, conceptually, tldr, in summary, the goal, use case, 方案, 方針""",
    "nit": """nit, nits, nitpick, typo, minor, non blocking, nonblocking, not blocking,
        no blocker, nothing blocking, not a blocker, non blocker, not critical,
        feel free to ignore, can be ignored, retouch, re touch, whitespace, not important,
        no strong, just curious, light preference, slight preference, mild preference,
        up to you, no stopper, no stoppers, no biggie, you touch it again, you touch again,
        dont have to take, 错别字, 誤字, 細かい""",
    "aside": """unrelated, not related, btw, fwiw, note to, note for, for the record, ^related,
        somewhat related, also related, off topic, offtopic, ^cc, 顺便, ちなみに""",
    "thanks": """thanks, thank you, thx, sorry, apologies, cheers, 谢谢, 感谢, 多谢,
        ありがとう, 感謝, すみません""",
    "assent": """i agree, ^agree, agreed, good point, good catch, nice catch, great catch,
        good idea, makes sense, youre right, you are right, fair enough, sounds good, sgtm,
        looks good, look good, ^ok, ^okay, ^ah, got it, i see, 同意, 好的, 明白, 知道啦, 賛成,
        なるほど""",
    "answer": "^yes, ^no, ^yeah, ^because, ^right, ^correct, ^nope, ^yep, 是的, 目前, はい",
    "withdrawal": """never mind, nevermind, nvm, my bad, my mistake, i was wrong, misread,
        i misunderstood, ignore me, ignore my, forget my, for noise, for the noise, 我错了,
        看错, 勘違い""",
    "you": "you, your, youre, 你, 您, あなた",
    "echo": """same here, same issue, same problem, me too, any update, any updates, ^same,
        ^ditto, 同问, 同求, 同样的, 也遇到, 同上""",
}

_WORD = re.compile(r"[a-z0-9]+")
_QUESTION = re.compile(r"\?(?![\w=])|？|[吗呢][。\s]*$|请问|怎么|有没有|ですか|ますか|でしょうか")


def words_of(text: str) -> list[str]:
    """A text's words in Latin letters, spelled as the phrases spell them."""
    return _WORD.findall(text.lower().replace("'", "").replace("’", ""))


def cues_in(sentence: str) -> frozenset[Cue]:
    """Everything that a sentence is doing."""
    found = _english_cues(sentence)
    if not sentence.isascii():
        found.update(cue for phrase, cue in _CJK_PHRASES if phrase in sentence)
    if _QUESTION.search(sentence):
        found.add("question")
    if "hedge" in found:  # "Will do if I have to push again" promises nothing
        found.discard("promise")
    return frozenset(found)


def _english_cues(sentence: str) -> set[Cue]:
    words = words_of(sentence)
    padded = f"^ {' '.join(words)} "
    found: set[Cue] = set()
    for word in _ENGLISH_PHRASES.keys() & words:
        for phrase, cue in _ENGLISH_PHRASES[word]:
            if phrase in padded:
                found.add(cue)
    return found


def _all_phrases() -> Iterator[tuple[str, Cue]]:
    for cue, phrases in CUES.items():
        for phrase in phrases.split(","):
            yield phrase.strip(), cue


def _english_phrases_by_first_word() -> dict[str, list[tuple[str, Cue]]]:
    """An index, so that a sentence is searched only for the phrases that it may hold."""
    index = defaultdict(list)
    for phrase, cue in _all_phrases():
        if phrase.isascii():
            first_word = phrase.removeprefix("^").split()[0]
            index[first_word].append((_padded(phrase), cue))
    return dict(index)


def _padded(phrase: str) -> str:
    """A phrase between spaces, so that it matches whole words only."""
    if phrase.startswith("^"):
        return f"^ {phrase[1:]} "
    return f" {phrase} "


_ENGLISH_PHRASES = _english_phrases_by_first_word()
_CJK_PHRASES = [(phrase, cue) for phrase, cue in _all_phrases() if not phrase.isascii()]
