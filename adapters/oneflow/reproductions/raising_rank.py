"""A rank that fails waits for the others as it exits, so no launcher learns of the failure."""

import sys
import time

import oneflow as flow

if flow.env.get_rank() == 1:
    sys.exit("This rank should now end at once.")
time.sleep(60)
