"""Live ranks, and the supervisor that watches them from outside."""
