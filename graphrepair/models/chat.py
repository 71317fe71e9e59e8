"""A model behind an OpenAI-compatible chat server."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count
from time import sleep
from typing import Any
from urllib.parse import urlsplit

from graphrepair.errors import ModelError, UnusableReplyError, UsageError
from graphrepair.models import model_extra

KEY_VARIABLE = "GRAPHREPAIR_API_KEY"
_RETRIES = 3
_FIRST_WAIT = 0.5
_LONGEST_WAIT = 60
_LONGEST_QUOTE = 300
# OpenAI refuses max_tokens, which is all that Ollama reads; some models take no temperature.
_DISPENSABLE = ("max_tokens", "max_completion_tokens", "temperature")


class ChatModel:
    """The model `name` at `base_url`, such as "http://localhost:8080/v1".

    The key is `api_key`, else the variable GRAPHREPAIR_API_KEY, else there is none.
    """

    def __init__(
        self,
        name: str,
        *,
        base_url: str,
        api_key: str | None = None,
        max_tokens: int = 1024,
        timeout: float = 120,
    ) -> None:
        self.name, self._base_url = name, base_url
        self._host = _host(base_url)
        self._given_key = api_key
        if not (self._key.isascii() and self._key.isprintable()):
            raise UsageError("the API key holds characters that no key has; copy it again")
        self._max_tokens, self._timeout = max_tokens, timeout
        self._refused: set[str] = set()

    def __repr__(self) -> str:
        return f"ChatModel({self.name!r} at {self._host})"

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_client"}

    @property
    def _key(self) -> str:
        """Read when needed, so that a key from the environment never travels to a worker."""
        return (self._given_key or os.environ.get(KEY_VARIABLE, "")).strip()

    def __call__(self, prompt: str, temperature: float = 0, /) -> str:
        return self._reply([{"role": "user", "content": prompt}], temperature)

    def _reply(
        self,
        messages: Sequence[Mapping[str, str]],
        temperature: float = 0,
        schema: Mapping[str, Any] | None = None,
    ) -> str:
        """Servers may ignore `schema` and still answer 200, so the caller validates the text."""
        request: dict[str, Any] = {
            "model": self.name,
            "messages": list(messages),
            "temperature": temperature,
            "max_tokens": self._max_tokens,
            "max_completion_tokens": self._max_tokens,
        }
        if schema:
            named = {"name": "answer", "strict": True, "schema": schema}
            request["response_format"] = {"type": "json_schema", "json_schema": named}
        try:
            choice = self._send(request).choices[0]
            ending, message = choice.finish_reason, choice.message
            text, refusal = message.content, message.refusal
        except (AttributeError, IndexError, TypeError, ValueError):
            raise ModelError(f"{self._host} did not answer as a chat server does") from None
        if ending in ("length", "content_filter"):
            raise UnusableReplyError(f"the model's reply was cut off ({ending})")
        if refusal:
            raise UnusableReplyError(f"the model refused: {self._quoted(refusal)}")
        if not isinstance(text, str):
            raise UnusableReplyError("the model's reply has no text")
        return self._without_key(text)

    def _send(self, request: dict[str, Any]) -> Any:
        client, failures = self._client, count(1)
        import openai

        while True:
            sent = {name: value for name, value in request.items() if name not in self._refused}
            try:
                return client.chat.completions.create(**sent)
            except openai.APIStatusError as error:
                status, said = error.status_code, error.response.text
                blamed = [name for name in _DISPENSABLE if name in sent and name in said]
                if status in (400, 422) and blamed:
                    self._refused.add(blamed[0])
                    continue
                problem = f"{self._host} answered {status}: {self._quoted(said)}"
                passes = status in (408, 409, 429) or status >= 500
                passes = passes and "insufficient_quota" not in said
                wait = _seconds(error.response.headers.get("retry-after"))
            except openai.APIConnectionError as error:
                problem = f"cannot reach {self._host}: {self._quoted(error.__cause__ or error)}"
                passes, wait = not isinstance(error, openai.APITimeoutError), None
            # Raised out here, so that no traceback carries the request and its key.
            if not passes or (failure := next(failures)) > _RETRIES:
                raise ModelError(problem)
            sleep(min(_FIRST_WAIT * 2 ** (failure - 1) if wait is None else wait, _LONGEST_WAIT))

    @cached_property
    def _client(self) -> Any:
        with model_extra("chat"):
            import openai
        # The client's own retries would also repeat a request that has run out of quota.
        return openai.OpenAI(
            base_url=self._base_url,
            api_key=self._key or "none",
            timeout=self._timeout,
            max_retries=0,
        )

    def _without_key(self, text: str) -> str:
        # A placeholder such as "none" is no secret, and may be a word of the answer.
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text

    def _quoted(self, said: object) -> str:
        return " ".join(self._without_key(str(said)).split())[:_LONGEST_QUOTE]


def _host(base_url: str) -> str:
    """The part of the address that is safe to show."""
    try:
        parts = urlsplit(base_url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.netloc.rpartition("@")[2]
    except ValueError:
        pass
    raise UsageError("the server's address must look like http://localhost:8080/v1")


def _seconds(retry_after: str | None) -> float | None:
    try:
        return max(0.0, float(retry_after or ""))
    except ValueError:
        return None
