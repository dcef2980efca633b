"""A service in which people can sign in."""

import re

from bot.features.people.signing_in import finish_due
from tests.fakes.github.signins import CLIENT_ID

ACTING = {"github_app_client_id": CLIENT_ID, "pullbrief_secret": "a long and quite random text"}


def code_for(service, user):
    return re.search(r"WDJB-\d+", service.command("signin", user).text)[0]


def look_at_codes(service, after=6):
    service.wait(after)
    finish_due(service.bot)
    service.send()


def sign_in(service, user, login):
    service.github.signins.approve(code_for(service, user), login)
    look_at_codes(service)
