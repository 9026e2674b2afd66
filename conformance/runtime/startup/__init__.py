"""`sitecustomize.py` stands alone here, because this folder goes on a script's PYTHONPATH."""
