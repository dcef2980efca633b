"""What people hear of workflows, deployments and branches: in channels, and in DMs."""
