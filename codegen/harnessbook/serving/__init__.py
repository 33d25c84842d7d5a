"""The live preview: watches a project, rebuilds it in memory and serves it on loopback."""
