"""How red default branches, runs, deployments and branches read."""
