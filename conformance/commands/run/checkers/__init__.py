"""The rules that only a user's script needs. Like the others, each is a function of a history."""
