"""What earlier commits offered and stored. Every later release must still serve it.

`names.txt` lists the public names. The results are those that commit 8d34b77 published, and the
waivers are a draft that it wrote.
"""

import gzip
from pathlib import Path

FOLDER = Path(__file__).parent


def unpack_results(folder):
    for packed in FOLDER.glob("*.jsonl.gz"):
        (folder / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
    return folder
