"""set_rng_state does not bring back the values that followed get_rng_state."""

import oneflow as flow

flow.manual_seed(7)
flow.rand(4).numpy()
state = flow.get_rng_state()
first = flow.rand(4).tolist()
flow.set_rng_state(state)
again = flow.rand(4).tolist()
assert first == again, (first, again)
