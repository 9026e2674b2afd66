"""The HTML pages: each is one file, with its styles, script and data inside."""
