"""What is made from schemas: Pydantic packages and examples."""
