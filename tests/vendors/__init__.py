"""What a vendor might bring, for the tests of devices, backends and outside adapters."""
