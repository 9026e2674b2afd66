"""The common interface: what an adapter implements and a case calls."""
