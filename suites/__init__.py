"""The cases, one file a topic. No file names a framework or imports pytest."""
