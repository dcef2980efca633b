"""Stand-ins for the services that Pullbrief talks to, spoken to over HTTP."""
