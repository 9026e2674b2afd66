"""The entry script stands alone: its folder leads `sys.path`, so a neighbour would shadow."""
