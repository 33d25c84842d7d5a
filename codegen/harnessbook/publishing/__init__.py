"""Run records and a git branch to a new commit of the team's site."""
