"""Every open pull request, under whoever it waits on."""
