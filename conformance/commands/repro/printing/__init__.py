"""A stand-in for an adapter, which writes the framework's own calls down instead of making them."""
