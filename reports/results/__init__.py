"""The published results. The package has them too, for `ddp-conformance explain`."""
