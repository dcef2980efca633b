"""Asks a language model at an OpenAI-compatible endpoint, and names what goes wrong."""

import re
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import requests

from bot.text import clip
from config.errors import Problem
from config.settings import ProseSettings

CONNECT_SECONDS = 10
ANSWER_SECONDS = 120
LIMITS = ({"max_completion_tokens": 4000}, {"max_tokens": 4000}, {"max_tokens": 300})
"""How to bound an answer: for current servers, for older ones, and for a small context.

A reasoning model's thinking counts against the limit, so one sentence needs thousands of tokens.
"""

_BAD_REQUEST = (400, 413, 422)
_BAD_KEY = (401, 403)
_BAD_PLACE = (404, 405)
_BUSY = (408, 409, 429)
_UNFINISHED = ("length", "model_length", "content_filter")
_THINKING_BEGINS = re.compile(r"<(?:think|thinking|thought|reasoning)>|\[THINK]|<\|channel\|>")
_THINKING_ENDS = re.compile(
    r"</(?:think|thinking|thought|reasoning)>|\[/THINK]|<\|channel\|>final<\|message\|>"
)


class UnavailableError(Problem):
    """The model failed in a way that may pass by itself."""


class NoAnswerError(Problem):
    """The model has no answer to this text, and asking again would only hold up others."""


class LanguageModel:
    """One endpoint and model. It remembers which kind of limit the server takes."""

    def __init__(self, settings: ProseSettings, key: str) -> None:
        self._name = settings.model
        self._url = f"{settings.url.rstrip('/').removesuffix('/chat/completions')}/chat/completions"
        self._key = key
        self._limit = LIMITS[0]
        self.host = urlsplit(settings.url).netloc.rpartition("@")[2]
        """The server's name, without any password that its address holds."""

    def answer(self, instruction: str, text: str) -> str:
        """The model's finished answer, without its thinking."""
        reply = self._ask(instruction, text)
        if reply.status_code in _BAD_REQUEST:
            self.check()  # some servers answer a wrong key or model with the same status
            raise NoAnswerError(f"{self.host} refuses the text ({_reason(reply)}).")
        choice = self._first_choice(reply)
        answer = _THINKING_ENDS.split(_text_of(choice["message"]))[-1].strip()
        if choice.get("finish_reason") in _UNFINISHED or _THINKING_BEGINS.search(answer):
            raise NoAnswerError(f"{self._name} does not finish its answers. Try another model.")
        return answer

    def check(self) -> None:
        """Raise a Problem unless the server takes a small request, which holds nothing of ours."""
        self._first_choice(self._ask("Answer with one word.", "Say OK."))

    def _ask(self, instruction: str, text: str) -> requests.Response:
        """The reply under the first limit that the server takes, or else its first refusal."""
        messages = [{"role": "system", "content": instruction}, {"role": "user", "content": text}]
        others = [limit for limit in LIMITS if limit != self._limit]
        refusals = []
        for limit in (self._limit, *others):
            reply = self._post({"model": self._name, "messages": messages, **limit})
            if reply.ok:
                self._limit = limit
            if reply.status_code not in _BAD_REQUEST:
                return reply
            refusals.append(reply)
        return refusals[0]

    def _post(self, request: dict[str, Any]) -> requests.Response:
        headers = {"Authorization": f"Bearer {self._key or 'none'}"}
        timeout = (CONNECT_SECONDS, ANSWER_SECONDS)
        try:
            return requests.post(self._url, json=request, headers=headers, timeout=timeout)
        except requests.ReadTimeout:
            raise NoAnswerError(f"{self.host} gives no answer in {ANSWER_SECONDS} s.") from None
        except (requests.exceptions.InvalidHeader, UnicodeEncodeError):
            raise Problem("PULLBRIEF_PROSE_KEY holds a stray character. Paste it again.") from None
        except requests.RequestException as error:
            raise UnavailableError(
                f"Cannot reach {self.host} ({type(error).__name__}). Check `url` in [prose]."
            ) from None

    def _first_choice(self, reply: requests.Response) -> dict[str, Any]:
        if not reply.ok:
            raise self._failure(reply)
        match _json_of(reply):
            case {"choices": [{"message": dict()} as choice, *_]}:
                return dict(choice)
        raise UnavailableError(
            f"{self.host} does not answer as a chat model does. Check `url` in [prose]."
        )

    def _failure(self, reply: requests.Response) -> Problem:
        status = reply.status_code
        if status in _BAD_KEY:  # the server's own words may hold a part of the key
            return Problem(f"{self.host} refuses the key ({status}). Check PULLBRIEF_PROSE_KEY.")
        if status in _BUSY or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return UnavailableError(f"{self.host} cannot answer ({_reason(reply)}).")
        if status in _BAD_PLACE:
            return Problem(
                f'{self.host} has no model "{self._name}" at that address ({_reason(reply)}). '
                "Check `model` in [prose], and `url`, which often ends in /v1."
            )
        return Problem(
            f'{self.host} refuses every request for "{self._name}" ({_reason(reply)}). '
            "Check `model` in [prose], and PULLBRIEF_PROSE_KEY."
        )


def _json_of(reply: requests.Response) -> object:
    try:
        return reply.json()
    except requests.JSONDecodeError:
        return None


def _reason(reply: requests.Response) -> str:
    """A failure's status, and the server's words for it in any of the usual shapes."""
    match _json_of(reply):
        case (
            {"error": {"message": str(words)} | str(words)}
            | {"message": str(words)}
            | {"detail": str(words)}
            | [{"error": {"message": str(words)}}]
        ):
            return f"{reply.status_code}: {clip(words, 200)}"
    return str(reply.status_code)


def _text_of(message: dict[str, Any]) -> str:
    """A message's text. Some servers send it in parts, of which thinking is one."""
    content = message.get("content")
    if isinstance(content, list):
        return "".join(map(_text_of_part, content))
    if isinstance(content, str):
        return content
    return ""


def _text_of_part(part: object) -> str:
    match part:
        case {"type": "text", "text": str(text)}:
            return text
    return ""
