"""The `world` fixture, and the pool of live ranks behind it."""
