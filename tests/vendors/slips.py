"""A mistake of an adapter's, outside the file that its entry point names."""


def slip():
    return {}["device"]
