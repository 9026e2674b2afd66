"""The mutation score: how many subtly bad releases of a framework a default run catches."""
