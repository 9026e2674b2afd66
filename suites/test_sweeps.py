"""Combinations of factors, against NumPy or the plain model. See [sweeps.md](sweeps.md)."""

from conformance import Sweep, needs, should
from conformance.cases.promises import misuses
from conformance.cases.sweeps.collectives import Collective
from conformance.cases.sweeps.computations import Computation
from conformance.cases.sweeps.functions import FUNCTIONS
from conformance.cases.sweeps.operations import check
from conformance.cases.sweeps.trainings import Training, UnannouncedTraining

CALLS = ["reduce", "broadcast", "all_gather", "gather", "scatter", "reduce_scatter", "all_to_all"]
CALLS += ["all_gather_tensor", "reduce_scatter_tensor", "all_to_all_tensor", "send"]
#: Backends choose their algorithm by a tensor's size and dtype together.
LARGE = [f"{call}-{dtype}-large" for call in CALLS for dtype in ("float16", "float64", "int64")]
COLLECTIVES = Sweep(
    Collective(),
    call=" ".join(CALLS),
    op="product min max mean",
    dtype="float16 bfloat16 float64 int8 uint8 int16 int32 int64 bool complex64 complex128",
    shape="scalar empty odd large repeated",
    inputs="strided transposed offset",
    outputs="into_strided into_transposed into_offset",
    root="last_root",
    group="subgroup without_first",
    timing="async",
    values="nonfinite extreme",
    arrival="late",
    rare="repeated",
    also=LARGE,
)
COMPUTATIONS = Sweep(
    Computation(),
    function=" ".join(name for name in FUNCTIONS if name not in ("add", "same")),
    layout="columns replicated partial",
    other="other_rows other_columns other_replicated other_partial",
    size="uneven few",
    direction="backward",
    mode="compiled",
    rare="compiled",
)
TRAININGS = Sweep(
    Training(),
    layer="batch_norm layer_norm embedding sparse recomputed reentrant tied twice frozen",
    usage="unused unused_on_one unused_at_first",
    dtype="float64 float16",
    inputs="in_keyword in_list in_dict in_namedtuple in_dataclass",
    outputs="""out_tuple out_list out_dict out_namedtuple out_dataclass out_nested out_with_none
        out_with_number out_with_spare""",
    search="find_unused",
    buckets="small_buckets",
    gradients="gradient_views",
    graph="static_graph",
    broadcasts="own_buffers no_first_broadcast",
    group="subgroup",
    hook="average_hook float16_hook",
    loop="""accumulated no_sync two_forwards evaluated clipped scaled autocast uneven_rows joined
        joined_by_active""",
    clearing="clear_zero clear_none clear_model",
    optimizer="momentum decay scheduled",
    after="""cast frozen_later unfrozen_later copied reloaded copied_on_first reloaded_on_first
        state_read rewrapped unwrapped""",
    rare="""layer_norm twice in_keyword in_list in_dict in_namedtuple in_dataclass out_list
        out_dict out_namedtuple out_nested out_with_number no_first_broadcast average_hook
        joined_by_active clear_model decay scheduled copied_on_first state_read""",
)
UNANNOUNCED = Sweep(
    UnannouncedTraining(usage="unused"),
    layer="batch_norm embedding sparse tied",
    buckets="small_buckets",
    gradients="gradient_views",
    graph="static_graph",
)


@should("A collective gives what NumPy gives, and changes no other value.", program=COLLECTIVES)
@needs(ranks=2, slow=True)
def test_collective(world, program):
    check(world, program)


@should("A function of distributed tensors gives what NumPy gives.", program=COMPUTATIONS)
@needs(ranks=2, slow=True)
def test_arithmetic(world, program):
    check(world, program)


@should("A wrapped model learns what the plain one learns from all batches.", program=TRAININGS)
@needs(ranks=2, slow=True)
def test_training(world, program):
    check(world, program)


@should(
    "A layer that is unused while the search for those is off, which is a documented misuse, gives"
    " an error before the ranks' weights part.",
    program=UNANNOUNCED,
)
@needs(ranks=2, slow=True)
@misuses
def test_misused_wrapper(world, program):
    check(world, program)
