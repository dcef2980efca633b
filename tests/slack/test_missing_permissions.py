def test_subscribing_names_the_permission_that_a_word_needs(service, github, repo):
    service.start("")
    assert "Actions" not in service.command("subscribe acme/api workflows").text

    github.denied.add("actions")
    assert "Actions" in service.command("subscribe acme/api workflows:{name:CI}").text
    assert "Actions" not in service.command("subscribe acme/api pulls").text
