"""The run page and the runs index."""
