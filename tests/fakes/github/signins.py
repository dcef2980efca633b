"""The device flow, and the tokens that it hands out."""

from dataclasses import dataclass
from itertools import count

from tests.fakes.github.faults import as_json

CLIENT_ID = "Iv1.fake"
CODE_SECONDS = 900
TOKEN_SECONDS = 8 * 3600


@dataclass
class _Code:
    user_code: str
    made_at: int
    login: str = ""
    is_denied: bool = False


class SignIns:
    def __init__(self, world):
        self.world = world
        self.is_enabled = True
        self.interval = 5
        """What the flow insists on. A new code always says 5."""
        self.asked_at = []
        self.handed_out = []
        self._codes = {}
        self._access = {}
        self._refresh = {}
        self._numbers = count(1000)
        self.routes = {
            "/login/device/code": self._new_code,
            "/login/oauth/access_token": self._token,
            "/api/v3/credentials/revoke": self._revoke,
        }

    def approve(self, user_code, login):
        self._code(user_code).login = login

    def deny(self, user_code):
        self._code(user_code).is_denied = True

    def revoke(self, login):
        self._access = {key: held for key, held in self._access.items() if held[0] != login}
        self._refresh = {key: held for key, held in self._refresh.items() if held != login}

    def login_of(self, token):
        login, expires_at = self._access.get(token, (None, 0))
        return login if self.world.now < expires_at else None

    @property
    def live_tokens(self):
        return [*self._access, *self._refresh]

    def _code(self, user_code):
        return next(code for code in self._codes.values() if code.user_code == user_code)

    def _new_code(self, request):
        if request.sent["client_id"] != CLIENT_ID:
            return as_json(404, {"error": "Not Found"})
        if not self.is_enabled:
            return as_json(400, {"error": "device_flow_disabled"})
        number = next(self._numbers)
        codes = {"device_code": f"device-{number}", "user_code": f"WDJB-{number}"}
        self._codes[codes["device_code"]] = _Code(codes["user_code"], self.world.now)
        terms = {"expires_in": CODE_SECONDS, "interval": 5}
        return as_json(200, codes | terms | {"verification_uri": "https://github.com/login/device"})

    def _token(self, request):
        if request.sent["grant_type"] == "refresh_token":
            return as_json(200, self._renewed(request.sent["refresh_token"]))
        return as_json(200, self._redeemed(request.sent["device_code"]))

    def _redeemed(self, device_code):
        is_early = any(self.world.now - at < self.interval for at in self.asked_at)
        self.asked_at.append(self.world.now)
        code = self._codes.get(device_code)
        if code is None:
            return {"error": "incorrect_device_code"}
        if self.world.now - code.made_at > CODE_SECONDS:
            return {"error": "expired_token"}
        if code.is_denied:
            return {"error": "access_denied"}
        if code.login:
            return self._pair(self._codes.pop(device_code).login)
        if is_early:
            return {"error": "slow_down", "interval": self.interval}
        return {"error": "authorization_pending"}

    def _renewed(self, refresh_token):
        login = self._refresh.pop(refresh_token, None)
        if login is None:
            return {"error": "bad_refresh_token"}
        self._access.pop(refresh_token.replace("ghr_", "ghu_"), None)
        return self._pair(login)

    def _pair(self, login):
        random = f"{next(self._numbers):036x}"
        access, refresh = f"ghu_{random}", f"ghr_{random}"
        self._access[access] = (login, self.world.now + TOKEN_SECONDS)
        self._refresh[refresh] = login
        self.handed_out += [access, refresh]
        return {"access_token": access, "refresh_token": refresh, "expires_in": TOKEN_SECONDS}

    def _revoke(self, request):
        if request.token:
            return as_json(403, {"message": "Must not be authenticated"})
        for token in request.sent["credentials"]:
            self._access.pop(token, None)
            self._refresh.pop(token, None)
        return as_json(202, {})
