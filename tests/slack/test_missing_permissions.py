def test_subscribing_names_the_permission_that_a_word_needs(service, github, repo):
    service.start("")
    assert "Actions" not in service.command("subscribe acme/api workflows").text

    github.denied.add("actions")
    assert "Actions" in service.command("subscribe acme/api workflows:{name:CI}").text
    assert "Actions" not in service.command("subscribe acme/api pulls").text


def test_deployments_and_branches_name_theirs(service, github, repo):
    service.start("")
    github.denied.update(["deployments", "activity"])
    assert "Deployments" in service.command("subscribe acme/api deployments").text
    assert "Contents" in service.command("subscribe acme/api branches").text
