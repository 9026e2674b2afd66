"""zlib crashes if it is first imported after Paddle."""

import importlib

if __name__ == "__main__":
    importlib.import_module("paddle")
    zlib = importlib.import_module("zlib")
    assert zlib.decompress(zlib.compress(bytes(1000))) == bytes(1000)
