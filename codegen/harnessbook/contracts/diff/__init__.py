"""What a change to the schemas means for the documents that already exist."""
