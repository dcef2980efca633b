from bot.times import HOUR
from tests.fakes.slack import DEV
from tests.slack.service import subscription, text


def test_another_channels_new_word_loses_nothing_for_those_who_listen(service, slack, repo):
    repo.push("Begin")
    repo.run()
    listening = subscription(live=["workflows"])
    service.start(listening)
    repo.run("failure")
    service.wait(HOUR)
    service.start(listening, subscription("#secret", live=["workflows:{name:Docs}"]))
    assert "main is red" in text(slack.posts(DEV))
