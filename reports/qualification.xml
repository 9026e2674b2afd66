<?xml version="1.0" encoding="utf-8"?>
<testsuites>
  <testsuite name="qualification" tests="1" failures="1" errors="0" skipped="0">
    <testcase classname="qualification" name="verdict" time="0.0">
      <failure message="NOT QUALIFIED: paddle==3.3.1 against paddle==2.6.2">148 new, 33 regressed, 272 inherited, 18 fixed, 10 lost support, 208 newly supported
Regression: test_all_reduce.py::test_all_reduce_dtypes[float16] at 2 ranks is wrong. The same goes for 14 more cases. gloo silently sums float16 values wrongly: 1 + 1 gives inf.
Lost support: test_collectives.py::test_all_gather_of_a_transpose at 2 ranks is unsupported. The same goes for 6 more cases. Seen: Paddle refuses a strided tensor.
Regression: test_sharded_random.py::test_replicated_arange[graph] at 2 ranks raises an exception. The same goes for 4 more cases. Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
Lost support: test_sweeps.py::test_arithmetic[argmax-columns] at 2 ranks is unsupported. The same goes for test_sweeps.py::test_arithmetic[argmax-replicated] at 2 ranks and test_sweeps.py::test_arithmetic[argmax] at 2 ranks. Seen: Paddle cannot change the layout as needed.
Regression: test_sweeps.py::test_arithmetic[convolve-columns] at 2 ranks is wrong. `conv2d` of images that are split along their width silently gives wrong values.
Regression: test_sweeps.py::test_arithmetic[gram-uneven] at 2 ranks raises an exception. A matrix product or a reshard of an unevenly split tensor takes all shards for equal, and raises about their shapes.
Regression: test_sweeps.py::test_arithmetic[logsumexp_down-backward] at 2 ranks is wrong. The same goes for test_sweeps.py::test_arithmetic[logsumexp_down] at 2 ranks. `logsumexp` along a split axis is the sum of the shards' results.
Regression: test_sweeps.py::test_arithmetic[norm-columns] at 2 ranks is wrong. The same goes for 5 more cases. A norm along a split axis is the sum of the shards' norms.
Regression: test_sweeps.py::test_arithmetic[pick_rows-columns] at 2 ranks is wrong. Indexing the rows of a tensor that is split into columns silently gives wrong values.
Regression: test_sweeps.py::test_arithmetic[sort_down-backward] at 2 ranks raises an exception. The backward of `sort` on a split tensor fails a check on the layout of its own indices.
Regression: test_sweeps.py::test_collective[mean-without_first] at 2 ranks raises an exception. An all-reduce or reduce-scatter with `ReduceOp.AVG` asks for NCCL's version, which a CPU build does not have.
A required case fails: test_sharded_random.py::test_seeded_shards_differ[randint-even-graph] at 2 ranks raises an exception. The same goes for 3 more cases. On the baseline it fails in another way. Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
A required case fails, as on the baseline: test_all_reduce.py::test_all_reduce_shapes[empty] at 2 ranks raises an exception. An all-reduce of a tensor without elements fails an internal check in gloo.
A required case fails, as on the baseline: test_crashes.py::test_kill_during_a_save[base] at 2 ranks is wrong. The same goes for test_crashes.py::test_kill_during_a_save[overwritten] at 2 ranks. `Model.save` writes the weights and then the optimizer's state, each in place. After a kill between the two, `Model.load` silently gives the new weights with the old state or with none.
A required case fails, as on the baseline: test_wrapping.py::test_wrapping_in_subgroups at 4 ranks hangs. All gloo groups publish their addresses under the same keys, so a rank in `new_group` can read those of an earlier group, and then fails to connect. Fleet makes such groups.
No firm verdict: test_messages.py::test_overlapping_subgroups at 3 ranks, like test_messages.py::test_source_in_a_subgroup at 3 ranks, is pass, but that differs from run to run. All gloo groups publish their addresses under the same keys, so a rank in `new_group` can read those of an earlier group, and then fails to connect. Fleet makes such groups.
New, but outside this gate: test_all_reduce.py::test_all_reduce_mean at 2 ranks raises an exception. The same goes for 19 more cases.
New, but outside this gate: test_graph_shapes.py::test_recomputation[reentrant] at 2 ranks raises an exception. The same goes for 21 more cases.
New, but outside this gate: test_loops.py::test_loop[accumulated-empty] at 2 ranks raises an exception. The same goes for 9 more cases.
New, but outside this gate: test_loops.py::test_loop[accumulated-recomputed] at 2 ranks is wrong. The same goes for test_loops.py::test_loop[short_window-recomputed] at 2 ranks.
New, but outside this gate: test_sharded_random.py::test_rand_like_shards_differ at 2 ranks is wrong.
New, but outside this gate: test_sweeps.py::test_arithmetic[abs-few] at 2 ranks raises an exception. The same goes for 53 more cases.
New, but outside this gate: test_sweeps.py::test_arithmetic[column-few] at 2 ranks crashes. The same goes for 11 more cases.
New, but outside this gate: test_sweeps.py::test_arithmetic[concatenate-partial] at 2 ranks is wrong. The same goes for test_sweeps.py::test_arithmetic[pick_across-partial] at 2 ranks.
New, but outside this gate: test_sweeps.py::test_arithmetic[cross_entropy-uneven] at 2 ranks is wrong. The same goes for test_sweeps.py::test_arithmetic[std_down-uneven] at 2 ranks and test_sweeps.py::test_arithmetic[variance-uneven] at 2 ranks.
New, but outside this gate: test_sweeps.py::test_arithmetic[log_softmax-uneven] at 2 ranks is wrong. The same goes for test_sweeps.py::test_arithmetic[transpose-uneven] at 2 ranks.
New, but outside this gate: test_sweeps.py::test_arithmetic[logsumexp_down-few] at 2 ranks is wrong. The same goes for test_sweeps.py::test_arithmetic[mean-few] at 2 ranks and test_sweeps.py::test_arithmetic[mean_down-few] at 2 ranks.
New, but outside this gate: test_sweeps.py::test_arithmetic[logsumexp_down-uneven] at 2 ranks is wrong.
New, but outside this gate: test_sweeps.py::test_arithmetic[norm-uneven] at 2 ranks is wrong. The same goes for test_sweeps.py::test_arithmetic[norm_down-uneven] at 2 ranks and test_sweeps.py::test_arithmetic[norm_max-uneven] at 2 ranks.
New, but outside this gate: test_sweeps.py::test_arithmetic[other_partial-few] at 2 ranks hangs. The same goes for test_sweeps.py::test_arithmetic[variance-few] at 2 ranks.
New, but outside this gate: test_sweeps.py::test_arithmetic[to_integer-partial] at 2 ranks is wrong.
New, but outside this gate: test_sweeps.py::test_collective[all_gather-empty] at 2 ranks crashes.
New, but outside this gate: test_sweeps.py::test_training[recomputed-aside] at 2 ranks raises an exception.
New, but outside this gate: test_sweeps.py::test_training[recomputed-out_dataclass] at 2 ranks raises an exception.
New, but outside this gate: test_sweeps.py::test_training[recomputed-rewrapped] at 2 ranks raises an exception.
New, but outside this gate: test_sweeps.py::test_training[recomputed-unfrozen_later] at 2 ranks is wrong.
New, but outside this gate: test_sweeps.py::test_training[recomputed-unwrapped] at 2 ranks crashes.
In all, outside this gate: 412 defects.
Report or fix the defects. Start with `ddp-conformance repro 'test_all_reduce.py::test_all_reduce_dtypes[float16]' --framework=paddle==3.3.1 --nproc=2`. To ship it as it is, write waivers with `--draft-waivers FILE`.</failure>
      <system-out>NOT QUALIFIED: paddle==3.3.1 against paddle==2.6.2
148 new, 33 regressed, 272 inherited, 18 fixed, 10 lost support, 208 newly supported
Regression: test_all_reduce.py::test_all_reduce_dtypes[float16] at 2 ranks is wrong. The same goes for 14 more cases. gloo silently sums float16 values wrongly: 1 + 1 gives inf.
Lost support: test_collectives.py::test_all_gather_of_a_transpose at 2 ranks is unsupported. The same goes for 6 more cases. Seen: Paddle refuses a strided tensor.
Regression: test_sharded_random.py::test_replicated_arange[graph] at 2 ranks raises an exception. The same goes for 4 more cases. Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
Lost support: test_sweeps.py::test_arithmetic[argmax-columns] at 2 ranks is unsupported. The same goes for test_sweeps.py::test_arithmetic[argmax-replicated] at 2 ranks and test_sweeps.py::test_arithmetic[argmax] at 2 ranks. Seen: Paddle cannot change the layout as needed.
Regression: test_sweeps.py::test_arithmetic[convolve-columns] at 2 ranks is wrong. `conv2d` of images that are split along their width silently gives wrong values.
Regression: test_sweeps.py::test_arithmetic[gram-uneven] at 2 ranks raises an exception. A matrix product or a reshard of an unevenly split tensor takes all shards for equal, and raises about their shapes.
Regression: test_sweeps.py::test_arithmetic[logsumexp_down-backward] at 2 ranks is wrong. The same goes for test_sweeps.py::test_arithmetic[logsumexp_down] at 2 ranks. `logsumexp` along a split axis is the sum of the shards' results.
Regression: test_sweeps.py::test_arithmetic[norm-columns] at 2 ranks is wrong. The same goes for 5 more cases. A norm along a split axis is the sum of the shards' norms.
Regression: test_sweeps.py::test_arithmetic[pick_rows-columns] at 2 ranks is wrong. Indexing the rows of a tensor that is split into columns silently gives wrong values.
Regression: test_sweeps.py::test_arithmetic[sort_down-backward] at 2 ranks raises an exception. The backward of `sort` on a split tensor fails a check on the layout of its own indices.
Regression: test_sweeps.py::test_collective[mean-without_first] at 2 ranks raises an exception. An all-reduce or reduce-scatter with `ReduceOp.AVG` asks for NCCL's version, which a CPU build does not have.
A required case fails: test_sharded_random.py::test_seeded_shards_differ[randint-even-graph] at 2 ranks raises an exception. The same goes for 3 more cases. On the baseline it fails in another way. Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
A required case fails, as on the baseline: test_all_reduce.py::test_all_reduce_shapes[empty] at 2 ranks raises an exception. An all-reduce of a tensor without elements fails an internal check in gloo.
A required case fails, as on the baseline: test_crashes.py::test_kill_during_a_save[base] at 2 ranks is wrong. The same goes for test_crashes.py::test_kill_during_a_save[overwritten] at 2 ranks. `Model.save` writes the weights and then the optimizer's state, each in place. After a kill between the two, `Model.load` silently gives the new weights with the old state or with none.
A required case fails, as on the baseline: test_wrapping.py::test_wrapping_in_subgroups at 4 ranks hangs. All gloo groups publish their addresses under the same keys, so a rank in `new_group` can read those of an earlier group, and then fails to connect. Fleet makes such groups.
No firm verdict: test_messages.py::test_overlapping_subgroups at 3 ranks, like test_messages.py::test_source_in_a_subgroup at 3 ranks, is pass, but that differs from run to run. All gloo groups publish their addresses under the same keys, so a rank in `new_group` can read those of an earlier group, and then fails to connect. Fleet makes such groups.
New, but outside this gate: test_all_reduce.py::test_all_reduce_mean at 2 ranks raises an exception. The same goes for 19 more cases.
New, but outside this gate: test_graph_shapes.py::test_recomputation[reentrant] at 2 ranks raises an exception. The same goes for 21 more cases.
New, but outside this gate: test_loops.py::test_loop[accumulated-empty] at 2 ranks raises an exception. The same goes for 9 more cases.
New, but outside this gate: test_loops.py::test_loop[accumulated-recomputed] at 2 ranks is wrong. The same goes for test_loops.py::test_loop[short_window-recomputed] at 2 ranks.
New, but outside this gate: test_sharded_random.py::test_rand_like_shards_differ at 2 ranks is wrong.
New, but outside this gate: test_sweeps.py::test_arithmetic[abs-few] at 2 ranks raises an exception. The same goes for 53 more cases.
New, but outside this gate: test_sweeps.py::test_arithmetic[column-few] at 2 ranks crashes. The same goes for 11 more cases.
New, but outside this gate: test_sweeps.py::test_arithmetic[concatenate-partial] at 2 ranks is wrong. The same goes for test_sweeps.py::test_arithmetic[pick_across-partial] at 2 ranks.
New, but outside this gate: test_sweeps.py::test_arithmetic[cross_entropy-uneven] at 2 ranks is wrong. The same goes for test_sweeps.py::test_arithmetic[std_down-uneven] at 2 ranks and test_sweeps.py::test_arithmetic[variance-uneven] at 2 ranks.
New, but outside this gate: test_sweeps.py::test_arithmetic[log_softmax-uneven] at 2 ranks is wrong. The same goes for test_sweeps.py::test_arithmetic[transpose-uneven] at 2 ranks.
New, but outside this gate: test_sweeps.py::test_arithmetic[logsumexp_down-few] at 2 ranks is wrong. The same goes for test_sweeps.py::test_arithmetic[mean-few] at 2 ranks and test_sweeps.py::test_arithmetic[mean_down-few] at 2 ranks.
New, but outside this gate: test_sweeps.py::test_arithmetic[logsumexp_down-uneven] at 2 ranks is wrong.
New, but outside this gate: test_sweeps.py::test_arithmetic[norm-uneven] at 2 ranks is wrong. The same goes for test_sweeps.py::test_arithmetic[norm_down-uneven] at 2 ranks and test_sweeps.py::test_arithmetic[norm_max-uneven] at 2 ranks.
New, but outside this gate: test_sweeps.py::test_arithmetic[other_partial-few] at 2 ranks hangs. The same goes for test_sweeps.py::test_arithmetic[variance-few] at 2 ranks.
New, but outside this gate: test_sweeps.py::test_arithmetic[to_integer-partial] at 2 ranks is wrong.
New, but outside this gate: test_sweeps.py::test_collective[all_gather-empty] at 2 ranks crashes.
New, but outside this gate: test_sweeps.py::test_training[recomputed-aside] at 2 ranks raises an exception.
New, but outside this gate: test_sweeps.py::test_training[recomputed-out_dataclass] at 2 ranks raises an exception.
New, but outside this gate: test_sweeps.py::test_training[recomputed-rewrapped] at 2 ranks raises an exception.
New, but outside this gate: test_sweeps.py::test_training[recomputed-unfrozen_later] at 2 ranks is wrong.
New, but outside this gate: test_sweeps.py::test_training[recomputed-unwrapped] at 2 ranks crashes.
In all, outside this gate: 412 defects.
Report or fix the defects. Start with `ddp-conformance repro 'test_all_reduce.py::test_all_reduce_dtypes[float16]' --framework=paddle==3.3.1 --nproc=2`. To ship it as it is, write waivers with `--draft-waivers FILE`.
Gate: the required cases (level must) must pass, and so must all that passed on the baseline. A new defect that nothing recorded explains rejects at any level.
Device: cpu. Rank counts: 2, 3, 4.
Results: 1,649 pass, 122 wrong, 228 error, 98 crash, 5 hang, 968 unsupported, 27 skipped, 27 observed.
Only 2,129 of the catalogue's 3,124 cases were tested.
Unsupported, and so not tested: 968 cases. The report says why.
Skipped, and so not tested: 27 cases.
On CPU, some cases only stand in for a device that runs out of memory while a collective is pending; freeing a device's cached memory; waiting for a device's streams.</system-out>
    </testcase>
  </testsuite>
  <testsuite name="paddle, 2 ranks" tests="3094" failures="50" errors="0" skipped="1391">
    <testcase classname="test_sweeps.py" name="test_collective[complex128-strided] (paddle, n=2)" time="0.538">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex128-transposed] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex128-offset] (paddle, n=2)" time="0.96">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_other_routes.py" name="test_second_route (paddle, n=2)" time="1.94" />
    <testcase classname="test_sweeps.py" name="test_collective[float16-subgroup] (paddle, n=2)" time="0.288">
      <failure message="wrong: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_collective[float16-subgroup]   paddle==3.3.1, 2 ranks: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  rank 1  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  the result of all_reduce: wrong on ranks 0, 1
  rank 0[0]: 6 of 6 values differ
      expected [ 9.63 10.2   9.48 11.49 15.55 14.56]
      actual   [inf inf inf inf inf inf]
  rank 1[0]: 6 of 6 values differ
      expected [ 9.63 10.2   9.48 11.49 15.55 14.56]
      actual   [inf inf inf inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[float16-subgroup]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[float16-subgroup]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float16-without_first] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-subgroup] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-without_first] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[float64-subgroup] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[float64-without_first] (paddle, n=2)" time="0.003" />
    <testcase classname="test_sweeps.py" name="test_collective[int8-subgroup] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[int8-without_first] (paddle, n=2)" time="0.003" />
    <testcase classname="test_sweeps.py" name="test_collective[uint8-subgroup] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[uint8-without_first] (paddle, n=2)" time="0.003" />
    <testcase classname="test_sweeps.py" name="test_collective[int16-subgroup] (paddle, n=2)" time="0.389">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int16-without_first] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[int32-subgroup] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[int32-without_first] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[int64-subgroup] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[int64-without_first] (paddle, n=2)" time="0.003" />
    <testcase classname="test_sweeps.py" name="test_collective[bool-subgroup] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[bool-without_first] (paddle, n=2)" time="0.003" />
    <testcase classname="test_rank0_only.py" name="test_empty_cache_and_exit (paddle, n=2)" time="0.995">
      <system-out>On CPU this only stands in for freeing a device's cached memory.</system-out>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex64-subgroup] (paddle, n=2)" time="0.507">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex64-without_first] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_collective[complex128-subgroup] (paddle, n=2)" time="0.511">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex128-without_first] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[float16-async] (paddle, n=2)" time="0.008">
      <failure message="wrong: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_collective[float16-async]   paddle==3.3.1, 2 ranks: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  rank 1  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  the result of all_reduce: wrong on ranks 0, 1
  rank 0[0]: 6 of 6 values differ
      expected [ 9.63 10.2   9.48 11.49 15.55 14.56]
      actual   [inf inf inf inf inf inf]
  rank 1[0]: 6 of 6 values differ
      expected [ 9.63 10.2   9.48 11.49 15.55 14.56]
      actual   [inf inf inf inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[float16-async]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[float16-async]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-async] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[float64-async] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[int8-async] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[uint8-async] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[int16-async] (paddle, n=2)" time="0.147">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int32-async] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[int64-async] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[bool-async] (paddle, n=2)" time="0.003" />
    <testcase classname="test_sweeps.py" name="test_collective[complex64-async] (paddle, n=2)" time="0.511">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex128-async] (paddle, n=2)" time="0.491">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float16-nonfinite] (paddle, n=2)" time="0.013">
      <failure message="wrong: all_reduce of float16 gave inf, expected -inf, at [0], on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_collective[float16-nonfinite]   paddle==3.3.1, 2 ranks: all_reduce of float16 gave inf, expected -inf, at [0], on ranks 0 and 1
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  rank 1  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  the result of all_reduce: wrong on ranks 0, 1
  rank 0[0]: 5 of 6 values differ
      expected [ -inf  -inf   nan   nan 14.56]
      actual   [inf inf inf inf inf]
  rank 1[0]: 5 of 6 values differ
      expected [ -inf  -inf   nan   nan 14.56]
      actual   [inf inf inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[float16-nonfinite]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[float16-nonfinite]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float16-extreme] (paddle, n=2)" time="0.019">
      <failure message="wrong: all_reduce of float16 gave inf, expected -5176, at [0], on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_collective[float16-extreme]   paddle==3.3.1, 2 ranks: all_reduce of float16 gave inf, expected -5176, at [0], on ranks 0 and 1
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  rank 1  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  the result of all_reduce: wrong on ranks 0, 1
  rank 0[0]: 6 of 6 values differ
      expected [-5.176e+03  2.592e+03  9.704e+03  4.600e+03  3.840e+02  1.491e+04]
      actual   [inf inf inf inf inf inf]
  rank 1[0]: 6 of 6 values differ
      expected [-5.176e+03  2.592e+03  9.704e+03  4.600e+03  3.840e+02  1.491e+04]
      actual   [inf inf inf inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[float16-extreme]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[float16-extreme]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-nonfinite] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-extreme] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[float64-nonfinite] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[float64-extreme] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[int8-extreme] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[uint8-extreme] (paddle, n=2)" time="0.005" />
    <testcase classname="test_checkpoints.py" name="test_resuming_in_new_processes (paddle, n=2)" time="2.006" />
    <testcase classname="test_sweeps.py" name="test_collective[int16-extreme] (paddle, n=2)" time="0.288">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int32-extreme] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[int64-extreme] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[complex64-extreme] (paddle, n=2)" time="0.416">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex128-extreme] (paddle, n=2)" time="0.363">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float16-late] (paddle, n=2)" time="0.032">
      <failure message="wrong: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_collective[float16-late]   paddle==3.3.1, 2 ranks: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  rank 1  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  the result of all_reduce: wrong on ranks 0, 1
  rank 0[0]: 6 of 6 values differ
      expected [ 9.63 10.2   9.48 11.49 15.55 14.56]
      actual   [inf inf inf inf inf inf]
  rank 1[0]: 6 of 6 values differ
      expected [ 9.63 10.2   9.48 11.49 15.55 14.56]
      actual   [inf inf inf inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[float16-late]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[float16-late]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-late] (paddle, n=2)" time="0.026" />
    <testcase classname="test_sweeps.py" name="test_collective[float64-late] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_collective[int8-late] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_collective[uint8-late] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_collective[int16-late] (paddle, n=2)" time="0.272">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int32-late] (paddle, n=2)" time="0.026" />
    <testcase classname="test_sweeps.py" name="test_collective[int64-late] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_collective[bool-late] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_collective[complex64-late] (paddle, n=2)" time="0.534">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex128-late] (paddle, n=2)" time="0.485">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[odd-strided] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[odd-transposed] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[odd-offset] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[large-strided] (paddle, n=2)" time="0.121">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_checkpoints.py" name="test_resuming_with_another_world_size (paddle, n=2)" time="2.685" />
    <testcase classname="test_sweeps.py" name="test_collective[large-transposed] (paddle, n=2)" time="0.028">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[large-offset] (paddle, n=2)" time="0.099" />
    <testcase classname="test_sweeps.py" name="test_collective[scalar-subgroup] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[scalar-without_first] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[empty-subgroup] (paddle, n=2)" time="0.699">
      <skipped message="error: rank 0 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[empty-without_first] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[odd-subgroup] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[odd-without_first] (paddle, n=2)" time="0.003" />
    <testcase classname="test_sweeps.py" name="test_collective[scalar-async] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[empty-async] (paddle, n=2)" time="0.007">
      <skipped message="error: rank 1 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[odd-async] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[large-async] (paddle, n=2)" time="0.047" />
    <testcase classname="test_sweeps.py" name="test_collective[odd-nonfinite] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[odd-extreme] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[scalar-late] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_collective[empty-late] (paddle, n=2)" time="0.027">
      <skipped message="error: rank 0 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[odd-late] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_collective[strided-subgroup] (paddle, n=2)" time="0.072">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[strided-without_first] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[transposed-subgroup] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[transposed-without_first] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[offset-subgroup] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[offset-without_first] (paddle, n=2)" time="0.003" />
    <testcase classname="test_sweeps.py" name="test_collective[strided-async] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[transposed-async] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[offset-async] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[strided-nonfinite] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[strided-extreme] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[transposed-nonfinite] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[transposed-extreme] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[offset-nonfinite] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[offset-extreme] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[strided-late] (paddle, n=2)" time="0.024">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[transposed-late] (paddle, n=2)" time="0.024">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[offset-late] (paddle, n=2)" time="0.026" />
    <testcase classname="test_sweeps.py" name="test_collective[subgroup-async] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[without_first-async] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[subgroup-nonfinite] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[subgroup-extreme] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[without_first-nonfinite] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[without_first-extreme] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[subgroup-late] (paddle, n=2)" time="0.026" />
    <testcase classname="test_sweeps.py" name="test_collective[without_first-late] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_collective[async-nonfinite] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[async-extreme] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[async-late] (paddle, n=2)" time="0.026" />
    <testcase classname="test_sweeps.py" name="test_collective[nonfinite-late] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_collective[extreme-late] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-float16-large] (paddle, n=2)" time="0.758">
      <failure message="wrong: reduce of float16 gave inf, expected 9.633, at [0], on rank 0 (rejects the release)">WRONG  test_sweeps.py::test_collective[reduce-float16-large]   paddle==3.3.1, 2 ranks: reduce of float16 gave inf, expected 9.633, at [0], on rank 0
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf ... inf inf inf] [inf inf inf ... inf inf inf] [inf inf inf ... inf inf inf] ... [inf inf inf ... inf inf inf] [inf inf inf ... inf inf inf] [inf inf inf ... inf inf inf]]]}]
  rank 1  returned [{'input': [], 'neighbours': [], 'result': []}]
  the result of reduce: wrong on rank 0
  rank 0[0]: 1048576 of 1048576 values differ
      expected [ 9.63 10.2   9.48 ... 11.49 15.55 14.56]
      actual   [inf inf inf ... inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[reduce-float16-large]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[reduce-float16-large]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce-float64-large] (paddle, n=2)" time="0.067" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-int64-large] (paddle, n=2)" time="0.057" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-float16-large] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-float64-large] (paddle, n=2)" time="0.08" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-int64-large] (paddle, n=2)" time="0.067" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-float16-large] (paddle, n=2)" time="0.048" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-float64-large] (paddle, n=2)" time="0.083" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-int64-large] (paddle, n=2)" time="0.074" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-float16-large] (paddle, n=2)" time="0.033" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-float64-large] (paddle, n=2)" time="0.047" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-int64-large] (paddle, n=2)" time="0.064" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-float16-large] (paddle, n=2)" time="0.034" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-float64-large] (paddle, n=2)" time="0.053" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-int64-large] (paddle, n=2)" time="0.058" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-float16-large] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-float64-large] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-int64-large] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-float16-large] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-float64-large] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-int64-large] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-float16-large] (paddle, n=2)" time="0.036" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-float64-large] (paddle, n=2)" time="0.1" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-int64-large] (paddle, n=2)" time="0.065" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-float16-large] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-float64-large] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-int64-large] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-float16-large] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-float64-large] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-int64-large] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-float16-large] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_collective[send-float64-large] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_collective[send-int64-large] (paddle, n=2)" time="0.035" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[base] (paddle, n=2)" time="0.166" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[subtract] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[multiply] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[divide] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_row] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_number] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[scale] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[reciprocal] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[square] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[abs] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[clip] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_down] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_across] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_down] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_across] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[max] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[min] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[product_down] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[argmax] (paddle, n=2)" time="0.008">
      <failure message="unsupported: Paddle cannot change the layout as needed (rejects the release)">UNSUPPORTED  test_sweeps.py::test_arithmetic[argmax]   paddle==3.3.1, 2 ranks: Paddle cannot change the layout as needed
  Promise: A function of distributed tensors gives what NumPy gives.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[argmax]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[argmax_down] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cumsum_down] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[any_down] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[all_down] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[count] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[matmul] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[gram] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[transpose] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[flatten] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[fold] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[first_row] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[last_row] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[later_rows] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[every_other_row] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[column] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_rows] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[maximum] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[where] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[exp] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[relu] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_integer] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_half] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_bool] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[max_down] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[variance] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[std_down] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[logsumexp_down] (paddle, n=2)" time="0.008">
      <failure message="wrong: the value of logsumexp_down gave 4.214, expected 3.572, on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_arithmetic[logsumexp_down]   paddle==3.3.1, 2 ranks: the value of logsumexp_down gave 4.214, expected 3.572, on ranks 0 and 1
  Promise: A function of distributed tensors gives what NumPy gives.
  rank 0  returned [[4.214 4.5627 6.9514 7.0252]]
  rank 1  returned [[4.214 4.5627 6.9514 7.0252]]
  value of logsumexp_down: wrong on ranks 0, 1
  rank 0: 4 of 4 values differ
      expected [3.57183257 3.50205656 4.20497822 4.40760273]
      actual   [4.214018  4.5627403 6.9513683 7.0252357]
  rank 1: 4 of 4 values differ
      expected [3.57183257 3.50205656 4.20497822 4.40760273]
      actual   [4.214018  4.5627403 6.9513683 7.0252357]
  Known issue: `logsumexp` along a split axis is the sum of the shards' results.
  Workaround: Reshard to replicas first.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[logsumexp_down]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_arithmetic[logsumexp_down]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[sort_down] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[top_across] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm] (paddle, n=2)" time="0.008">
      <failure message="wrong: the value of norm gave 13.8, expected 9.798, on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_arithmetic[norm]   paddle==3.3.1, 2 ranks: the value of norm gave 13.8, expected 9.798, on ranks 0 and 1
  Promise: A function of distributed tensors gives what NumPy gives.
  rank 0  returned [13.7983]
  rank 1  returned [13.7983]
  value of norm: wrong on ranks 0, 1
  rank 0: 1 of 1 values differ
      expected [9.79785013]
      actual   [13.798336]
  rank 1: 1 of 1 values differ
      expected [9.79785013]
      actual   [13.798336]
  Known issue: A norm along a split axis is the sum of the shards' norms.
  Workaround: Write it with `sum`, `max` and `sqrt`.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[norm]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_arithmetic[norm]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_down] (paddle, n=2)" time="0.006">
      <failure message="wrong: the value of norm_down gave 5.973, expected 4.409, on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_arithmetic[norm_down]   paddle==3.3.1, 2 ranks: the value of norm_down gave 5.973, expected 4.409, on ranks 0 and 1
  Promise: A function of distributed tensors gives what NumPy gives.
  rank 0  returned [[5.9734 5.3943 7.3817 7.9184]]
  rank 1  returned [[5.9734 5.3943 7.3817 7.9184]]
  value of norm_down: wrong on ranks 0, 1
  rank 0: 4 of 4 values differ
      expected [4.40918337 4.04113939 5.22768847 5.73562854]
      actual   [5.973383  5.3942537 7.3816595 7.918374 ]
  rank 1: 4 of 4 values differ
      expected [4.40918337 4.04113939 5.22768847 5.73562854]
      actual   [5.973383  5.3942537 7.3816595 7.918374 ]
  Known issue: A norm along a split axis is the sum of the shards' norms.
  Workaround: Write it with `sum`, `max` and `sqrt`.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[norm_down]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_arithmetic[norm_down]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_1] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_max] (paddle, n=2)" time="0.006">
      <failure message="wrong: the value of norm_max gave 7.251, expected 3.888, on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_arithmetic[norm_max]   paddle==3.3.1, 2 ranks: the value of norm_max gave 7.251, expected 3.888, on ranks 0 and 1
  Promise: A function of distributed tensors gives what NumPy gives.
  rank 0  returned [7.2508]
  rank 1  returned [7.2508]
  value of norm_max: wrong on ranks 0, 1
  rank 0: 1 of 1 values differ
      expected [3.88822174]
      actual   [7.250824]
  rank 1: 1 of 1 values differ
      expected [3.88822174]
      actual   [7.250824]
  Known issue: A norm along a split axis is the sum of the shards' norms.
  Workaround: Write it with `sum`, `max` and `sqrt`.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[norm_max]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_arithmetic[norm_max]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[softmax_down] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[log_softmax] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[layer_norm] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[squared_error] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[absolute_error] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy_ignoring] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[convolve] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[dropout] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[embed] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_across] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[concatenate] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[stack] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[flip] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[roll] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[triangle] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[tile] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pad] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_rows] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_columns] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[replicated] (paddle, n=2)" time="0.003" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[other_columns] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[other_replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[other_partial] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_collectives.py" name="test_mismatched_collectives (paddle, n=2)" time="4.115" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[few] (paddle, n=2)" time="0.249">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[backward] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[compiled] (paddle, n=2)" time="0.003">
      <skipped message="unsupported: dist.to_static compiles only a layer with its loader and its loss" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[subtract-columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[subtract-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[subtract-partial] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[multiply-columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[multiply-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[multiply-partial] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[divide-columns] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[divide-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[divide-partial] (paddle, n=2)" time="0.037" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_row-columns] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_row-replicated] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_row-partial] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_number-columns] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_number-replicated] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_number-partial] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[scale-columns] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[scale-replicated] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[scale-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[reciprocal-columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[reciprocal-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[reciprocal-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[square-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[square-replicated] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[square-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[abs-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[abs-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[abs-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[clip-columns] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[clip-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[clip-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum-columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_down-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_down-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_down-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_across-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_across-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_across-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_down-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_down-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_down-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_across-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_across-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_across-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[max-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[max-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[max-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[min-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[min-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[min-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[product_down-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[product_down-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[product_down-partial] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[argmax-columns] (paddle, n=2)" time="0.005">
      <failure message="unsupported: Paddle cannot change the layout as needed (rejects the release)">UNSUPPORTED  test_sweeps.py::test_arithmetic[argmax-columns]   paddle==3.3.1, 2 ranks: Paddle cannot change the layout as needed
  Promise: A function of distributed tensors gives what NumPy gives.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[argmax-columns]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[argmax-replicated] (paddle, n=2)" time="0.004">
      <failure message="unsupported: Paddle cannot change the layout as needed (rejects the release)">UNSUPPORTED  test_sweeps.py::test_arithmetic[argmax-replicated]   paddle==3.3.1, 2 ranks: Paddle cannot change the layout as needed
  Promise: A function of distributed tensors gives what NumPy gives.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[argmax-replicated]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[argmax-partial] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[argmax_down-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[argmax_down-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[argmax_down-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cumsum_down-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cumsum_down-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cumsum_down-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[any_down-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[any_down-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[any_down-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[all_down-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[all_down-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[all_down-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[count-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[count-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[count-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[matmul-columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[matmul-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[matmul-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[gram-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[gram-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[gram-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[transpose-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[transpose-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[transpose-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[flatten-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[flatten-replicated] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[flatten-partial] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[fold-columns] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[fold-replicated] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[fold-partial] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[first_row-columns] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[first_row-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[first_row-partial] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[last_row-columns] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[last_row-replicated] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[last_row-partial] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[later_rows-columns] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[later_rows-replicated] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[later_rows-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[every_other_row-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[every_other_row-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[every_other_row-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[column-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[column-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[column-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_rows-columns] (paddle, n=2)" time="0.007">
      <failure message="wrong: the value of pick_rows gave -0.3639, expected -1.868, on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_arithmetic[pick_rows-columns]   paddle==3.3.1, 2 ranks: the value of pick_rows gave -0.3639, expected -1.868, on ranks 0 and 1
  Promise: A function of distributed tensors gives what NumPy gives.
  rank 0  returned [[[-0.3639 2.3784 -0.8685 -1.3899] [ 0.8814 0.6255 3.6309 1.6242] [ 1.3651 3.8882 2.125 0.1236] [-0.3639 2.3784 -0.8685 -1.3899]]]
  rank 1  returned [[[-0.3639 2.3784 -0.8685 -1.3899] [ 0.8814 0.6255 3.6309 1.6242] [ 1.3651 3.8882 2.125 0.1236] [-0.3639 2.3784 -0.8685 -1.3899]]]
  value of pick_rows: wrong on ranks 0, 1
  rank 0: 12 of 16 values differ
      expected [-1.86805725  3.36260223  1.88500977 ...  3.36260223  1.88500977  1.14014435]
      actual   [-0.36389923  2.378418   -0.868515   ...  2.378418   -0.868515   -1.3898697 ]
  rank 1: 12 of 16 values differ
      expected [-1.86805725  3.36260223  1.88500977 ...  3.36260223  1.88500977  1.14014435]
      actual   [-0.36389923  2.378418   -0.868515   ...  2.378418   -0.868515   -1.3898697 ]
  Known issue: Indexing the rows of a tensor that is split into columns silently gives wrong values.
  Workaround: Reshard to replicas first.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[pick_rows-columns]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_arithmetic[pick_rows-columns]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_rows-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_rows-partial] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[maximum-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[maximum-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[maximum-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[where-columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[where-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[where-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[exp-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[exp-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[exp-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[relu-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[relu-replicated] (paddle, n=2)" time="0.003" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[relu-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_integer-columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_integer-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_integer-partial] (paddle, n=2)" time="0.007">
      <skipped message="wrong: the value of to_integer gave 1, expected 0, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_half-columns] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_half-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_half-partial] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_bool-columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_bool-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_bool-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[max_down-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[max_down-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[max_down-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[variance-columns] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[variance-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[variance-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[std_down-columns] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[std_down-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[std_down-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[logsumexp_down-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[logsumexp_down-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[logsumexp_down-partial] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sort_down-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sort_down-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sort_down-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[top_across-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[top_across-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[top_across-partial] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm-columns] (paddle, n=2)" time="0.023">
      <failure message="wrong: the value of norm gave 13.74, expected 9.798, on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_arithmetic[norm-columns]   paddle==3.3.1, 2 ranks: the value of norm gave 13.74, expected 9.798, on ranks 0 and 1
  Promise: A function of distributed tensors gives what NumPy gives.
  rank 0  returned [13.7415]
  rank 1  returned [13.7415]
  value of norm: wrong on ranks 0, 1
  rank 0: 1 of 1 values differ
      expected [9.79785013]
      actual   [13.741497]
  rank 1: 1 of 1 values differ
      expected [9.79785013]
      actual   [13.741497]
  Known issue: A norm along a split axis is the sum of the shards' norms.
  Workaround: Write it with `sum`, `max` and `sqrt`.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[norm-columns]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_arithmetic[norm-columns]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm-replicated] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm-partial] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_down-columns] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_down-replicated] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_down-partial] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_1-columns] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_1-replicated] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_1-partial] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_max-columns] (paddle, n=2)" time="0.016">
      <failure message="wrong: the value of norm_max gave 7.251, expected 3.888, on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_arithmetic[norm_max-columns]   paddle==3.3.1, 2 ranks: the value of norm_max gave 7.251, expected 3.888, on ranks 0 and 1
  Promise: A function of distributed tensors gives what NumPy gives.
  rank 0  returned [7.2508]
  rank 1  returned [7.2508]
  value of norm_max: wrong on ranks 0, 1
  rank 0: 1 of 1 values differ
      expected [3.88822174]
      actual   [7.250824]
  rank 1: 1 of 1 values differ
      expected [3.88822174]
      actual   [7.250824]
  Known issue: A norm along a split axis is the sum of the shards' norms.
  Workaround: Write it with `sum`, `max` and `sqrt`.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[norm_max-columns]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_arithmetic[norm_max-columns]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_max-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_max-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[softmax_down-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[softmax_down-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[softmax_down-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[log_softmax-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[log_softmax-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[log_softmax-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[layer_norm-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[layer_norm-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[layer_norm-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[squared_error-columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[squared_error-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[squared_error-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[absolute_error-columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[absolute_error-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[absolute_error-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy-columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy_ignoring-columns] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy_ignoring-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy_ignoring-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[convolve-columns] (paddle, n=2)" time="0.009">
      <failure message="wrong: the value of convolve gave 0.8384, expected 1.185, on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_arithmetic[convolve-columns]   paddle==3.3.1, 2 ranks: the value of convolve gave 0.8384, expected 1.185, on ranks 0 and 1
  Promise: A function of distributed tensors gives what NumPy gives.
  rank 0  returned [[[[[ 0.8384 0.595 2.0107]] [[-0.1605 -0.1139 0.727 ]]] [[[ 2.9732 -1.5534 0.756 ]] [[-0.5691 0.2973 0.2733]]] [[[ 2.0212 0.1176 -0.2015]] [[-0.3868 -0.0225 -0.0729]]] [[[-0.8261 -1.322 -0.3463]] [[ 0.1581 0.253 -0.1252]]] [[[ 0.3473 -0.128 1.5862]] [[-0.0665 0.0245 0.5735]]] [[[-1.7768 3.1984 1.0439]] [[ 0.3401 -0.6121 0.3774]]]]]
  rank 1  returned [[[[[ 0.8384 0.595 2.0107]] [[-0.1605 -0.1139 0.727 ]]] [[[ 2.9732 -1.5534 0.756 ]] [[-0.5691 0.2973 0.2733]]] [[[ 2.0212 0.1176 -0.2015]] [[-0.3868 -0.0225 -0.0729]]] [[[-0.8261 -1.322 -0.3463]] [[ 0.1581 0.253 -0.1252]]] [[[ 0.3473 -0.128 1.5862]] [[-0.0665 0.0245 0.5735]]] [[[-1.7768 3.1984 1.0439]] [[ 0.3401 -0.6121 0.3774]]]]]
  value of convolve: wrong on ranks 0, 1
  rank 0: 36 of 36 values differ
      expected [ 1.18481717  2.60573403  4.35304448 ...  1.01337593 -0.23470284 -0.11486152]
      actual   [ 0.8384007   0.59500015  2.0107338  ...  0.34007046 -0.6121449   0.37744203]
  rank 1: 36 of 36 values differ
      expected [ 1.18481717  2.60573403  4.35304448 ...  1.01337593 -0.23470284 -0.11486152]
      actual   [ 0.8384007   0.59500015  2.0107338  ...  0.34007046 -0.6121449   0.37744203]
  Known issue: `conv2d` of images that are split along their width silently gives wrong values.
  Workaround: Split only the batch.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[convolve-columns]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_arithmetic[convolve-columns]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[convolve-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[convolve-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[dropout-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[dropout-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[dropout-partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[embed-columns] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[embed-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[embed-partial] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_across-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_across-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_across-partial] (paddle, n=2)" time="0.007">
      <skipped message="wrong: the value of pick_across gave 1.376, expected 0.6255, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[concatenate-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[concatenate-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[concatenate-partial] (paddle, n=2)" time="0.007">
      <skipped message="wrong: the value of concatenate gave 1.881, expected 0.8814, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[stack-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[stack-replicated] (paddle, n=2)" time="0.003" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[stack-partial] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[flip-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[flip-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[flip-partial] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[roll-columns] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[roll-replicated] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[roll-partial] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[triangle-columns] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[triangle-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[triangle-partial] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[tile-columns] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[tile-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[tile-partial] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pad-columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pad-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pad-partial] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_replicated-columns] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_replicated-replicated] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_replicated-partial] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_rows-columns] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_rows-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_rows-partial] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_columns-columns] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_columns-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_columns-partial] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[subtract-other_columns] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[subtract-other_replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[subtract-other_partial] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[multiply-other_columns] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[multiply-other_replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[multiply-other_partial] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[divide-other_columns] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[divide-other_replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[divide-other_partial] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_row-other_rows] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_row-other_partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[matmul-other_rows] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[matmul-other_columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[matmul-other_partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[gram-other_columns] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[gram-other_replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[gram-other_partial] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_rows-other_rows] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[maximum-other_columns] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[maximum-other_replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[maximum-other_partial] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[where-other_columns] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[where-other_replicated] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[where-other_partial] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[layer_norm-other_rows] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[layer_norm-other_partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[squared_error-other_columns] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[squared_error-other_replicated] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[squared_error-other_partial] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[absolute_error-other_columns] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[absolute_error-other_replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[absolute_error-other_partial] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy-other_replicated] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy_ignoring-other_replicated] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[convolve-other_rows] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[convolve-other_columns] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[convolve-other_partial] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[embed-other_rows] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_across-other_replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[concatenate-other_columns] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[concatenate-other_replicated] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[concatenate-other_partial] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[stack-other_columns] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[stack-other_replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[stack-other_partial] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[subtract-uneven] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[subtract-few] (paddle, n=2)" time="0.683">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[multiply-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[multiply-few] (paddle, n=2)" time="0.391">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[divide-uneven] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[divide-few] (paddle, n=2)" time="0.427">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_row-uneven] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_row-few] (paddle, n=2)" time="0.32">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_number-uneven] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_number-few] (paddle, n=2)" time="0.46">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[scale-uneven] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[scale-few] (paddle, n=2)" time="0.412">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_crashes.py" name="test_kill_during_a_save[base] (paddle, n=2)" time="4.624">
      <failure message="wrong: after a kill, a resumed run silently has neither the old state nor the new (rejects the release)">WRONG  test_crashes.py::test_kill_during_a_save[base]   paddle==3.3.1, 2 ranks: after a kill, a resumed run silently has neither the old state nor the new
  Promise: If a rank is killed during a save, loading that checkpoint gives the old state, the new one or an error, and never a mixture.
  rank 0  returned {'first.bias': [-0.7892 0.2255 -0.635 0.7411 -0.0766 -0.1395], 'first.weight': [[-0.2367 0.2729 -0.0102 -0.3281] [-0.1192 0.2341 -0.0982 0.6306] [ 0.6283 -0.2123 0.4038 -0.098 ] [ 0.1611 0.6928 -0.6574 -0.5942] [-0.9644 0.4876 0.3359 0.3421] [ 0.7606 0.4775 -0.0645 0.4423]], 'head.bias': [ 0.4413 -0.8196], 'head.weight': [[-0.1087 0.5352 0.1293 0.0342 -0.314 0.3107] [ 0.1227 0.088 0.5756 0.3706...
  rank 1  returned {'first.bias': [-0.7892 0.2255 -0.635 0.7411 -0.0766 -0.1395], 'first.weight': [[-0.2367 0.2729 -0.0102 -0.3281] [-0.1192 0.2341 -0.0982 0.6306] [ 0.6283 -0.2123 0.4038 -0.098 ] [ 0.1611 0.6928 -0.6574 -0.5942] [-0.9644 0.4876 0.3359 0.3421] [ 0.7606 0.4775 -0.0645 0.4423]], 'head.bias': [ 0.4413 -0.8196], 'head.weight': [[-0.1087 0.5352 0.1293 0.0342 -0.314 0.3107] [ 0.1227 0.088 0.5756 0.3706...
  Killed rank 0 before writing epoch2.pdopt: the last weights came out as -0.2367, expected -0.2993, at first.weight, on ranks 0 and 1
  rank 0 output:
      ======================= Modified FLAGS detected =======================
      FLAGS(name='FLAGS_enable_pir_in_executor', current_value=True, default_value=False)
      =======================================================================
      paddle/tensor/creation.py:1152: UserWarning: To copy construct from a tensor, it is recommended to use sourceTensor.clone().detach(), rather than paddle.to_tensor(sourceTensor).
        return tensor(
  rank 1 output:
      ======================= Modified FLAGS detected =======================
      FLAGS(name='FLAGS_enable_pir_in_executor', current_value=True, default_value=False)
      =======================================================================
      paddle/tensor/creation.py:1152: UserWarning: To copy construct from a tensor, it is recommended to use sourceTensor.clone().detach(), rather than paddle.to_tensor(sourceTensor).
        return tensor(
  Known issue: `Model.save` writes the weights and then the optimizer's state, each in place. After a kill between the two, `Model.load` silently gives the new weights with the old state or with none.
  Workaround: Save to a new folder, and rename that once it is whole.
  Run it again: ddp-conformance test --case 'test_crashes.py::test_kill_during_a_save[base]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_crashes.py::test_kill_during_a_save[base]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[reciprocal-uneven] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[reciprocal-few] (paddle, n=2)" time="0.354">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[square-uneven] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[square-few] (paddle, n=2)" time="0.445">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[abs-uneven] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[abs-few] (paddle, n=2)" time="0.394">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[clip-uneven] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[clip-few] (paddle, n=2)" time="0.444">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum-uneven] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum-few] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_down-uneven] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_down-few] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_across-uneven] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_across-few] (paddle, n=2)" time="0.646">
      <skipped message="crash: rank 1 died of SIGSEGV in whole() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean-uneven] (paddle, n=2)" time="0.016">
      <skipped message="wrong: the value of mean gave 0.5983, expected 0.6261, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean-few] (paddle, n=2)" time="0.027">
      <skipped message="wrong: the value of mean gave nan, expected 0.2473, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_down-uneven] (paddle, n=2)" time="0.03">
      <skipped message="wrong: the value of mean_down gave -0.1866, expected -0.1745, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_down-few] (paddle, n=2)" time="0.013">
      <skipped message="wrong: the value of mean_down gave nan, expected 0.3657, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_across-uneven] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_across-few] (paddle, n=2)" time="0.278">
      <skipped message="crash: rank 1 died of SIGSEGV in whole() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[max-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[max-few] (paddle, n=2)" time="0.612">
      <skipped message="error: rank 1 raised ValueError: (InvalidArgument) Cannot perform reduction along an axis (0) that has a size of 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[min-uneven] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[min-few] (paddle, n=2)" time="0.379">
      <skipped message="error: rank 1 raised ValueError: (InvalidArgument) Cannot perform reduction along an axis (0) that has a size of 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[product_down-uneven] (paddle, n=2)" time="0.028" />
    <testcase classname="test_crashes.py" name="test_kill_during_a_save[overwritten] (paddle, n=2)" time="4.03">
      <failure message="wrong: after a kill, a resumed run silently has neither the old state nor the new (rejects the release)">WRONG  test_crashes.py::test_kill_during_a_save[overwritten]   paddle==3.3.1, 2 ranks: after a kill, a resumed run silently has neither the old state nor the new
  Promise: If a rank is killed during a save, loading that checkpoint gives the old state, the new one or an error, and never a mixture.
  rank 0  returned {'first.bias': [-0.898 0.2345 -0.6705 0.7468 -0.187 -0.1388], 'first.weight': [[-0.4286 0.2294 -0.1167 -0.5719] [-0.1033 0.2377 -0.0894 0.6507] [ 0.5657 -0.2264 0.369 -0.1775] [ 0.1713 0.6951 -0.6517 -0.5813] [-1.1592 0.4434 0.2278 0.0946] [ 0.7618 0.4778 -0.0638 0.4438]], 'head.bias': [ 0.5984 -0.9129], 'head.weight': [[-0.0464 0.6748 0.3043 -0.1014 -0.1301 0.465 ] [ 0.1167 0.0042 0.477 0.4492...
  rank 1  returned {'first.bias': [-0.898 0.2345 -0.6705 0.7468 -0.187 -0.1388], 'first.weight': [[-0.4286 0.2294 -0.1167 -0.5719] [-0.1033 0.2377 -0.0894 0.6507] [ 0.5657 -0.2264 0.369 -0.1775] [ 0.1713 0.6951 -0.6517 -0.5813] [-1.1592 0.4434 0.2278 0.0946] [ 0.7618 0.4778 -0.0638 0.4438]], 'head.bias': [ 0.5984 -0.9129], 'head.weight': [[-0.0464 0.6748 0.3043 -0.1014 -0.1301 0.465 ] [ 0.1167 0.0042 0.477 0.4492...
  Killed rank 0 before writing model.pdopt: the last weights came out as -0.4286, expected -0.2993, at first.weight, on ranks 0 and 1
  rank 0 output:
      ======================= Modified FLAGS detected =======================
      FLAGS(name='FLAGS_enable_pir_in_executor', current_value=True, default_value=False)
      =======================================================================
      paddle/tensor/creation.py:1152: UserWarning: To copy construct from a tensor, it is recommended to use sourceTensor.clone().detach(), rather than paddle.to_tensor(sourceTensor).
        return tensor(
  rank 1 output:
      ======================= Modified FLAGS detected =======================
      FLAGS(name='FLAGS_enable_pir_in_executor', current_value=True, default_value=False)
      =======================================================================
      paddle/tensor/creation.py:1152: UserWarning: To copy construct from a tensor, it is recommended to use sourceTensor.clone().detach(), rather than paddle.to_tensor(sourceTensor).
        return tensor(
  Known issue: `Model.save` writes the weights and then the optimizer's state, each in place. After a kill between the two, `Model.load` silently gives the new weights with the old state or with none.
  Workaround: Save to a new folder, and rename that once it is whole.
  Run it again: ddp-conformance test --case 'test_crashes.py::test_kill_during_a_save[overwritten]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_crashes.py::test_kill_during_a_save[overwritten]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_data.py" name="test_dealing[base] (paddle, n=2)" time="0.016" />
    <testcase classname="test_data.py" name="test_dealing[indivisible] (paddle, n=2)" time="0.006" />
    <testcase classname="test_data.py" name="test_dealing[short_batch] (paddle, n=2)" time="0.008" />
    <testcase classname="test_data.py" name="test_dealing[one_over] (paddle, n=2)" time="0.007" />
    <testcase classname="test_data.py" name="test_dealing[tiny] (paddle, n=2)" time="0.006" />
    <testcase classname="test_data.py" name="test_dealing[shuffled] (paddle, n=2)" time="0.007" />
    <testcase classname="test_data.py" name="test_dealing[drop_last] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[product_down-few] (paddle, n=2)" time="0.486">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[argmax-uneven] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[argmax-few] (paddle, n=2)" time="0.393">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[argmax_down-uneven] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[argmax_down-few] (paddle, n=2)" time="0.368">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[cumsum_down-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cumsum_down-few] (paddle, n=2)" time="0.433">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[any_down-uneven] (paddle, n=2)" time="0.012" />
    <testcase classname="test_data.py" name="test_dealing[workers] (paddle, n=2)" time="1.567" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[any_down-few] (paddle, n=2)" time="0.397">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[all_down-uneven] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[all_down-few] (paddle, n=2)" time="0.382">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[count-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[count-few] (paddle, n=2)" time="0.368">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[matmul-uneven] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[matmul-few] (paddle, n=2)" time="0.407">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[gram-uneven] (paddle, n=2)" time="0.331">
      <failure message="error: rank 0 raised ValueError: (InvalidArgument) In operator matmul, the [1] dimension of Input(X) must be equal to the [0] dimension of Input(Y). But receiving the [1]dimension of Input(X) is [3], and the [0] dimension of Input(Y) is [5]. (rejects the release)">ERROR  test_sweeps.py::test_arithmetic[gram-uneven]   paddle==3.3.1, 2 ranks: rank 0 raised ValueError: (InvalidArgument) In operator matmul, the [1] dimension of Input(X) must be equal to the [0] dimension of Input(Y). But receiving the [1]dimension of Input(X) is [3], and the [0] dimension of Input(Y) is [5].
  Promise: A function of distributed tensors gives what NumPy gives.
  rank 0  raised ValueError: (InvalidArgument) In operator matmul, the [1] dimension of Input(X) must be equal to the [0] dimension of Input(Y). But receiving the [1]dimension of Input(X) is [3], and the [0] dimension of Input(Y) is [5].   conformance/cases/sweeps/arithmetic.py:195
  rank 1  raised ValueError: (InvalidArgument) In operator matmul, the [1] dimension of Input(X) must be equal to the [0] dimension of Input(Y). But receiving the [1]dimension of Input(X) is [2], and the [0] dimension of Input(Y) is [5].   conformance/cases/sweeps/arithmetic.py:195
  rank 0 stack (14 of 18 lines):
        File "conformance/cases/sweeps/arithmetic.py", line 195, in _apply
          return [rank.arithmetic.evaluate(names, operands, compiled)]
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "adapters/paddle/arithmetic.py", line 60, in evaluate
          return self._formula(names, compiled)(*operands)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "conformance/interface/arithmetic.py", line 67, in formula
          x = function(x, y)
              ^^^^^^^^^^^^^^
        File "conformance/interface/arithmetic.py", line 46, in &lt;lambda&gt;
          "gram": lambda x, y: x.T @ y,
                               ~~~~^~~
      ValueError: (InvalidArgument) In operator matmul, the [1] dimension of Input(X) must be equal to the [0] dimension of Input(Y). But receiving the [1]dimension of Input(X) is [3], and the [0] dimension
        [Hint: Expected K_lhs == K_rhs, but received K_lhs:3 != K_rhs:5.] (at /paddle/paddle/phi/infermeta/binary.cc:3087)
  rank 1 stack (14 of 18 lines):
        File "conformance/cases/sweeps/arithmetic.py", line 195, in _apply
          return [rank.arithmetic.evaluate(names, operands, compiled)]
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "adapters/paddle/arithmetic.py", line 60, in evaluate
          return self._formula(names, compiled)(*operands)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "conformance/interface/arithmetic.py", line 67, in formula
          x = function(x, y)
              ^^^^^^^^^^^^^^
        File "conformance/interface/arithmetic.py", line 46, in &lt;lambda&gt;
          "gram": lambda x, y: x.T @ y,
                               ~~~~^~~
      ValueError: (InvalidArgument) In operator matmul, the [1] dimension of Input(X) must be equal to the [0] dimension of Input(Y). But receiving the [1]dimension of Input(X) is [2], and the [0] dimension
        [Hint: Expected K_lhs == K_rhs, but received K_lhs:2 != K_rhs:5.] (at /paddle/paddle/phi/infermeta/binary.cc:3087)
  Known issue: A matrix product or a reshard of an unevenly split tensor takes all shards for equal, and raises about their shapes.
  Workaround: Pad the axis until it divides.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[gram-uneven]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_arithmetic[gram-uneven]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[gram-few] (paddle, n=2)" time="0.172">
      <skipped message="error: rank 1 raised ValueError: (InvalidArgument) In operator matmul, the [1] dimension of Input(X) must be equal to the [0] dimension of Input(Y). But receiving the [1]dimension of Input(X) is [0], and the [0] dimension of Input(Y) is [1]. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[transpose-uneven] (paddle, n=2)" time="0.025">
      <skipped message="wrong: the value of transpose gave (3, 3), expected shape (3, 5), on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_data.py" name="test_dealing[persistent] (paddle, n=2)" time="2.015" />
    <testcase classname="test_data.py" name="test_dealing[indivisible-shuffled] (paddle, n=2)" time="0.051" />
    <testcase classname="test_data.py" name="test_dealing[short_batch-shuffled] (paddle, n=2)" time="0.006" />
    <testcase classname="test_data.py" name="test_dealing[one_over-shuffled] (paddle, n=2)" time="0.004" />
    <testcase classname="test_data.py" name="test_dealing[tiny-shuffled] (paddle, n=2)" time="0.005" />
    <testcase classname="test_data.py" name="test_dealing[indivisible-drop_last] (paddle, n=2)" time="0.004" />
    <testcase classname="test_data.py" name="test_dealing[short_batch-drop_last] (paddle, n=2)" time="0.004" />
    <testcase classname="test_data.py" name="test_dealing[one_over-drop_last] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[transpose-few] (paddle, n=2)" time="0.526">
      <skipped message="crash: rank 1 died of SIGSEGV in whole() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[flatten-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[flatten-few] (paddle, n=2)" time="0.669">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[fold-uneven] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[fold-few] (paddle, n=2)" time="0.388">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[first_row-uneven] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[first_row-few] (paddle, n=2)" time="0.431">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[last_row-uneven] (paddle, n=2)" time="0.022" />
    <testcase classname="test_data.py" name="test_dealing[indivisible-persistent] (paddle, n=2)" time="1.929" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[last_row-few] (paddle, n=2)" time="0.362">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[later_rows-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[every_other_row-uneven] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[every_other_row-few] (paddle, n=2)" time="0.391">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[column-uneven] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[column-few] (paddle, n=2)" time="0.586">
      <skipped message="crash: rank 1 died of SIGSEGV in whole() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_rows-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_data.py" name="test_dealing[short_batch-persistent] (paddle, n=2)" time="1.98" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_rows-few] (paddle, n=2)" time="0.738">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[maximum-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[maximum-few] (paddle, n=2)" time="0.387">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[where-uneven] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[where-few] (paddle, n=2)" time="0.374">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[exp-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[exp-few] (paddle, n=2)" time="0.369">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[relu-uneven] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[relu-few] (paddle, n=2)" time="0.435">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_integer-uneven] (paddle, n=2)" time="0.021" />
    <testcase classname="test_data.py" name="test_dealing[one_over-persistent] (paddle, n=2)" time="2.003" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_integer-few] (paddle, n=2)" time="0.434">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_half-uneven] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_half-few] (paddle, n=2)" time="0.341">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_bool-uneven] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_bool-few] (paddle, n=2)" time="0.409">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[max_down-uneven] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[max_down-few] (paddle, n=2)" time="0.288">
      <skipped message="error: rank 1 raised ValueError: (InvalidArgument) Cannot perform reduction along an axis (0) that has a size of 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[variance-uneven] (paddle, n=2)" time="0.011">
      <skipped message="wrong: the value of variance gave 1.247, expected 1.246, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_data.py" name="test_dealing[tiny-persistent] (paddle, n=2)" time="1.994" />
    <testcase classname="test_data.py" name="test_dealing[shuffled-drop_last] (paddle, n=2)" time="0.045" />
    <testcase classname="test_data.py" name="test_dealing[shuffled-persistent] (paddle, n=2)" time="1.952" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[variance-few] (paddle, n=2)" time="4.56">
      <skipped message="hang: ranks 0, 1 blocked in evaluate(); no progress for 4 s (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[std_down-uneven] (paddle, n=2)" time="0.036">
      <skipped message="wrong: the value of std_down gave 0.9935, expected 0.9934, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[logsumexp_down-uneven] (paddle, n=2)" time="0.021">
      <skipped message="wrong: the value of logsumexp_down gave 2.185, expected 1.831, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[logsumexp_down-few] (paddle, n=2)" time="0.026">
      <skipped message="wrong: the value of logsumexp_down gave -inf, expected 0.3657, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[sort_down-uneven] (paddle, n=2)" time="0.015" />
    <testcase classname="test_data.py" name="test_dealing[drop_last-persistent] (paddle, n=2)" time="2.073" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sort_down-few] (paddle, n=2)" time="0.704">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[top_across-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[top_across-few] (paddle, n=2)" time="0.627">
      <skipped message="crash: rank 1 died of SIGSEGV in whole() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm-uneven] (paddle, n=2)" time="0.029">
      <skipped message="wrong: the value of norm gave 6.74, expected 4.83, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm-few] (paddle, n=2)" time="0.026" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_down-uneven] (paddle, n=2)" time="0.028">
      <skipped message="wrong: the value of norm_down gave 2.851, expected 2.025, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_down-few] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_1-uneven] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_1-few] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_max-uneven] (paddle, n=2)" time="0.013">
      <skipped message="wrong: the value of norm_max gave 4.243, expected 2.376, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_max-few] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[softmax_down-uneven] (paddle, n=2)" time="0.018" />
    <testcase classname="test_data.py" name="test_random_draws[base] (paddle, n=2)" time="1.597" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[softmax_down-few] (paddle, n=2)" time="0.711">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[log_softmax-uneven] (paddle, n=2)" time="0.011">
      <skipped message="wrong: the value of log_softmax gave (3, 3), expected shape (5, 3), on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[log_softmax-few] (paddle, n=2)" time="0.523">
      <skipped message="crash: rank 1 died of SIGSEGV in whole() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[layer_norm-uneven] (paddle, n=2)" time="0.007" />
    <testcase classname="test_data.py" name="test_random_draws[shuffled] (paddle, n=2)" time="1.534" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[layer_norm-few] (paddle, n=2)" time="0.531">
      <skipped message="crash: rank 1 died of SIGSEGV in whole() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[squared_error-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[squared_error-few] (paddle, n=2)" time="0.687">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[absolute_error-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[absolute_error-few] (paddle, n=2)" time="0.407">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy-uneven] (paddle, n=2)" time="0.011">
      <skipped message="wrong: the value of cross_entropy gave 1.598, expected 1.482, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy-few] (paddle, n=2)" time="0.419">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy_ignoring-uneven] (paddle, n=2)" time="0.035" />
    <testcase classname="test_data.py" name="test_random_draws[persistent] (paddle, n=2)" time="2.041" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy_ignoring-few] (paddle, n=2)" time="0.404">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[convolve-uneven] (paddle, n=2)" time="0.013" />
    <testcase classname="test_distributed_checkpoints.py" name="test_resuming_at_another_size[fewer] (paddle, n=2)" time="0.187">
      <skipped message="unsupported: it refuses a nested state" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[convolve-few] (paddle, n=2)" time="0.363">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[dropout-uneven] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[dropout-few] (paddle, n=2)" time="0.396">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[embed-uneven] (paddle, n=2)" time="0.006" />
    <testcase classname="test_distributed_checkpoints.py" name="test_resuming_at_another_size[more] (paddle, n=2)" time="0.888">
      <skipped message="unsupported: it refuses a nested state" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[embed-few] (paddle, n=2)" time="0.398">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_across-uneven] (paddle, n=2)" time="0.02">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_across-few] (paddle, n=2)" time="0.4">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[concatenate-uneven] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[concatenate-few] (paddle, n=2)" time="0.413">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[stack-uneven] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[stack-few] (paddle, n=2)" time="0.718">
      <skipped message="crash: rank 1 died of SIGSEGV in whole() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[flip-uneven] (paddle, n=2)" time="0.019" />
    <testcase classname="test_eval_outputs.py" name="test_inception_v3 (paddle, n=2)" time="2.086" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[flip-few] (paddle, n=2)" time="0.761">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[roll-uneven] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[roll-few] (paddle, n=2)" time="0.443">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[triangle-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_eval_outputs.py" name="test_inception_v3_without_wrapper (paddle, n=2)" time="1.024" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[triangle-few] (paddle, n=2)" time="0.419">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[tile-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[tile-few] (paddle, n=2)" time="0.565">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[pad-uneven] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pad-few] (paddle, n=2)" time="0.365">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_replicated-uneven] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_replicated-few] (paddle, n=2)" time="0.684">
      <skipped message="crash: rank 1 died of SIGSEGV in evaluate() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_rows-uneven] (paddle, n=2)" time="0.017" />
    <testcase classname="test_fit_and_spawn.py" name="test_fit_built_at_module_level (paddle, n=2)" time="2.327">
      <skipped message="wrong: weights, compared with rank 0, came out as 0.06451, expected 0.1552, at hidden.weight, on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_rows-few] (paddle, n=2)" time="0.39">
      <skipped message="crash: rank 1 died of SIGSEGV in evaluate() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_columns-uneven] (paddle, n=2)" time="0.498">
      <skipped message="error: rank 0 raised ValueError: (InvalidArgument) The 'shape' in ReshapeOp is invalid. The input tensor X'size must be equal to the capacity of 'shape'. But received X's shape = [3, 3], X's size = 9, 'shape' is [2, 2, 1], the capacity of 'shape' is 4. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_columns-few] (paddle, n=2)" time="0.66">
      <skipped message="crash: rank 1 died of SIGSEGV in evaluate() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[subtract-backward] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[multiply-backward] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[divide-backward] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_row-backward] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[add_number-backward] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[scale-backward] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[reciprocal-backward] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[square-backward] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[abs-backward] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[clip-backward] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum-backward] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_down-backward] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[sum_across-backward] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean-backward] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_down-backward] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[mean_across-backward] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[max-backward] (paddle, n=2)" time="0.043" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[min-backward] (paddle, n=2)" time="0.05" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[product_down-backward] (paddle, n=2)" time="0.022" />
    <testcase classname="test_fit_and_spawn.py" name="test_fit_built_in_worker (paddle, n=2)" time="1.527" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cumsum_down-backward] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[matmul-backward] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[gram-backward] (paddle, n=2)" time="0.057" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[transpose-backward] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[flatten-backward] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[fold-backward] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[first_row-backward] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[last_row-backward] (paddle, n=2)" time="0.033" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[later_rows-backward] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[every_other_row-backward] (paddle, n=2)" time="0.026" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[column-backward] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_rows-backward] (paddle, n=2)" time="0.032" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[maximum-backward] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[where-backward] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[exp-backward] (paddle, n=2)" time="0.035" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[relu-backward] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[max_down-backward] (paddle, n=2)" time="0.058" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[variance-backward] (paddle, n=2)" time="0.058" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[std_down-backward] (paddle, n=2)" time="0.065" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[logsumexp_down-backward] (paddle, n=2)" time="0.081">
      <failure message="wrong: the gradients of logsumexp_down gave 0.3009, expected 0.4847, on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_arithmetic[logsumexp_down-backward]   paddle==3.3.1, 2 ranks: the gradients of logsumexp_down gave 0.3009, expected 0.4847, on ranks 0 and 1
  Promise: A function of distributed tensors gives what NumPy gives.
  rank 0  returned [[[0.3009 0.178 0.5024 0.0634] [2.8389 0.0186 0.0521 0.61 ] [1.0434 0.1077 0.0092 0.1348] [0.0523 0.0237 0.0071 0.174 ] [0.1795 0.0832 0.2334 0.0041] [0.0192 2.7482 0.0877 0.0391]]]
  rank 1  returned [[[0.3009 0.178 0.5024 0.0634] [2.8389 0.0186 0.0521 0.61 ] [1.0434 0.1077 0.0092 0.1348] [0.0523 0.0237 0.0071 0.174 ] [0.1795 0.0832 0.2334 0.0041] [0.0192 2.7482 0.0877 0.0391]]]
  gradients of logsumexp_down: wrong on ranks 0, 1
  rank 0: 24 of 24 values differ
      expected [0.48473169 0.39454989 4.73682043 ... 6.09240697 0.82650265 0.33588708]
      actual   [0.30089095 0.17797352 0.50240207 ... 2.7481623  0.08766147 0.03906863]
  rank 1: 24 of 24 values differ
      expected [0.48473169 0.39454989 4.73682043 ... 6.09240697 0.82650265 0.33588708]
      actual   [0.30089095 0.17797352 0.50240207 ... 2.7481623  0.08766147 0.03906863]
  Known issue: `logsumexp` along a split axis is the sum of the shards' results.
  Workaround: Reshard to replicas first.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[logsumexp_down-backward]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_arithmetic[logsumexp_down-backward]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[sort_down-backward] (paddle, n=2)" time="0.211">
      <failure message="error: rank 0 raised ValueError: (InvalidArgument) ArgSortGrad x dims_mapping[0]=[0] should be equal to indices dims_mapping[0]=[]. (rejects the release)">ERROR  test_sweeps.py::test_arithmetic[sort_down-backward]   paddle==3.3.1, 2 ranks: rank 0 raised ValueError: (InvalidArgument) ArgSortGrad x dims_mapping[0]=[0] should be equal to indices dims_mapping[0]=[].
  Promise: A function of distributed tensors gives what NumPy gives.
  rank 0  raised ValueError: (InvalidArgument) ArgSortGrad x dims_mapping[0]=[0] should be equal to indices dims_mapping[0]=[].   conformance/cases/sweeps/arithmetic.py:197
  rank 1  raised ValueError: (InvalidArgument) ArgSortGrad x dims_mapping[0]=[0] should be equal to indices dims_mapping[0]=[].   conformance/cases/sweeps/arithmetic.py:197
  rank 0 stack (14 of 19 lines):
          return rank.arithmetic.differentiate(names, operands, wanted, compiled)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "adapters/paddle/arithmetic.py", line 73, in differentiate
          (result * result).sum().backward()
        File "paddle/base/wrapped_decorator.py", line 50, in wrapper
          return decorated(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "paddle/base/framework.py", line 727, in __impl__
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "paddle/base/dygraph/tensor_patch_methods.py", line 370, in backward
          core.eager.run_backward(
      ValueError: (InvalidArgument) ArgSortGrad x dims_mapping[0]=[0] should be equal to indices dims_mapping[0]=[].
        [Hint: Expected x_dims_mapping[i] == ind_dims_mapping[i] == 1, but received x_dims_mapping[i] == ind_dims_mapping[i]:0 != 1:1.] (at /paddle/paddle/phi/infermeta/spmd_rules/argsort.cc:132)
  rank 0 output:
      W0104 13:16:22.906774  4491 backward.cc:685] While running Node (ArgsortGradNode) raises an EnforceNotMet exception
  rank 1 stack (14 of 19 lines):
          return rank.arithmetic.differentiate(names, operands, wanted, compiled)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "adapters/paddle/arithmetic.py", line 73, in differentiate
          (result * result).sum().backward()
        File "paddle/base/wrapped_decorator.py", line 50, in wrapper
          return decorated(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "paddle/base/framework.py", line 727, in __impl__
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "paddle/base/dygraph/tensor_patch_methods.py", line 370, in backward
          core.eager.run_backward(
      ValueError: (InvalidArgument) ArgSortGrad x dims_mapping[0]=[0] should be equal to indices dims_mapping[0]=[].
        [Hint: Expected x_dims_mapping[i] == ind_dims_mapping[i] == 1, but received x_dims_mapping[i] == ind_dims_mapping[i]:0 != 1:1.] (at /paddle/paddle/phi/infermeta/spmd_rules/argsort.cc:132)
  rank 1 output:
      W0104 13:16:22.905864  4488 backward.cc:685] While running Node (ArgsortGradNode) raises an EnforceNotMet exception
  Known issue: The backward of `sort` on a split tensor fails a check on the layout of its own indices.
  Workaround: Reshard to replicas first.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[sort_down-backward]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_arithmetic[sort_down-backward]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[top_across-backward] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm-backward] (paddle, n=2)" time="0.061" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_down-backward] (paddle, n=2)" time="0.448" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_1-backward] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[norm_max-backward] (paddle, n=2)" time="0.033">
      <failure message="wrong: the gradients of norm_max gave 0, expected 7.776, on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_arithmetic[norm_max-backward]   paddle==3.3.1, 2 ranks: the gradients of norm_max gave 0, expected 7.776, on ranks 0 and 1
  Promise: A function of distributed tensors gives what NumPy gives.
  rank 0  returned [[[ 0. 0. 0. 0.] [ 0. -0. 0. 0.] [ 0. 0. -0. 0.] [-0. -0. -0. 0.] [ 0. -0. 0. -0.] [-0. 0. 0. 0.]]]
  rank 1  returned [[[ 0. 0. 0. 0.] [ 0. -0. 0. 0.] [ 0. 0. -0. 0.] [-0. -0. -0. 0.] [ 0. -0. 0. -0.] [-0. 0. 0. 0.]]]
  gradients of norm_max: wrong on ranks 0, 1
  rank 0: 1 of 24 values differ
      expected [7.77644348]
      actual   [0.]
  rank 1: 1 of 24 values differ
      expected [7.77644348]
      actual   [0.]
  Known issue: A norm along a split axis is the sum of the shards' norms.
  Workaround: Write it with `sum`, `max` and `sqrt`.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_arithmetic[norm_max-backward]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_arithmetic[norm_max-backward]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[softmax_down-backward] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[log_softmax-backward] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[layer_norm-backward] (paddle, n=2)" time="0.027" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[squared_error-backward] (paddle, n=2)" time="0.037" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[absolute_error-backward] (paddle, n=2)" time="0.03" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy-backward] (paddle, n=2)" time="0.043" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[cross_entropy_ignoring-backward] (paddle, n=2)" time="0.035" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[convolve-backward] (paddle, n=2)" time="0.032" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[dropout-backward] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[embed-backward] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pick_across-backward] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[concatenate-backward] (paddle, n=2)" time="0.028">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[stack-backward] (paddle, n=2)" time="0.034" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[flip-backward] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[roll-backward] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[triangle-backward] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[tile-backward] (paddle, n=2)" time="0.031" />
    <testcase classname="test_fit_and_spawn.py" name="test_fit_under_launcher (paddle, n=2)" time="2.769" />
    <testcase classname="test_fit_and_spawn.py" name="test_ddp_under_spawn (paddle, n=2)" time="0.016" />
    <testcase classname="test_fit_and_spawn.py" name="test_ddp_under_multiprocessing (paddle, n=2)" time="2.121" />
    <testcase classname="test_fit_and_spawn.py" name="test_ddp_under_launcher (paddle, n=2)" time="0.019" />
    <testcase classname="test_import.py" name="test_framework_before_zlib (paddle, n=2)" time="0.785" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[pad-backward] (paddle, n=2)" time="4.252">
      <skipped message="hang: ranks 0, 1 blocked in differentiate(); no progress for 4 s (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_replicated-backward] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_rows-backward] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[to_columns-backward] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[columns-other_rows] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[columns-other_replicated] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[columns-other_partial] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[replicated-other_rows] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[replicated-other_columns] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[replicated-other_partial] (paddle, n=2)" time="0.006" />
    <testcase classname="test_large_sizes.py" name="test_large_model_is_broadcast (paddle, n=2)" time="0.641" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[partial-other_rows] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[partial-other_columns] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[partial-other_replicated] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[columns-uneven] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[columns-few] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[replicated-uneven] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[replicated-few] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[partial-uneven] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[partial-few] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[columns-backward] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[replicated-backward] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[partial-backward] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[other_columns-uneven] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[other_columns-few] (paddle, n=2)" time="0.348">
      <skipped message="crash: rank 1 died of SIGABRT in evaluate() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[other_replicated-uneven] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[other_replicated-few] (paddle, n=2)" time="0.16">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[other_partial-uneven] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_large_sizes.py" name="test_large_model_trains (paddle, n=2)" time="3.207" />
    <testcase classname="test_large_sizes.py" name="test_large_checkpoint (paddle, n=2)" time="0.477" />
    <testcase classname="test_large_sizes.py" name="test_large_distributed_checkpoint (paddle, n=2)" time="0.471">
      <skipped message="unsupported: it refuses a nested state" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[other_partial-few] (paddle, n=2)" time="4.341">
      <skipped message="hang: ranks 0, 1 blocked in evaluate(); no progress for 4 s (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[other_columns-backward] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[other_replicated-backward] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[other_partial-backward] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle cannot change the layout as needed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_arithmetic[uneven-backward] (paddle, n=2)" time="0.01" />
    <testcase classname="test_large_sizes.py" name="test_large_loop (paddle, n=2)" time="1.479" />
    <testcase classname="test_sweeps.py" name="test_arithmetic[few-backward] (paddle, n=2)" time="0.764">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Tensor holds no memory. Call Tensor::mutable_data firstly. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[base] (paddle, n=2)" time="0.113" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm] (paddle, n=2)" time="0.069" />
    <testcase classname="test_sweeps.py" name="test_training[layer_norm] (paddle, n=2)" time="0.063" />
    <testcase classname="test_sweeps.py" name="test_training[embedding] (paddle, n=2)" time="0.068" />
    <testcase classname="test_sweeps.py" name="test_training[sparse] (paddle, n=2)" time="0.114" />
    <testcase classname="test_sweeps.py" name="test_training[tied] (paddle, n=2)" time="0.067" />
    <testcase classname="test_sweeps.py" name="test_training[twice] (paddle, n=2)" time="0.05" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed] (paddle, n=2)" time="0.072" />
    <testcase classname="test_sweeps.py" name="test_training[reentrant] (paddle, n=2)" time="0.146">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_training[empty] (paddle, n=2)" time="0.025">
      <skipped message="error: rank 1 raised ValueError: (InvalidArgument) Size of tensor should be greater than 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside] (paddle, n=2)" time="0.019">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_26.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[float64] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[float16] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[in_keyword] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[in_list] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[in_dict] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[in_namedtuple] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[in_dataclass] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[out_list] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[out_dict] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_training[out_namedtuple] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass] (paddle, n=2)" time="0.017">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_32.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_nested] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_none] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_number] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused] (paddle, n=2)" time="0.032" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_training[gradient_views] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[no_first_broadcast] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like broadcast_parameters" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[subgroup] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[average_hook] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[accumulated] (paddle, n=2)" time="0.044" />
    <testcase classname="test_sweeps.py" name="test_training[no_sync] (paddle, n=2)" time="0.046" />
    <testcase classname="test_sweeps.py" name="test_training[two_forwards] (paddle, n=2)" time="0.077" />
    <testcase classname="test_sweeps.py" name="test_training[evaluated] (paddle, n=2)" time="0.083" />
    <testcase classname="test_sweeps.py" name="test_training[clipped] (paddle, n=2)" time="0.113" />
    <testcase classname="test_sweeps.py" name="test_training[scaled] (paddle, n=2)" time="0.017">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[autocast] (paddle, n=2)" time="0.023">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[uneven_rows] (paddle, n=2)" time="0.035" />
    <testcase classname="test_sweeps.py" name="test_training[joined] (paddle, n=2)" time="0.032">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[joined_by_active] (paddle, n=2)" time="0.029">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_max] (paddle, n=2)" time="0.035" />
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_sum] (paddle, n=2)" time="0.044" />
    <testcase classname="test_sweeps.py" name="test_training[clear_zero] (paddle, n=2)" time="0.075" />
    <testcase classname="test_sweeps.py" name="test_training[clear_none] (paddle, n=2)" time="0.058" />
    <testcase classname="test_sweeps.py" name="test_training[clear_model] (paddle, n=2)" time="0.079" />
    <testcase classname="test_sweeps.py" name="test_training[momentum] (paddle, n=2)" time="0.065" />
    <testcase classname="test_sweeps.py" name="test_training[decay] (paddle, n=2)" time="0.072" />
    <testcase classname="test_sweeps.py" name="test_training[scheduled] (paddle, n=2)" time="0.077" />
    <testcase classname="test_sweeps.py" name="test_training[cast] (paddle, n=2)" time="0.072" />
    <testcase classname="test_sweeps.py" name="test_training[frozen_later] (paddle, n=2)" time="0.068" />
    <testcase classname="test_sweeps.py" name="test_training[unfrozen_later] (paddle, n=2)" time="0.037">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[copied] (paddle, n=2)" time="0.037">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reloaded] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[copied_on_first] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reloaded_on_first] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[state_read] (paddle, n=2)" time="0.016" />
    <testcase classname="test_launchers.py" name="test_failing_rank_under_launcher[raise] (paddle, n=2)" time="3.381" />
    <testcase classname="test_sweeps.py" name="test_training[rewrapped] (paddle, n=2)" time="0.713">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_launchers.py" name="test_failing_rank_under_launcher[kill] (paddle, n=2)" time="0.658" />
    <testcase classname="test_sweeps.py" name="test_training[unwrapped] (paddle, n=2)" time="0.559">
      <skipped message="crash: rank 0 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[compiled] (paddle, n=2)" time="0.245">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[compiled_by_default] (paddle, n=2)" time="0.021">
      <skipped message="unsupported: on a CPU, to_static has only one backend" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-tied] (paddle, n=2)" time="0.111" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-tied] (paddle, n=2)" time="0.086" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-tied] (paddle, n=2)" time="0.049">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) The sparse parameter[2][embedding_2.w_0] must have a selected rows gradient. Before forward pass, the parameter type is inferred to be SelectedRows, but after backward pass, its actual type becomes DenseTensor. It is currently not supported by Data... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-recomputed] (paddle, n=2)" time="0.111" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-reentrant] (paddle, n=2)" time="0.057">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-recomputed] (paddle, n=2)" time="0.079" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-recomputed] (paddle, n=2)" time="0.102" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-frozen] (paddle, n=2)" time="0.041" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-frozen] (paddle, n=2)" time="0.078" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-frozen] (paddle, n=2)" time="0.032" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-aside] (paddle, n=2)" time="0.06">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_46.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-aside] (paddle, n=2)" time="0.053">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[6][linear_52.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-aside] (paddle, n=2)" time="0.052">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[6][linear_58.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-unused] (paddle, n=2)" time="0.033" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-unused_on_one] (paddle, n=2)" time="0.761" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-unused_at_first] (paddle, n=2)" time="0.168" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-unused] (paddle, n=2)" time="0.027" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-unused_on_one] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-unused_at_first] (paddle, n=2)" time="0.03" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-unused] (paddle, n=2)" time="0.03">
      <skipped message="unsupported: DataParallel refuses an unused sparse layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-unused_on_one] (paddle, n=2)" time="0.143">
      <skipped message="unsupported: DataParallel refuses an unused sparse layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-unused_at_first] (paddle, n=2)" time="0.143">
      <skipped message="unsupported: DataParallel refuses an unused sparse layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-float64] (paddle, n=2)" time="0.051" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-float16] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-float64] (paddle, n=2)" time="0.047" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-float16] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_launchers.py" name="test_failing_rank_under_spawn (paddle, n=2)" time="2.895" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-float64] (paddle, n=2)" time="0.044" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-float16] (paddle, n=2)" time="0.017">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-out_tuple] (paddle, n=2)" time="0.055" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-out_dataclass] (paddle, n=2)" time="0.065">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_62.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-out_with_none] (paddle, n=2)" time="0.042" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-out_with_spare] (paddle, n=2)" time="0.068" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-out_tuple] (paddle, n=2)" time="0.066" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-out_dataclass] (paddle, n=2)" time="0.037">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[4][linear_66.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-out_with_none] (paddle, n=2)" time="0.081" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-out_with_spare] (paddle, n=2)" time="0.071" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-out_tuple] (paddle, n=2)" time="0.106" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-out_dataclass] (paddle, n=2)" time="0.042">
      <skipped message="unsupported: DataParallel refuses an unused sparse layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-out_with_none] (paddle, n=2)" time="0.099" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-out_with_spare] (paddle, n=2)" time="0.109" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-find_unused] (paddle, n=2)" time="0.091" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-find_unused] (paddle, n=2)" time="0.092" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-find_unused] (paddle, n=2)" time="0.088" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-small_buckets] (paddle, n=2)" time="0.032" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-small_buckets] (paddle, n=2)" time="0.034" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-small_buckets] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-gradient_views] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-gradient_views] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-gradient_views] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-static_graph] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-static_graph] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-static_graph] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-own_buffers] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-own_buffers] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-own_buffers] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-subgroup] (paddle, n=2)" time="0.322" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-subgroup] (paddle, n=2)" time="0.068" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-subgroup] (paddle, n=2)" time="0.07" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-float16_hook] (paddle, n=2)" time="0.032">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-float16_hook] (paddle, n=2)" time="0.026">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-float16_hook] (paddle, n=2)" time="0.033">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-accumulated] (paddle, n=2)" time="0.083" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-no_sync] (paddle, n=2)" time="0.055" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-two_forwards] (paddle, n=2)" time="0.041" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-evaluated] (paddle, n=2)" time="0.095" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-clipped] (paddle, n=2)" time="0.063" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-scaled] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-autocast] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-uneven_rows] (paddle, n=2)" time="0.042" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-joined] (paddle, n=2)" time="0.047">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-clipped_by_max] (paddle, n=2)" time="0.074" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-accumulated] (paddle, n=2)" time="0.058" />
    <testcase classname="test_launchers.py" name="test_interrupted_rank_under_spawn (paddle, n=2)" time="2.622">
      <skipped message="wrong: the launcher exited with 0 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-no_sync] (paddle, n=2)" time="0.068" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-two_forwards] (paddle, n=2)" time="0.07" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-evaluated] (paddle, n=2)" time="0.066" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-clipped] (paddle, n=2)" time="0.055" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-scaled] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-autocast] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-uneven_rows] (paddle, n=2)" time="0.04" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-joined] (paddle, n=2)" time="0.034">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-clipped_by_max] (paddle, n=2)" time="0.056" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-accumulated] (paddle, n=2)" time="0.066" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-no_sync] (paddle, n=2)" time="0.421">
      <skipped message="crash: rank 0 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-two_forwards] (paddle, n=2)" time="0.153" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-evaluated] (paddle, n=2)" time="0.13" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-scaled] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-autocast] (paddle, n=2)" time="0.02">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-uneven_rows] (paddle, n=2)" time="0.088" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-joined] (paddle, n=2)" time="0.046">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_launchers.py" name="test_exit_code_of_the_launcher (paddle, n=2)" time="1.382" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-clear_zero] (paddle, n=2)" time="0.111" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-clear_none] (paddle, n=2)" time="0.102" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-clear_zero] (paddle, n=2)" time="0.038" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-clear_none] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-clear_zero] (paddle, n=2)" time="0.027" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-clear_none] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-momentum] (paddle, n=2)" time="0.033" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-momentum] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-momentum] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-cast] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-frozen_later] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-unfrozen_later] (paddle, n=2)" time="0.027">
      <skipped message="wrong: training, compared with the plain model, gave -0.10014819353818893, expected -0.10012521594762802, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-copied] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-reloaded] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-reloaded_on_first] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-rewrapped] (paddle, n=2)" time="0.207">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_6.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_launchers.py" name="test_interrupted_launcher[SIGTERM] (paddle, n=2)" time="1.248" />
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-unwrapped] (paddle, n=2)" time="0.654">
      <skipped message="crash: rank 1 died of SIGABRT in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-cast] (paddle, n=2)" time="0.07" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-frozen_later] (paddle, n=2)" time="0.115" />
    <testcase classname="test_sweeps.py" name="test_training[embedding-unfrozen_later] (paddle, n=2)" time="0.107">
      <skipped message="wrong: training, compared with the plain model, gave -0.1564, expected -0.1494, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-copied] (paddle, n=2)" time="0.06">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-reloaded] (paddle, n=2)" time="0.023">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-reloaded_on_first] (paddle, n=2)" time="0.028">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-rewrapped] (paddle, n=2)" time="0.211">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[4][linear_6.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[embedding-unwrapped] (paddle, n=2)" time="0.593">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-cast] (paddle, n=2)" time="0.026">
      <skipped message="skipped: the plain model also raises OSError: Unimplemented error. Invalid dimension to be accessed. Now only supports access to dimension 0 to 9, but receiv (at manipulation.py:253, `return _C_ops.cast(x, dtype)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-frozen_later] (paddle, n=2)" time="0.089" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-unfrozen_later] (paddle, n=2)" time="0.148">
      <skipped message="wrong: training, compared with the plain model, gave -0.1564, expected -0.1494, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-copied] (paddle, n=2)" time="0.1">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_launchers.py" name="test_interrupted_launcher[SIGINT] (paddle, n=2)" time="1.762" />
    <testcase classname="test_sweeps.py" name="test_training[sparse-reloaded] (paddle, n=2)" time="0.022">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-reloaded_on_first] (paddle, n=2)" time="0.038">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-rewrapped] (paddle, n=2)" time="0.398">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[4][linear_6.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[sparse-unwrapped] (paddle, n=2)" time="0.686">
      <skipped message="crash: rank 0 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-recomputed] (paddle, n=2)" time="0.171" />
    <testcase classname="test_sweeps.py" name="test_training[tied-frozen] (paddle, n=2)" time="0.081" />
    <testcase classname="test_sweeps.py" name="test_training[tied-aside] (paddle, n=2)" time="0.092">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[8][linear_76.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-unused] (paddle, n=2)" time="0.17" />
    <testcase classname="test_sweeps.py" name="test_training[tied-unused_on_one] (paddle, n=2)" time="0.062" />
    <testcase classname="test_sweeps.py" name="test_training[tied-unused_at_first] (paddle, n=2)" time="0.08" />
    <testcase classname="test_sweeps.py" name="test_training[tied-float64] (paddle, n=2)" time="0.056" />
    <testcase classname="test_sweeps.py" name="test_training[tied-float16] (paddle, n=2)" time="0.023">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-out_tuple] (paddle, n=2)" time="0.098" />
    <testcase classname="test_sweeps.py" name="test_training[tied-out_dataclass] (paddle, n=2)" time="0.054">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[6][linear_84.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-out_with_none] (paddle, n=2)" time="0.056" />
    <testcase classname="test_sweeps.py" name="test_training[tied-out_with_spare] (paddle, n=2)" time="0.027" />
    <testcase classname="test_sweeps.py" name="test_training[tied-find_unused] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_training[tied-small_buckets] (paddle, n=2)" time="0.026" />
    <testcase classname="test_sweeps.py" name="test_training[tied-gradient_views] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-static_graph] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-own_buffers] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-subgroup] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[tied-float16_hook] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-accumulated] (paddle, n=2)" time="0.026" />
    <testcase classname="test_sweeps.py" name="test_training[tied-no_sync] (paddle, n=2)" time="0.029" />
    <testcase classname="test_sweeps.py" name="test_training[tied-two_forwards] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_training[tied-evaluated] (paddle, n=2)" time="0.029" />
    <testcase classname="test_sweeps.py" name="test_training[tied-clipped] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_training[tied-scaled] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-autocast] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-uneven_rows] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_training[tied-joined] (paddle, n=2)" time="0.017">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-clipped_by_max] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_training[tied-clear_zero] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_training[tied-clear_none] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_training[tied-momentum] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_training[tied-cast] (paddle, n=2)" time="0.036" />
    <testcase classname="test_sweeps.py" name="test_training[tied-frozen_later] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_training[tied-unfrozen_later] (paddle, n=2)" time="0.03">
      <skipped message="wrong: training, compared with the plain model, gave -0.09039, expected -0.08853, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-copied] (paddle, n=2)" time="0.026">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-reloaded] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-reloaded_on_first] (paddle, n=2)" time="0.028">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-rewrapped] (paddle, n=2)" time="0.337">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[6][linear_10.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-unwrapped] (paddle, n=2)" time="0.471">
      <skipped message="crash: rank 0 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-frozen] (paddle, n=2)" time="0.03" />
    <testcase classname="test_sweeps.py" name="test_training[reentrant-frozen] (paddle, n=2)" time="0.033" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-aside] (paddle, n=2)" time="0.028">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_92.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-aside] (paddle, n=2)" time="0.024">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_100.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-unused] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-unused_on_one] (paddle, n=2)" time="0.036" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-unused_at_first] (paddle, n=2)" time="0.03" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-float64] (paddle, n=2)" time="0.026" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-float16] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-float64] (paddle, n=2)" time="0.026">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-float16] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-out_tuple] (paddle, n=2)" time="0.029" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-out_dataclass] (paddle, n=2)" time="0.027">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_112.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-out_with_none] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-out_with_spare] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_training[reentrant-out_tuple] (paddle, n=2)" time="0.023">
      <skipped message="error: rank 1 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-out_dataclass] (paddle, n=2)" time="0.015">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_121.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-out_with_none] (paddle, n=2)" time="0.023">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-out_with_spare] (paddle, n=2)" time="0.02">
      <skipped message="error: rank 1 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-find_unused] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-small_buckets] (paddle, n=2)" time="0.035" />
    <testcase classname="test_sweeps.py" name="test_training[reentrant-small_buckets] (paddle, n=2)" time="0.02">
      <skipped message="error: rank 1 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-gradient_views] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-gradient_views] (paddle, n=2)" time="0.038">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-static_graph] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_launchers.py" name="test_arguments_reach_the_ranks (paddle, n=2)" time="4.222" />
    <testcase classname="test_sweeps.py" name="test_training[reentrant-static_graph] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-own_buffers] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-own_buffers] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-subgroup] (paddle, n=2)" time="0.039" />
    <testcase classname="test_sweeps.py" name="test_training[reentrant-subgroup] (paddle, n=2)" time="0.327">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-float16_hook] (paddle, n=2)" time="0.044">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-float16_hook] (paddle, n=2)" time="0.046">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-accumulated] (paddle, n=2)" time="0.098" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-no_sync] (paddle, n=2)" time="0.053" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-two_forwards] (paddle, n=2)" time="0.048" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-evaluated] (paddle, n=2)" time="0.049" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-clipped] (paddle, n=2)" time="0.048" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-scaled] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-autocast] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-uneven_rows] (paddle, n=2)" time="0.039" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-joined] (paddle, n=2)" time="0.042">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-clipped_by_max] (paddle, n=2)" time="0.102" />
    <testcase classname="test_sweeps.py" name="test_training[reentrant-accumulated] (paddle, n=2)" time="0.087">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-no_sync] (paddle, n=2)" time="0.06">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-evaluated] (paddle, n=2)" time="0.058">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-clipped] (paddle, n=2)" time="0.061">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-scaled] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-uneven_rows] (paddle, n=2)" time="0.04">
      <skipped message="error: rank 1 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-joined] (paddle, n=2)" time="0.026">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-clipped_by_max] (paddle, n=2)" time="0.024">
      <skipped message="error: rank 1 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-clear_zero] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-clear_none] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_training[reentrant-clear_zero] (paddle, n=2)" time="0.023">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-clear_none] (paddle, n=2)" time="0.022">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-momentum] (paddle, n=2)" time="0.034" />
    <testcase classname="test_sweeps.py" name="test_training[reentrant-momentum] (paddle, n=2)" time="0.021">
      <skipped message="error: rank 1 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-cast] (paddle, n=2)" time="0.026" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-frozen_later] (paddle, n=2)" time="0.03" />
    <testcase classname="test_sweeps.py" name="test_training[recomputed-unfrozen_later] (paddle, n=2)" time="0.041">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-copied] (paddle, n=2)" time="0.029">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-reloaded] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-reloaded_on_first] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-rewrapped] (paddle, n=2)" time="0.275">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-unwrapped] (paddle, n=2)" time="0.5">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-cast] (paddle, n=2)" time="0.04">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-copied] (paddle, n=2)" time="0.041">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-reloaded] (paddle, n=2)" time="0.017">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_launchers.py" name="test_arguments_reach_the_workers (paddle, n=2)" time="2.606" />
    <testcase classname="test_sweeps.py" name="test_training[reentrant-reloaded_on_first] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-rewrapped] (paddle, n=2)" time="0.179">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[reentrant-unwrapped] (paddle, n=2)" time="0.469">
      <skipped message="error: rank 0 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-aside] (paddle, n=2)" time="0.04">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_213.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-unused] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-unused_on_one] (paddle, n=2)" time="0.03" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-unused_at_first] (paddle, n=2)" time="0.033" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-float64] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-float16] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-out_tuple] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-out_dataclass] (paddle, n=2)" time="0.035">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[3][linear_219.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-out_with_none] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-out_with_spare] (paddle, n=2)" time="0.026" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-find_unused] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-small_buckets] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-gradient_views] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-static_graph] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-own_buffers] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-subgroup] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-float16_hook] (paddle, n=2)" time="0.017">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-accumulated] (paddle, n=2)" time="0.036" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-no_sync] (paddle, n=2)" time="0.032" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-two_forwards] (paddle, n=2)" time="0.037" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-evaluated] (paddle, n=2)" time="0.041" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-clipped] (paddle, n=2)" time="0.056" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-scaled] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-autocast] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-uneven_rows] (paddle, n=2)" time="0.073" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-joined] (paddle, n=2)" time="0.071">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-clipped_by_max] (paddle, n=2)" time="0.097" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-clear_zero] (paddle, n=2)" time="0.075" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-clear_none] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-momentum] (paddle, n=2)" time="0.03" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-cast] (paddle, n=2)" time="0.034" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-frozen_later] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_training[frozen-unfrozen_later] (paddle, n=2)" time="0.038">
      <skipped message="wrong: training, compared with the plain model, gave -0.09936, expected -0.09217, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-copied] (paddle, n=2)" time="0.036">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-reloaded] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-reloaded_on_first] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-rewrapped] (paddle, n=2)" time="0.306">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[3][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[frozen-unwrapped] (paddle, n=2)" time="0.386">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-float64] (paddle, n=2)" time="0.023">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_227.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-float16] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-out_tuple] (paddle, n=2)" time="0.014">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_231.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-out_dataclass] (paddle, n=2)" time="0.013">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_234.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-out_with_none] (paddle, n=2)" time="0.014">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_239.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-out_with_spare] (paddle, n=2)" time="0.019">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_243.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-small_buckets] (paddle, n=2)" time="0.016">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_247.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-gradient_views] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-static_graph] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-own_buffers] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-subgroup] (paddle, n=2)" time="0.016">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_251.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-float16_hook] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-accumulated] (paddle, n=2)" time="0.019">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_259.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-no_sync] (paddle, n=2)" time="0.021">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_267.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-two_forwards] (paddle, n=2)" time="0.029">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_275.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-evaluated] (paddle, n=2)" time="0.021">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_283.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-clipped] (paddle, n=2)" time="0.021">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_291.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-scaled] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-autocast] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-uneven_rows] (paddle, n=2)" time="0.019">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_299.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-joined] (paddle, n=2)" time="0.064">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-clipped_by_max] (paddle, n=2)" time="0.088">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_307.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-clear_zero] (paddle, n=2)" time="0.065">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_315.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-clear_none] (paddle, n=2)" time="0.083">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_323.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-momentum] (paddle, n=2)" time="0.073">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_331.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-cast] (paddle, n=2)" time="0.035">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_339.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-unfrozen_later] (paddle, n=2)" time="0.043">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_347.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-copied] (paddle, n=2)" time="0.04">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_355.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-reloaded] (paddle, n=2)" time="0.026">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-reloaded_on_first] (paddle, n=2)" time="0.02">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-rewrapped] (paddle, n=2)" time="0.148">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_10.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[aside-unwrapped] (paddle, n=2)" time="0.391">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[7][linear_10.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-float64] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_training[unused-float16] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-float64] (paddle, n=2)" time="0.029" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-float16] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-float64] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-float16] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-out_tuple] (paddle, n=2)" time="0.047" />
    <testcase classname="test_sweeps.py" name="test_training[unused-out_dataclass] (paddle, n=2)" time="0.03">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_361.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-out_with_none] (paddle, n=2)" time="0.029" />
    <testcase classname="test_sweeps.py" name="test_training[unused-out_with_spare] (paddle, n=2)" time="0.03" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-out_tuple] (paddle, n=2)" time="0.046" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-out_dataclass] (paddle, n=2)" time="0.025">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_367.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-out_with_none] (paddle, n=2)" time="0.027" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-out_with_spare] (paddle, n=2)" time="0.026" />
    <testcase classname="test_launchers.py" name="test_variables_reach_the_ranks (paddle, n=2)" time="4.556" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-out_tuple] (paddle, n=2)" time="0.045" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-out_dataclass] (paddle, n=2)" time="0.026">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_373.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-out_with_none] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-out_with_spare] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[unused-small_buckets] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-small_buckets] (paddle, n=2)" time="0.151" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-small_buckets] (paddle, n=2)" time="0.032" />
    <testcase classname="test_sweeps.py" name="test_training[unused-gradient_views] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-gradient_views] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-gradient_views] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-static_graph] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-own_buffers] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-own_buffers] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-own_buffers] (paddle, n=2)" time="0.022">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-subgroup] (paddle, n=2)" time="0.073" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-subgroup] (paddle, n=2)" time="0.999" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-subgroup] (paddle, n=2)" time="0.419" />
    <testcase classname="test_sweeps.py" name="test_training[unused-float16_hook] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-float16_hook] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-float16_hook] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-accumulated] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[unused-no_sync] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[unused-two_forwards] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[unused-evaluated] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[unused-clipped] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[unused-scaled] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-autocast] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-uneven_rows] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[unused-joined] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-clipped_by_max] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-accumulated] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-no_sync] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-two_forwards] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-evaluated] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-clipped] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-scaled] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-autocast] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-uneven_rows] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-joined] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-clipped_by_max] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-accumulated] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-no_sync] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-two_forwards] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-evaluated] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-clipped] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-scaled] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-autocast] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-uneven_rows] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-joined] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-clipped_by_max] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[unused-clear_zero] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[unused-clear_none] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-clear_zero] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-clear_none] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-clear_zero] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-clear_none] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[unused-momentum] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-momentum] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-momentum] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_training[unused-cast] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_training[unused-frozen_later] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[unused-unfrozen_later] (paddle, n=2)" time="0.023">
      <skipped message="wrong: training, compared with the plain model, gave -0.09583, expected -0.09197, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-copied] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-reloaded] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-reloaded_on_first] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-rewrapped] (paddle, n=2)" time="0.141">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-unwrapped] (paddle, n=2)" time="0.472">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-cast] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-frozen_later] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-unfrozen_later] (paddle, n=2)" time="0.027">
      <skipped message="wrong: training, compared with the plain model, gave -0.1144, expected -0.1001, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-copied] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-reloaded] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-reloaded_on_first] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-rewrapped] (paddle, n=2)" time="0.229">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_on_one-unwrapped] (paddle, n=2)" time="0.446">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-cast] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-frozen_later] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-unfrozen_later] (paddle, n=2)" time="0.023">
      <skipped message="wrong: training, compared with the plain model, gave -0.09881, expected -0.09282, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-copied] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-reloaded] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-reloaded_on_first] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-rewrapped] (paddle, n=2)" time="0.31">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused_at_first-unwrapped] (paddle, n=2)" time="0.396">
      <skipped message="crash: rank 0 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-out_tuple] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_training[float64-out_dataclass] (paddle, n=2)" time="0.02">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_379.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-out_with_none] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[float64-out_with_spare] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[float16-out_tuple] (paddle, n=2)" time="0.21">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-out_dataclass] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-out_with_none] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-out_with_spare] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-find_unused] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[float16-find_unused] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-small_buckets] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_training[float16-small_buckets] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-gradient_views] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-gradient_views] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-static_graph] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-static_graph] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-own_buffers] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-own_buffers] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-subgroup] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_training[float16-subgroup] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-float16_hook] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-float16_hook] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-accumulated] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_training[float64-no_sync] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[float64-two_forwards] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[float64-evaluated] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[float64-clipped] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[float64-scaled] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-uneven_rows] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[float64-joined] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-clipped_by_max] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[float16-accumulated] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-no_sync] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-two_forwards] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-evaluated] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-clipped] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-uneven_rows] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-joined] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-clipped_by_max] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-clear_zero] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[float64-clear_none] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[float16-clear_zero] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-clear_none] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-momentum] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[float16-momentum] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-cast] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[float64-frozen_later] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[float64-unfrozen_later] (paddle, n=2)" time="0.02">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-copied] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-reloaded] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-reloaded_on_first] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-rewrapped] (paddle, n=2)" time="0.106">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float64-unwrapped] (paddle, n=2)" time="0.445">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-frozen_later] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-unfrozen_later] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-copied] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-reloaded] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-reloaded_on_first] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-rewrapped] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16-unwrapped] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-find_unused] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-find_unused] (paddle, n=2)" time="0.012">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_382.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-find_unused] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-find_unused] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-small_buckets] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-small_buckets] (paddle, n=2)" time="0.015">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_385.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-small_buckets] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-small_buckets] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-gradient_views] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-gradient_views] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-gradient_views] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-gradient_views] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-static_graph] (paddle, n=2)" time="0.003">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-static_graph] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-static_graph] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-static_graph] (paddle, n=2)" time="0.003">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-own_buffers] (paddle, n=2)" time="0.003">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-own_buffers] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-own_buffers] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-own_buffers] (paddle, n=2)" time="0.003">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-subgroup] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-subgroup] (paddle, n=2)" time="0.009">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_388.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-subgroup] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-subgroup] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-float16_hook] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-float16_hook] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-float16_hook] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-float16_hook] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-accumulated] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-no_sync] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-two_forwards] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-evaluated] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-clipped] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-scaled] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-autocast] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-uneven_rows] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-joined] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-clipped_by_max] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-accumulated] (paddle, n=2)" time="0.014">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_394.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-no_sync] (paddle, n=2)" time="0.026">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_400.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-two_forwards] (paddle, n=2)" time="0.016">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_406.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-evaluated] (paddle, n=2)" time="0.013">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_412.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-clipped] (paddle, n=2)" time="0.014">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_418.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-scaled] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-autocast] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-uneven_rows] (paddle, n=2)" time="0.018">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_424.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-joined] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-clipped_by_max] (paddle, n=2)" time="0.016">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_430.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-accumulated] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-no_sync] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-two_forwards] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-evaluated] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-clipped] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-scaled] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-autocast] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-uneven_rows] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-joined] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-clipped_by_max] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-accumulated] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-no_sync] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-two_forwards] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-evaluated] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-clipped] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-scaled] (paddle, n=2)" time="0.003">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-autocast] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-uneven_rows] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-joined] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-clipped_by_max] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-clear_zero] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-clear_none] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-clear_zero] (paddle, n=2)" time="0.014">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_436.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-clear_none] (paddle, n=2)" time="0.012">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_442.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-clear_zero] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-clear_none] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-clear_zero] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-clear_none] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-momentum] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-momentum] (paddle, n=2)" time="0.013">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_448.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-momentum] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-momentum] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-cast] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-frozen_later] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-unfrozen_later] (paddle, n=2)" time="0.017">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-copied] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-reloaded] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-reloaded_on_first] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-rewrapped] (paddle, n=2)" time="0.102">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_tuple-unwrapped] (paddle, n=2)" time="0.481">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-cast] (paddle, n=2)" time="0.023">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_454.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-frozen_later] (paddle, n=2)" time="0.017">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_460.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-unfrozen_later] (paddle, n=2)" time="0.017">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[3][linear_466.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-copied] (paddle, n=2)" time="0.022">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_472.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) I... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-reloaded] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-reloaded_on_first] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-rewrapped] (paddle, n=2)" time="0.183">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_dataclass-unwrapped] (paddle, n=2)" time="0.441">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-cast] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-frozen_later] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-unfrozen_later] (paddle, n=2)" time="0.019">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-copied] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-reloaded] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-reloaded_on_first] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-rewrapped] (paddle, n=2)" time="0.375">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_none-unwrapped] (paddle, n=2)" time="0.381">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-cast] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-frozen_later] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-unfrozen_later] (paddle, n=2)" time="0.024">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-copied] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-reloaded] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-reloaded_on_first] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-rewrapped] (paddle, n=2)" time="0.283">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[out_with_spare-unwrapped] (paddle, n=2)" time="0.5">
      <skipped message="crash: rank 0 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-small_buckets] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-gradient_views] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-static_graph] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-own_buffers] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-subgroup] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-float16_hook] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-accumulated] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-no_sync] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-two_forwards] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-evaluated] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-clipped] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-scaled] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-autocast] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-uneven_rows] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-joined] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-clipped_by_max] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-clear_zero] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-clear_none] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-momentum] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-cast] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[find_unused-unfrozen_later] (paddle, n=2)" time="0.018">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-copied] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-reloaded] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-reloaded_on_first] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-rewrapped] (paddle, n=2)" time="0.12">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[find_unused-unwrapped] (paddle, n=2)" time="0.504">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-gradient_views] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-static_graph] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-own_buffers] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-subgroup] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-float16_hook] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-accumulated] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-no_sync] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-two_forwards] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-evaluated] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-clipped] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-scaled] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-autocast] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-uneven_rows] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-joined] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-clipped_by_max] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-clear_zero] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-clear_none] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-momentum] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-cast] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-frozen_later] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-unfrozen_later] (paddle, n=2)" time="0.025">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-copied] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-reloaded] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-reloaded_on_first] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-rewrapped] (paddle, n=2)" time="0.128">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-unwrapped] (paddle, n=2)" time="0.502">
      <skipped message="crash: rank 0 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-static_graph] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-own_buffers] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-subgroup] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-float16_hook] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-accumulated] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-no_sync] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-two_forwards] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-evaluated] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-clipped] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-scaled] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-autocast] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-uneven_rows] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-joined] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-clipped_by_max] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-clear_zero] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-clear_none] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-momentum] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-cast] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-frozen_later] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-unfrozen_later] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-copied] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-reloaded] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-reloaded_on_first] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-rewrapped] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-unwrapped] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-own_buffers] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-subgroup] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-float16_hook] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-accumulated] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-no_sync] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-two_forwards] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-evaluated] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-clipped] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-scaled] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-autocast] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-uneven_rows] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-joined] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-clipped_by_max] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-clear_zero] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-clear_none] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-momentum] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-cast] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-copied] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-reloaded] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-reloaded_on_first] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-rewrapped] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-unwrapped] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-subgroup] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-float16_hook] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-accumulated] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-no_sync] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-two_forwards] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-evaluated] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-clipped] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-scaled] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-autocast] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-uneven_rows] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-joined] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-clipped_by_max] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-clear_zero] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-clear_none] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-momentum] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-cast] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-frozen_later] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-unfrozen_later] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-copied] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-reloaded] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-rewrapped] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[own_buffers-unwrapped] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[subgroup-float16_hook] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[subgroup-accumulated] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[subgroup-no_sync] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[subgroup-two_forwards] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[subgroup-evaluated] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[subgroup-clipped] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[subgroup-scaled] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[subgroup-autocast] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[subgroup-uneven_rows] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_training[subgroup-joined] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[subgroup-clipped_by_max] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[subgroup-clear_zero] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[subgroup-clear_none] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[subgroup-momentum] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_training[subgroup-cast] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[subgroup-frozen_later] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[subgroup-unfrozen_later] (paddle, n=2)" time="0.017">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[subgroup-copied] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[subgroup-reloaded] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[subgroup-reloaded_on_first] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[subgroup-rewrapped] (paddle, n=2)" time="0.39">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[subgroup-unwrapped] (paddle, n=2)" time="0.46">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-accumulated] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-no_sync] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-two_forwards] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-evaluated] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-clipped] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-autocast] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-uneven_rows] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-joined] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-clipped_by_max] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-clear_zero] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-clear_none] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-momentum] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-cast] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-frozen_later] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-unfrozen_later] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-copied] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-reloaded] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-reloaded_on_first] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-rewrapped] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[float16_hook-unwrapped] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[accumulated-clear_zero] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[accumulated-clear_none] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[no_sync-clear_zero] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_training[no_sync-clear_none] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_training[two_forwards-clear_zero] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_training[two_forwards-clear_none] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[evaluated-clear_zero] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[evaluated-clear_none] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[clipped-clear_zero] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[clipped-clear_none] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[scaled-clear_zero] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[scaled-clear_none] (paddle, n=2)" time="0.003">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[autocast-clear_zero] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[autocast-clear_none] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[uneven_rows-clear_zero] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[uneven_rows-clear_none] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[joined-clear_zero] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[joined-clear_none] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_max-clear_zero] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_max-clear_none] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[accumulated-momentum] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_training[no_sync-momentum] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[two_forwards-momentum] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_training[evaluated-momentum] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[clipped-momentum] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[scaled-momentum] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[autocast-momentum] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[uneven_rows-momentum] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_max-momentum] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[accumulated-cast] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_training[accumulated-frozen_later] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[accumulated-unfrozen_later] (paddle, n=2)" time="0.022">
      <skipped message="wrong: training, compared with the plain model, gave -0.08088, expected -0.08005, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[accumulated-copied] (paddle, n=2)" time="0.022">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[accumulated-reloaded] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[accumulated-reloaded_on_first] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[accumulated-rewrapped] (paddle, n=2)" time="0.12">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[accumulated-unwrapped] (paddle, n=2)" time="0.493">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[no_sync-cast] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_training[no_sync-frozen_later] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_training[no_sync-unfrozen_later] (paddle, n=2)" time="0.025">
      <skipped message="wrong: training, compared with the plain model, gave -0.08088, expected -0.08005, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[no_sync-copied] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[no_sync-reloaded] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[no_sync-reloaded_on_first] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[no_sync-rewrapped] (paddle, n=2)" time="0.246">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[no_sync-unwrapped] (paddle, n=2)" time="0.445">
      <skipped message="crash: rank 0 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[two_forwards-cast] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[two_forwards-frozen_later] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_training[two_forwards-unfrozen_later] (paddle, n=2)" time="0.025">
      <skipped message="wrong: training, compared with the plain model, gave -0.08088, expected -0.08005, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[two_forwards-copied] (paddle, n=2)" time="0.023">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[two_forwards-reloaded] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[two_forwards-reloaded_on_first] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[two_forwards-rewrapped] (paddle, n=2)" time="0.25">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[two_forwards-unwrapped] (paddle, n=2)" time="0.476">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[evaluated-cast] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[evaluated-frozen_later] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[evaluated-unfrozen_later] (paddle, n=2)" time="0.028">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[evaluated-copied] (paddle, n=2)" time="0.025">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[evaluated-reloaded] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[evaluated-reloaded_on_first] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[evaluated-rewrapped] (paddle, n=2)" time="0.242">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[evaluated-unwrapped] (paddle, n=2)" time="0.439">
      <skipped message="crash: rank 0 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped-cast] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_training[clipped-frozen_later] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[clipped-unfrozen_later] (paddle, n=2)" time="0.027">
      <skipped message="wrong: training, compared with the plain model, gave -0.09702, expected -0.0923, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped-copied] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped-reloaded] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped-reloaded_on_first] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped-rewrapped] (paddle, n=2)" time="0.25">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped-unwrapped] (paddle, n=2)" time="0.474">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[scaled-cast] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[scaled-frozen_later] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[scaled-unfrozen_later] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[scaled-copied] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[scaled-reloaded] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[scaled-reloaded_on_first] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[scaled-rewrapped] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[scaled-unwrapped] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[autocast-cast] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[autocast-frozen_later] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[autocast-unfrozen_later] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[autocast-copied] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[autocast-reloaded] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[autocast-reloaded_on_first] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[autocast-rewrapped] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[autocast-unwrapped] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[uneven_rows-cast] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[uneven_rows-frozen_later] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[uneven_rows-unfrozen_later] (paddle, n=2)" time="0.022">
      <skipped message="wrong: training, compared with the plain model, gave -0.09594, expected -0.09128, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[uneven_rows-copied] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[uneven_rows-reloaded] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[uneven_rows-reloaded_on_first] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[uneven_rows-rewrapped] (paddle, n=2)" time="0.121">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[uneven_rows-unwrapped] (paddle, n=2)" time="0.493">
      <skipped message="crash: rank 0 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[joined-cast] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[joined-frozen_later] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[joined-unfrozen_later] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[joined-copied] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[joined-reloaded] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[joined-reloaded_on_first] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[joined-rewrapped] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[joined-unwrapped] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_max-cast] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_max-frozen_later] (paddle, n=2)" time="0.027" />
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_max-unfrozen_later] (paddle, n=2)" time="0.025">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_max-copied] (paddle, n=2)" time="0.022">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_max-reloaded] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_max-reloaded_on_first] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_max-rewrapped] (paddle, n=2)" time="0.12">
      <skipped message="error: rank 1 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clipped_by_max-unwrapped] (paddle, n=2)" time="0.483">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clear_zero-momentum] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_training[clear_none-momentum] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[clear_zero-cast] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_training[clear_zero-frozen_later] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[clear_zero-unfrozen_later] (paddle, n=2)" time="0.02">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clear_zero-copied] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clear_zero-reloaded] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clear_zero-reloaded_on_first] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clear_zero-rewrapped] (paddle, n=2)" time="0.209">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clear_zero-unwrapped] (paddle, n=2)" time="0.557">
      <skipped message="crash: rank 0 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clear_none-cast] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[clear_none-frozen_later] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_training[clear_none-unfrozen_later] (paddle, n=2)" time="0.026">
      <skipped message="wrong: training, compared with the plain model, gave -0.0961, expected -0.09056, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clear_none-copied] (paddle, n=2)" time="0.022">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clear_none-reloaded] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clear_none-reloaded_on_first] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clear_none-rewrapped] (paddle, n=2)" time="0.157">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[clear_none-unwrapped] (paddle, n=2)" time="0.516">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[momentum-cast] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_training[momentum-frozen_later] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_training[momentum-unfrozen_later] (paddle, n=2)" time="0.022">
      <skipped message="wrong: training, compared with the plain model, gave -0.09232, expected -0.08474, at first.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[momentum-copied] (paddle, n=2)" time="0.022">
      <skipped message="unsupported: DataParallel cannot be copied" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[momentum-reloaded] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[momentum-reloaded_on_first] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: paddle.save refuses a whole layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[momentum-rewrapped] (paddle, n=2)" time="0.222">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) Error happened, when parameter[5][linear_8.b_0] has been ready before. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, there may be several reasons for this error: 1) In ... (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[momentum-unwrapped] (paddle, n=2)" time="0.474">
      <skipped message="crash: rank 1 died of SIGSEGV in backward() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[batch_norm-compiled] (paddle, n=2)" time="0.066">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[tied-compiled] (paddle, n=2)" time="0.007">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[recomputed-compiled] (paddle, n=2)" time="0.006">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[unused-compiled] (paddle, n=2)" time="0.006">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[small_buckets-compiled] (paddle, n=2)" time="0.006">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[gradient_views-compiled] (paddle, n=2)" time="0.005">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[static_graph-compiled] (paddle, n=2)" time="0.005">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[no_sync-compiled] (paddle, n=2)" time="0.009">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[empty-unused] (paddle, n=2)" time="0.016">
      <skipped message="error: rank 0 raised ValueError: (InvalidArgument) Size of tensor should be greater than 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[empty-small_buckets] (paddle, n=2)" time="0.012">
      <skipped message="error: rank 0 raised ValueError: (InvalidArgument) Size of tensor should be greater than 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[empty-gradient_views] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[empty-static_graph] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[empty-clipped] (paddle, n=2)" time="0.016">
      <skipped message="error: rank 0 raised ValueError: (InvalidArgument) Size of tensor should be greater than 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[empty-clipped_by_max] (paddle, n=2)" time="0.685">
      <skipped message="skipped: the plain model also raises ValueError: (InvalidArgument) Cannot perform reduction along an axis (1) that has a size of 0.  (at math.py:3086, `return _C_ops.max(x, axis, keepdim)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[empty-momentum] (paddle, n=2)" time="0.026">
      <skipped message="error: rank 1 raised ValueError: (InvalidArgument) Size of tensor should be greater than 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[compiled-changing] (paddle, n=2)" time="0.009">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[compiled-graph_break] (paddle, n=2)" time="0.007">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[compiled-graph_break-changing] (paddle, n=2)" time="0.005">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[wide-compiled] (paddle, n=2)" time="0.015">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[wide-compiled-changing] (paddle, n=2)" time="0.01">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[wide-compiled-graph_break] (paddle, n=2)" time="0.012">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_training[wide-compiled-graph_break-changing] (paddle, n=2)" time="0.011">
      <skipped message="skipped: the plain model also raises ValueError: The decorated function `forward` requires 0 arguments: [], but received 1 with (Tensor(shape=[3, 2], dtype=f (at function_spec.py:94, `raise ValueError(error_msg)`)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[base] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[batch_norm] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[embedding] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[sparse] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DataParallel refuses an unused sparse layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[tied] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[small_buckets] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[gradient_views] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[static_graph] (paddle, n=2)" time="0.004">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[batch_norm-tied] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[embedding-tied] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[sparse-tied] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: DataParallel refuses an unused sparse layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[batch_norm-small_buckets] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[embedding-small_buckets] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[sparse-small_buckets] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DataParallel refuses an unused sparse layer" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[batch_norm-gradient_views] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[embedding-gradient_views] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[sparse-gradient_views] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[batch_norm-static_graph] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[embedding-static_graph] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[sparse-static_graph] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[tied-small_buckets] (paddle, n=2)" time="0.299" />
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[tied-gradient_views] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[tied-static_graph] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[small_buckets-gradient_views] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[small_buckets-static_graph] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_misused_wrapper[gradient_views-static_graph] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_launchers.py" name="test_returning_from_a_spawned_function (paddle, n=2)" time="32.056">
      <skipped message="hang: the launcher still ran after 30 s, with the ranks [0, 1] (does not reject the release)" />
    </testcase>
    <testcase classname="test_long_runs.py" name="test_many_steps (paddle, n=2)" time="1.147" />
    <testcase classname="test_long_runs.py" name="test_many_accumulations (paddle, n=2)" time="0.559" />
    <testcase classname="test_long_runs.py" name="test_many_steps_with_buffers (paddle, n=2)" time="0.864" />
    <testcase classname="test_samplers.py" name="test_workers_change_nothing (paddle, n=2)" time="1.813" />
    <testcase classname="test_loops.py" name="test_loop[recomputed-frozen] (paddle, n=2)" time="0.219" />
    <testcase classname="test_loops.py" name="test_loop[recomputed-unused] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[recomputed-small_buckets] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[recomputed-static_graph] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[recomputed-manual] (paddle, n=2)" time="0.035">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_samplers.py" name="test_worker_seeds[numpy] (paddle, n=2)" time="2.013" />
    <testcase classname="test_loops.py" name="test_loop[recomputed-bfloat16] (paddle, n=2)" time="0.039">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[recomputed-summed_in_float32] (paddle, n=2)" time="0.052">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[recomputed-clip_norm] (paddle, n=2)" time="0.166" />
    <testcase classname="test_loops.py" name="test_loop[recomputed-clip_value] (paddle, n=2)" time="0.07" />
    <testcase classname="test_loops.py" name="test_loop[recomputed-momentum] (paddle, n=2)" time="0.043" />
    <testcase classname="test_loops.py" name="test_loop[recomputed-adam] (paddle, n=2)" time="0.042" />
    <testcase classname="test_loops.py" name="test_loop[recomputed-scheduled] (paddle, n=2)" time="0.051" />
    <testcase classname="test_loops.py" name="test_loop[recomputed-validated] (paddle, n=2)" time="0.055" />
    <testcase classname="test_loops.py" name="test_loop[recomputed-resumed_after_epoch] (paddle, n=2)" time="0.085" />
    <testcase classname="test_loops.py" name="test_loop[recomputed-resumed_inside] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[frozen-unused] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[frozen-small_buckets] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[frozen-static_graph] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[frozen-manual] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[frozen-bfloat16] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[frozen-summed_in_float32] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[frozen-clip_norm] (paddle, n=2)" time="0.036" />
    <testcase classname="test_loops.py" name="test_loop[frozen-clip_value] (paddle, n=2)" time="0.032" />
    <testcase classname="test_loops.py" name="test_loop[frozen-momentum] (paddle, n=2)" time="0.035" />
    <testcase classname="test_loops.py" name="test_loop[frozen-adam] (paddle, n=2)" time="0.029" />
    <testcase classname="test_loops.py" name="test_loop[frozen-scheduled] (paddle, n=2)" time="0.03" />
    <testcase classname="test_loops.py" name="test_loop[frozen-validated] (paddle, n=2)" time="0.042" />
    <testcase classname="test_loops.py" name="test_loop[frozen-resumed_after_epoch] (paddle, n=2)" time="0.071" />
    <testcase classname="test_loops.py" name="test_loop[frozen-resumed_inside] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-small_buckets] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-static_graph] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-manual] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-bfloat16] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-summed_in_float32] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-clip_norm] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-clip_value] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-momentum] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-adam] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-scheduled] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-validated] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-resumed_after_epoch] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused-resumed_inside] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets-static_graph] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets-manual] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets-bfloat16] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets-summed_in_float32] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets-clip_norm] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets-clip_value] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets-momentum] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets-adam] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets-scheduled] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets-validated] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets-resumed_after_epoch] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets-resumed_inside] (paddle, n=2)" time="0.028">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[static_graph-manual] (paddle, n=2)" time="0.023">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[static_graph-bfloat16] (paddle, n=2)" time="0.024">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[static_graph-summed_in_float32] (paddle, n=2)" time="0.032">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[static_graph-clip_norm] (paddle, n=2)" time="0.029">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[static_graph-clip_value] (paddle, n=2)" time="0.037">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[static_graph-momentum] (paddle, n=2)" time="0.03">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[static_graph-adam] (paddle, n=2)" time="0.037">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[static_graph-scheduled] (paddle, n=2)" time="0.035">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[static_graph-validated] (paddle, n=2)" time="0.038">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[static_graph-resumed_after_epoch] (paddle, n=2)" time="0.034">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[static_graph-resumed_inside] (paddle, n=2)" time="0.034">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[manual-bfloat16] (paddle, n=2)" time="0.036">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[manual-summed_in_float32] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[manual-clip_norm] (paddle, n=2)" time="0.027">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[manual-clip_value] (paddle, n=2)" time="0.038">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[manual-momentum] (paddle, n=2)" time="0.02">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[manual-adam] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[manual-scheduled] (paddle, n=2)" time="0.024">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[manual-validated] (paddle, n=2)" time="0.017">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_samplers.py" name="test_worker_seeds[python] (paddle, n=2)" time="1.943" />
    <testcase classname="test_loops.py" name="test_loop[manual-resumed_after_epoch] (paddle, n=2)" time="0.017">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[manual-resumed_inside] (paddle, n=2)" time="0.038">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[bfloat16-clip_norm] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[bfloat16-clip_value] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[summed_in_float32-clip_norm] (paddle, n=2)" time="0.027">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[summed_in_float32-clip_value] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[bfloat16-momentum] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[summed_in_float32-momentum] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[bfloat16-scheduled] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[summed_in_float32-scheduled] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[bfloat16-validated] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[summed_in_float32-validated] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[bfloat16-resumed_after_epoch] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[bfloat16-resumed_inside] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[summed_in_float32-resumed_after_epoch] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[summed_in_float32-resumed_inside] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[clip_norm-momentum] (paddle, n=2)" time="0.066" />
    <testcase classname="test_loops.py" name="test_loop[clip_norm-adam] (paddle, n=2)" time="0.087" />
    <testcase classname="test_loops.py" name="test_loop[clip_value-momentum] (paddle, n=2)" time="0.066" />
    <testcase classname="test_loops.py" name="test_loop[clip_value-adam] (paddle, n=2)" time="0.064" />
    <testcase classname="test_loops.py" name="test_loop[clip_norm-scheduled] (paddle, n=2)" time="0.054" />
    <testcase classname="test_loops.py" name="test_loop[clip_value-scheduled] (paddle, n=2)" time="0.052" />
    <testcase classname="test_loops.py" name="test_loop[clip_norm-validated] (paddle, n=2)" time="0.074" />
    <testcase classname="test_loops.py" name="test_loop[clip_value-validated] (paddle, n=2)" time="0.061" />
    <testcase classname="test_loops.py" name="test_loop[clip_norm-resumed_after_epoch] (paddle, n=2)" time="0.086" />
    <testcase classname="test_loops.py" name="test_loop[clip_norm-resumed_inside] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[clip_value-resumed_after_epoch] (paddle, n=2)" time="0.049" />
    <testcase classname="test_loops.py" name="test_loop[clip_value-resumed_inside] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[momentum-scheduled] (paddle, n=2)" time="0.2" />
    <testcase classname="test_loops.py" name="test_loop[adam-scheduled] (paddle, n=2)" time="0.233" />
    <testcase classname="test_loops.py" name="test_loop[momentum-validated] (paddle, n=2)" time="0.093" />
    <testcase classname="test_loops.py" name="test_loop[adam-validated] (paddle, n=2)" time="0.07" />
    <testcase classname="test_steady_state.py" name="test_training_is_steady (paddle, n=2)" time="1.746" />
    <testcase classname="test_loops.py" name="test_loop[momentum-resumed_after_epoch] (paddle, n=2)" time="0.124" />
    <testcase classname="test_loops.py" name="test_loop[momentum-resumed_inside] (paddle, n=2)" time="0.017">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[adam-resumed_after_epoch] (paddle, n=2)" time="0.158" />
    <testcase classname="test_loops.py" name="test_loop[adam-resumed_inside] (paddle, n=2)" time="0.017">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[scheduled-validated] (paddle, n=2)" time="0.074" />
    <testcase classname="test_loops.py" name="test_loop[scheduled-resumed_after_epoch] (paddle, n=2)" time="0.116" />
    <testcase classname="test_loops.py" name="test_loop[scheduled-resumed_inside] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[validated-resumed_after_epoch] (paddle, n=2)" time="0.12" />
    <testcase classname="test_loops.py" name="test_loop[validated-resumed_inside] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-layer_norm] (paddle, n=2)" time="0.083">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.17, expected 0.1377, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[layer_norm-bfloat16] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[layer_norm-clip_norm] (paddle, n=2)" time="0.078" />
    <testcase classname="test_steady_state.py" name="test_loop_is_steady (paddle, n=2)" time="0.961" />
    <testcase classname="test_zoo.py" name="test_model[squeezenet1_1] (paddle, n=2)" time="0.646" />
    <testcase classname="test_loops.py" name="test_loop[layer_norm-resumed_after_epoch] (paddle, n=2)" time="1.387" />
    <testcase classname="test_zoo.py" name="test_model[mobilenet_v3_small] (paddle, n=2)" time="1.018" />
    <testcase classname="test_loops.py" name="test_loop[accumulated-embedding] (paddle, n=2)" time="0.751">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.00638, expected 0.04594, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[embedding-bfloat16] (paddle, n=2)" time="0.05">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[embedding-clip_norm] (paddle, n=2)" time="0.151" />
    <testcase classname="test_loops.py" name="test_loop[embedding-resumed_after_epoch] (paddle, n=2)" time="0.273" />
    <testcase classname="test_loops.py" name="test_loop[accumulated-twice] (paddle, n=2)" time="0.161">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.08347, expected 0.08115, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[twice-bfloat16] (paddle, n=2)" time="0.042">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[twice-clip_norm] (paddle, n=2)" time="0.156" />
    <testcase classname="test_loops.py" name="test_loop[twice-resumed_after_epoch] (paddle, n=2)" time="0.152" />
    <testcase classname="test_loops.py" name="test_loop[accumulated-reentrant] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[reentrant-clip_norm] (paddle, n=2)" time="0.035">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[reentrant-resumed_after_epoch] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-empty] (paddle, n=2)" time="0.048">
      <skipped message="error: rank 1 raised ValueError: (InvalidArgument) Size of tensor should be greater than 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[empty-bfloat16] (paddle, n=2)" time="0.051">
      <skipped message="error: rank 0 raised ValueError: (InvalidArgument) Size of tensor should be greater than 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[empty-clip_norm] (paddle, n=2)" time="0.032">
      <skipped message="error: rank 0 raised ValueError: (InvalidArgument) Size of tensor should be greater than 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[empty-resumed_after_epoch] (paddle, n=2)" time="0.032">
      <skipped message="error: rank 0 raised ValueError: (InvalidArgument) Size of tensor should be greater than 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-compiled] (paddle, n=2)" time="0.016">
      <skipped message="skipped: to_static for one layer of a fit is not mapped" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[compiled-bfloat16] (paddle, n=2)" time="0.012">
      <skipped message="skipped: to_static for one layer of a fit is not mapped" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[compiled-clip_norm] (paddle, n=2)" time="0.009">
      <skipped message="skipped: to_static for one layer of a fit is not mapped" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[compiled-resumed_after_epoch] (paddle, n=2)" time="0.011">
      <skipped message="skipped: to_static for one layer of a fit is not mapped" />
    </testcase>
    <testcase classname="test_memory_pressure.py" name="test_layer_norm_under_pressure[all_reduce] (paddle, n=2)" time="0.948">
      <system-out>On CPU this only stands in for a device that runs out of memory while a collective is pending.</system-out>
    </testcase>
    <testcase classname="test_memory_pressure.py" name="test_layer_norm_under_pressure[broadcast] (paddle, n=2)" time="1.663">
      <system-out>On CPU this only stands in for a device that runs out of memory while a collective is pending.</system-out>
    </testcase>
    <testcase classname="test_other_routes.py" name="test_compiled_model (paddle, n=2)" time="0.62" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_wrapper_with_buffers[barrier] (paddle, n=2)" time="0.028" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_wrapper_with_buffers[training] (paddle, n=2)" time="0.032" />
    <testcase classname="test_zoo.py" name="test_model[resnet18] (paddle, n=2)" time="4.897" />
    <testcase classname="test_zoo.py" name="test_model[squeezenet1_1-accumulated] (paddle, n=2)" time="0.425" />
    <testcase classname="test_zoo.py" name="test_model[squeezenet1_1-recomputed] (paddle, n=2)" time="0.088">
      <skipped message="skipped: the adapter does not implement PaddleModel.recompute()" />
    </testcase>
    <testcase classname="test_steady_state.py" name="test_accumulation_is_steady (paddle, n=2)" time="0.782" />
    <testcase classname="test_steady_state.py" name="test_collective_is_steady[all_reduce] (paddle, n=2)" time="0.182" />
    <testcase classname="test_steady_state.py" name="test_collective_is_steady[reduce] (paddle, n=2)" time="0.215" />
    <testcase classname="test_steady_state.py" name="test_collective_is_steady[broadcast] (paddle, n=2)" time="0.145" />
    <testcase classname="test_zoo.py" name="test_model[squeezenet1_1-bfloat16] (paddle, n=2)" time="1.028">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_steady_state.py" name="test_collective_is_steady[all_gather] (paddle, n=2)" time="0.289" />
    <testcase classname="test_steady_state.py" name="test_collective_is_steady[reduce_scatter] (paddle, n=2)" time="0.046">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_zoo.py" name="test_model[squeezenet1_1-lora] (paddle, n=2)" time="0.113">
      <skipped message="skipped: the adapter does not implement PaddleModel.with_lora()" />
    </testcase>
    <testcase classname="test_steady_state.py" name="test_collective_is_steady[all_to_all] (paddle, n=2)" time="0.023">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_steady_state.py" name="test_loader_is_steady (paddle, n=2)" time="0.245" />
    <testcase classname="test_zoo.py" name="test_model[squeezenet1_1-saved] (paddle, n=2)" time="0.33" />
    <testcase classname="test_steady_state.py" name="test_saving_is_steady (paddle, n=2)" time="0.265" />
    <testcase classname="test_sweeps.py" name="test_collective[base] (paddle, n=2)" time="0.032" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce] (paddle, n=2)" time="0.029" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_collective[gather] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[product] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sweeps.py" name="test_collective[min] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_collective[max] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_collective[mean] (paddle, n=2)" time="0.035">
      <skipped message="error: rank 1 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float16] (paddle, n=2)" time="0.027">
      <failure message="wrong: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_collective[float16]   paddle==3.3.1, 2 ranks: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  rank 1  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  the result of all_reduce: wrong on ranks 0, 1
  rank 0[0]: 6 of 6 values differ
      expected [ 9.63 10.2   9.48 11.49 15.55 14.56]
      actual   [inf inf inf inf inf inf]
  rank 1[0]: 6 of 6 values differ
      expected [ 9.63 10.2   9.48 11.49 15.55 14.56]
      actual   [inf inf inf inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[float16]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[float16]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_collective[float64] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_collective[int8] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[uint8] (paddle, n=2)" time="0.007" />
    <testcase classname="test_zoo.py" name="test_model[mobilenet_v3_small-saved] (paddle, n=2)" time="0.68" />
    <testcase classname="test_sweeps.py" name="test_collective[int16] (paddle, n=2)" time="0.283">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int32] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_collective[int64] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_collective[bool] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[complex64] (paddle, n=2)" time="0.278">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex128] (paddle, n=2)" time="0.517">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[scalar] (paddle, n=2)" time="0.034" />
    <testcase classname="test_sweeps.py" name="test_collective[empty] (paddle, n=2)" time="0.033">
      <skipped message="error: rank 1 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[odd] (paddle, n=2)" time="0.03" />
    <testcase classname="test_sweeps.py" name="test_collective[large] (paddle, n=2)" time="0.137" />
    <testcase classname="test_zoo.py" name="test_model[resnet18-saved] (paddle, n=2)" time="2.904" />
    <testcase classname="test_accumulation.py" name="test_accumulation[default] (paddle, n=2)" time="0.039" />
    <testcase classname="test_accumulation.py" name="test_accumulation[views] (paddle, n=2)" time="0.037">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_accumulation.py" name="test_accumulation[small] (paddle, n=2)" time="0.04" />
    <testcase classname="test_accumulation.py" name="test_accumulation[unused] (paddle, n=2)" time="0.036" />
    <testcase classname="test_accumulation.py" name="test_accumulation_without_sync[default] (paddle, n=2)" time="0.032" />
    <testcase classname="test_accumulation.py" name="test_accumulation_without_sync[views] (paddle, n=2)" time="0.024">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_accumulation.py" name="test_accumulation_without_sync[small] (paddle, n=2)" time="0.049" />
    <testcase classname="test_accumulation.py" name="test_accumulation_without_sync[unused] (paddle, n=2)" time="0.05" />
    <testcase classname="test_accumulation.py" name="test_no_sync_with_buffers (paddle, n=2)" time="0.045" />
    <testcase classname="test_accumulation.py" name="test_no_sync_keeps_gradients_local (paddle, n=2)" time="0.017" />
    <testcase classname="test_accumulation.py" name="test_training_with_accumulation[sync] (paddle, n=2)" time="0.031" />
    <testcase classname="test_accumulation.py" name="test_training_with_accumulation[no_sync] (paddle, n=2)" time="0.043" />
    <testcase classname="test_accumulation.py" name="test_uneven_accumulation (paddle, n=2)" time="0.019" />
    <testcase classname="test_accumulation.py" name="test_exception_inside_no_sync (paddle, n=2)" time="0.042" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[sum-float32] (paddle, n=2)" time="0.01" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[sum-int64] (paddle, n=2)" time="0.007" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[product-float32] (paddle, n=2)" time="0.005" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[product-int64] (paddle, n=2)" time="0.004" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[min-float32] (paddle, n=2)" time="0.004" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[min-int64] (paddle, n=2)" time="0.004" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[max-float32] (paddle, n=2)" time="0.007" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[max-int64] (paddle, n=2)" time="0.004" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_mean (paddle, n=2)" time="0.235">
      <skipped message="error: rank 0 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_all_reduce.py" name="test_all_reduce_dtypes[float16] (paddle, n=2)" time="0.018">
      <failure message="wrong: all_reduce of float16 gave inf, expected 7.398, on ranks 0 and 1 (rejects the release)">WRONG  test_all_reduce.py::test_all_reduce_dtypes[float16]   paddle==3.3.1, 2 ranks: all_reduce of float16 gave inf, expected 7.398, on ranks 0 and 1
  Promise: All-reduce sums in the tensor's own dtype.
  rank 0  returned [[inf inf inf] [inf inf inf]]
  rank 1  returned [[inf inf inf] [inf inf inf]]
  sums: wrong on ranks 0, 1
  rank 0: 6 of 6 values differ
      expected [7.4   3.89  6.96  8.03  7.984 7.08 ]
      actual   [inf inf inf inf inf inf]
  rank 1: 6 of 6 values differ
      expected [7.4   3.89  6.96  8.03  7.984 7.08 ]
      actual   [inf inf inf inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_all_reduce.py::test_all_reduce_dtypes[float16]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_all_reduce.py::test_all_reduce_dtypes[float16]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_all_reduce.py" name="test_all_reduce_dtypes[float64] (paddle, n=2)" time="0.013" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_dtypes[int8] (paddle, n=2)" time="0.007" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_dtypes[uint8] (paddle, n=2)" time="0.018" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_dtypes[int32] (paddle, n=2)" time="0.01" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_keeps_precision[int64] (paddle, n=2)" time="0.009" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_keeps_precision[float64] (paddle, n=2)" time="0.006" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_is_the_same_everywhere (paddle, n=2)" time="0.014" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_shapes[scalar] (paddle, n=2)" time="0.006" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_shapes[empty] (paddle, n=2)" time="0.201">
      <failure message="error: rank 1 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (rejects the release)">ERROR  test_all_reduce.py::test_all_reduce_shapes[empty]   paddle==3.3.1, 2 ranks: rank 1 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0.
  Promise: All-reduce keeps odd shapes, and reaches every element.
  rank 0  raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0.   suites/test_all_reduce.py:25
  rank 1  raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0.   suites/test_all_reduce.py:25
  rank 0 stack (14 of 19 lines):
          self._call(dist.all_reduce, tensor, _native(op))
        File "adapters/paddle/group.py", line 153, in _call
          task = collective(*arguments, **named, group=self.native, sync_op=self._tasks is None)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "paddle/distributed/communication/all_reduce.py", line 89, in all_reduce
          return stream.all_reduce(
                 ^^^^^^^^^^^^^^^^^^
        File "paddle/distributed/communication/stream/all_reduce.py", line 157, in all_reduce
          return _all_reduce_in_dygraph(
                 ^^^^^^^^^^^^^^^^^^^^^^^
        File "paddle/distributed/communication/stream/all_reduce.py", line 51, in _all_reduce_in_dygraph
          task = group.process_group.all_reduce(tensor, op_type, sync_op)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. 
  rank 1 stack (14 of 19 lines):
          self._call(dist.all_reduce, tensor, _native(op))
        File "adapters/paddle/group.py", line 153, in _call
          task = collective(*arguments, **named, group=self.native, sync_op=self._tasks is None)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "paddle/distributed/communication/all_reduce.py", line 89, in all_reduce
          return stream.all_reduce(
                 ^^^^^^^^^^^^^^^^^^
        File "paddle/distributed/communication/stream/all_reduce.py", line 157, in all_reduce
          return _all_reduce_in_dygraph(
                 ^^^^^^^^^^^^^^^^^^^^^^^
        File "paddle/distributed/communication/stream/all_reduce.py", line 51, in _all_reduce_in_dygraph
          task = group.process_group.all_reduce(tensor, op_type, sync_op)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. 
  Known issue: An all-reduce of a tensor without elements fails an internal check in gloo. https://github.com/pytorch/gloo/issues/179
  Workaround: Skip empty tensors.
  Run it again: ddp-conformance test --case 'test_all_reduce.py::test_all_reduce_shapes[empty]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_all_reduce.py::test_all_reduce_shapes[empty]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_all_reduce.py" name="test_all_reduce_shapes[one] (paddle, n=2)" time="0.007" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_shapes[prime] (paddle, n=2)" time="0.017" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_of_a_row (paddle, n=2)" time="0.007" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_of_a_column (paddle, n=2)" time="0.025">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_all_reduce.py" name="test_many_all_reduces (paddle, n=2)" time="0.053" />
    <testcase classname="test_all_reduce.py" name="test_asynchronous_all_reduce (paddle, n=2)" time="0.113" />
    <testcase classname="test_buffers.py" name="test_training_with_batch_norm (paddle, n=2)" time="0.024" />
    <testcase classname="test_buffers.py" name="test_first_forward_uses_rank0_buffers (paddle, n=2)" time="0.02" />
    <testcase classname="test_buffers.py" name="test_buffers_are_broadcast_each_step (paddle, n=2)" time="0.025">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_buffers.py" name="test_buffers_stay_local (paddle, n=2)" time="0.024">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_buffers.py" name="test_buffers_stay_local_by_the_successor (paddle, n=2)" time="0.025">
      <skipped message="unsupported: the wrapper has no option like unsynced_buffers" />
    </testcase>
    <testcase classname="test_buffers.py" name="test_statistics_of_rank0 (paddle, n=2)" time="0.026" />
    <testcase classname="test_buffers.py" name="test_default_buffer_broadcast (paddle, n=2)" time="0.025" />
    <testcase classname="test_buffers.py" name="test_buffers_when_wrapping (paddle, n=2)" time="0.009" />
    <testcase classname="test_buffers.py" name="test_eval_mode_reaches_the_layers (paddle, n=2)" time="0.023" />
    <testcase classname="test_buffers.py" name="test_sync_batch_norm (paddle, n=2)" time="0.035">
      <skipped message="unsupported: Paddle has no SyncBatchNorm kernel for this device" />
    </testcase>
    <testcase classname="test_checkpoints.py" name="test_saving_changes_nothing (paddle, n=2)" time="0.032" />
    <testcase classname="test_checkpoints.py" name="test_wrapped_into_wrapped (paddle, n=2)" time="0.037" />
    <testcase classname="test_checkpoints.py" name="test_inner_into_bare (paddle, n=2)" time="0.033" />
    <testcase classname="test_checkpoints.py" name="test_file_on_rank0_only (paddle, n=2)" time="0.022" />
    <testcase classname="test_checkpoints.py" name="test_rolling_back (paddle, n=2)" time="0.024" />
    <testcase classname="test_collectives.py" name="test_broadcast[first] (paddle, n=2)" time="0.011" />
    <testcase classname="test_collectives.py" name="test_broadcast[last] (paddle, n=2)" time="0.005" />
    <testcase classname="test_collectives.py" name="test_broadcast_dtypes[bool] (paddle, n=2)" time="0.004" />
    <testcase classname="test_collectives.py" name="test_broadcast_dtypes[uint8] (paddle, n=2)" time="0.005" />
    <testcase classname="test_collectives.py" name="test_broadcast_dtypes[float16] (paddle, n=2)" time="0.005" />
    <testcase classname="test_collectives.py" name="test_broadcast_dtypes[int64] (paddle, n=2)" time="0.004" />
    <testcase classname="test_collectives.py" name="test_reduce[first] (paddle, n=2)" time="0.004" />
    <testcase classname="test_collectives.py" name="test_reduce[last] (paddle, n=2)" time="0.004" />
    <testcase classname="test_collectives.py" name="test_all_gather[matrix] (paddle, n=2)" time="0.006" />
    <testcase classname="test_collectives.py" name="test_all_gather[scalar] (paddle, n=2)" time="0.005" />
    <testcase classname="test_collectives.py" name="test_all_gather_of_a_transpose (paddle, n=2)" time="0.024">
      <failure message="unsupported: Paddle refuses a strided tensor (rejects the release)">UNSUPPORTED  test_collectives.py::test_all_gather_of_a_transpose   paddle==3.3.1, 2 ranks: Paddle refuses a strided tensor
  Promise: All-gather of a transposed tensor gives its values and not its memory, or is refused.
  Run it again: ddp-conformance test --case test_collectives.py::test_all_gather_of_a_transpose --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_collectives.py" name="test_gather[first] (paddle, n=2)" time="0.006" />
    <testcase classname="test_collectives.py" name="test_gather[last] (paddle, n=2)" time="0.005" />
    <testcase classname="test_collectives.py" name="test_scatter[first] (paddle, n=2)" time="0.005" />
    <testcase classname="test_collectives.py" name="test_scatter[last] (paddle, n=2)" time="0.005" />
    <testcase classname="test_collectives.py" name="test_reduce_scatter (paddle, n=2)" time="0.025">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_collectives.py" name="test_all_to_all (paddle, n=2)" time="0.142">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_collectives.py" name="test_barrier[first] (paddle, n=2)" time="0.208" />
    <testcase classname="test_collectives.py" name="test_barrier[last] (paddle, n=2)" time="0.214" />
    <testcase classname="test_collectives.py" name="test_mismatched_dtypes (paddle, n=2)" time="0.007" />
    <testcase classname="test_collectives.py" name="test_mismatched_shapes (paddle, n=2)" time="0.007" />
    <testcase classname="test_collectives.py" name="test_mismatched_operators (paddle, n=2)" time="0.008" />
    <testcase classname="test_distributed_checkpoints.py" name="test_saving_together_changes_nothing[momentum-fresh] (paddle, n=2)" time="0.061" />
    <testcase classname="test_distributed_checkpoints.py" name="test_saving_together_changes_nothing[momentum-trained] (paddle, n=2)" time="0.05" />
    <testcase classname="test_distributed_checkpoints.py" name="test_saving_together_changes_nothing[adamw-fresh] (paddle, n=2)" time="0.056" />
    <testcase classname="test_distributed_checkpoints.py" name="test_saving_together_changes_nothing[adamw-trained] (paddle, n=2)" time="0.085" />
    <testcase classname="test_distributed_checkpoints.py" name="test_resuming[momentum] (paddle, n=2)" time="0.059">
      <skipped message="unsupported: it refuses a nested state" />
    </testcase>
    <testcase classname="test_distributed_checkpoints.py" name="test_resuming[adamw] (paddle, n=2)" time="0.079">
      <skipped message="unsupported: it refuses a nested state" />
    </testcase>
    <testcase classname="test_distributed_checkpoints.py" name="test_resuming_with_a_plain_model[into_wrapped] (paddle, n=2)" time="0.059">
      <skipped message="unsupported: it refuses a nested state" />
    </testcase>
    <testcase classname="test_distributed_checkpoints.py" name="test_resuming_with_a_plain_model[into_plain] (paddle, n=2)" time="0.076">
      <skipped message="unsupported: it refuses a nested state" />
    </testcase>
    <testcase classname="test_distributed_checkpoints.py" name="test_resuming_twice (paddle, n=2)" time="0.062">
      <skipped message="unsupported: it refuses a nested state" />
    </testcase>
    <testcase classname="test_distributed_checkpoints.py" name="test_gradients_still_held[saving] (paddle, n=2)" time="0.055">
      <skipped message="unsupported: it refuses a nested state" />
    </testcase>
    <testcase classname="test_distributed_checkpoints.py" name="test_gradients_still_held[loading] (paddle, n=2)" time="0.059">
      <skipped message="unsupported: it refuses a nested state" />
    </testcase>
    <testcase classname="test_eval_outputs.py" name="test_none_among_outputs[tuple] (paddle, n=2)" time="0.014" />
    <testcase classname="test_eval_outputs.py" name="test_none_among_outputs[namedtuple] (paddle, n=2)" time="0.017" />
    <testcase classname="test_eval_outputs.py" name="test_none_among_outputs[dict] (paddle, n=2)" time="0.011" />
    <testcase classname="test_eval_outputs.py" name="test_only_tensors_among_outputs[tuple] (paddle, n=2)" time="0.015" />
    <testcase classname="test_eval_outputs.py" name="test_only_tensors_among_outputs[namedtuple] (paddle, n=2)" time="0.011" />
    <testcase classname="test_eval_outputs.py" name="test_only_tensors_among_outputs[dict] (paddle, n=2)" time="0.012" />
    <testcase classname="test_eval_outputs.py" name="test_none_without_wrapper[tuple] (paddle, n=2)" time="0.01" />
    <testcase classname="test_eval_outputs.py" name="test_none_without_wrapper[namedtuple] (paddle, n=2)" time="0.009" />
    <testcase classname="test_eval_outputs.py" name="test_none_without_wrapper[dict] (paddle, n=2)" time="0.01" />
    <testcase classname="test_evaluate_and_predict.py" name="test_accuracy (paddle, n=2)" time="0.033" />
    <testcase classname="test_evaluate_and_predict.py" name="test_accuracy_with_padding (paddle, n=2)" time="0.028" />
    <testcase classname="test_evaluate_and_predict.py" name="test_predictions (paddle, n=2)" time="0.018" />
    <testcase classname="test_evaluate_and_predict.py" name="test_predictions_with_padding (paddle, n=2)" time="0.021">
      <skipped message="wrong: predictions, sorted, came out as (10, 2), expected shape (9, 2) (does not reject the release)" />
    </testcase>
    <testcase classname="test_evaluate_and_predict.py" name="test_who_gets_the_predictions (paddle, n=2)" time="0.016" />
    <testcase classname="test_gradients.py" name="test_gradients_equal_the_joined_batch (paddle, n=2)" time="0.023" />
    <testcase classname="test_gradients.py" name="test_three_sgd_steps (paddle, n=2)" time="0.02" />
    <testcase classname="test_gradients.py" name="test_wrapper_options[small_buckets] (paddle, n=2)" time="0.041" />
    <testcase classname="test_gradients.py" name="test_wrapper_options[gradient_views] (paddle, n=2)" time="0.028">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_gradients.py" name="test_wrapper_options[static_graph] (paddle, n=2)" time="0.027">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_gradients.py" name="test_wrapper_options[find_unused] (paddle, n=2)" time="0.043" />
    <testcase classname="test_gradients.py" name="test_many_buckets[default] (paddle, n=2)" time="0.143" />
    <testcase classname="test_gradients.py" name="test_many_buckets[small] (paddle, n=2)" time="0.382" />
    <testcase classname="test_gradients.py" name="test_parameter_larger_than_a_bucket (paddle, n=2)" time="0.429" />
    <testcase classname="test_gradients.py" name="test_parameters_of_16_bits[bfloat16] (paddle, n=2)" time="0.013" />
    <testcase classname="test_gradients.py" name="test_parameters_of_16_bits[float16] (paddle, n=2)" time="0.163">
      <skipped message="unsupported: a kernel lacks this dtype" />
    </testcase>
    <testcase classname="test_gradients.py" name="test_batches_of_different_sizes (paddle, n=2)" time="0.017" />
    <testcase classname="test_gradients.py" name="test_loss_is_local (paddle, n=2)" time="0.019" />
    <testcase classname="test_gradients.py" name="test_overflow_reaches_every_rank[inf] (paddle, n=2)" time="0.013" />
    <testcase classname="test_gradients.py" name="test_overflow_reaches_every_rank[nan] (paddle, n=2)" time="0.01" />
    <testcase classname="test_gradients.py" name="test_forward_without_backward[True] (paddle, n=2)" time="0.025" />
    <testcase classname="test_gradients.py" name="test_forward_without_backward[False] (paddle, n=2)" time="0.023" />
    <testcase classname="test_gradients.py" name="test_backward_in_eval_mode (paddle, n=2)" time="0.011" />
    <testcase classname="test_gradients.py" name="test_layer_norm (paddle, n=2)" time="0.027" />
    <testcase classname="test_graph_shapes.py" name="test_tied_weights[default] (paddle, n=2)" time="0.033" />
    <testcase classname="test_graph_shapes.py" name="test_tied_weights[small] (paddle, n=2)" time="0.049" />
    <testcase classname="test_graph_shapes.py" name="test_layer_called_twice[default] (paddle, n=2)" time="0.035" />
    <testcase classname="test_graph_shapes.py" name="test_layer_called_twice[small] (paddle, n=2)" time="0.067" />
    <testcase classname="test_graph_shapes.py" name="test_layers_defined_in_reverse[default] (paddle, n=2)" time="0.028" />
    <testcase classname="test_graph_shapes.py" name="test_layers_defined_in_reverse[small] (paddle, n=2)" time="0.057" />
    <testcase classname="test_graph_shapes.py" name="test_embedding (paddle, n=2)" time="0.034" />
    <testcase classname="test_graph_shapes.py" name="test_sparse_embedding (paddle, n=2)" time="0.042" />
    <testcase classname="test_graph_shapes.py" name="test_recomputation[plain] (paddle, n=2)" time="0.066" />
    <testcase classname="test_graph_shapes.py" name="test_recomputation[reentrant] (paddle, n=2)" time="0.171">
      <skipped message="error: rank 1 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_graph_shapes.py" name="test_shared_layer_recomputed (paddle, n=2)" time="0.059" />
    <testcase classname="test_graph_shapes.py" name="test_two_forwards_one_backward[plain] (paddle, n=2)" time="0.014" />
    <testcase classname="test_graph_shapes.py" name="test_two_forwards_one_backward[buffers] (paddle, n=2)" time="0.016" />
    <testcase classname="test_graph_shapes.py" name="test_one_forward_two_backwards (paddle, n=2)" time="0.038">
      <skipped message="wrong: gradients came out as -0.8747, expected -0.6929, at hidden.weight, on rank 0; also wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_local_ranks.py" name="test_source_is_a_global_rank (paddle, n=2)" time="0.008" />
    <testcase classname="test_local_ranks.py" name="test_wrapping_follows_global_rank_0 (paddle, n=2)" time="0.011" />
    <testcase classname="test_local_ranks.py" name="test_hosts_get_different_samples (paddle, n=2)" time="0.016" />
    <testcase classname="test_local_ranks.py" name="test_sum_within_and_across_hosts (paddle, n=2)" time="0.291" />
    <testcase classname="test_long_runs.py" name="test_many_epochs[ordered] (paddle, n=2)" time="0.079" />
    <testcase classname="test_long_runs.py" name="test_many_epochs[shuffled] (paddle, n=2)" time="0.066" />
    <testcase classname="test_loops.py" name="test_ranks_equal_one_process (paddle, n=2)" time="1.237" />
    <testcase classname="test_loops.py" name="test_no_batch_is_lost (paddle, n=2)" time="0.201" />
    <testcase classname="test_loops.py" name="test_resumed_equals_unbroken (paddle, n=2)" time="0.067" />
    <testcase classname="test_loops.py" name="test_each_sample_once (paddle, n=2)" time="0.134" />
    <testcase classname="test_loops.py" name="test_order_follows_the_seed (paddle, n=2)" time="0.098">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_memory_pressure.py" name="test_layer_norm_after_collective[all_reduce] (paddle, n=2)" time="0.071" />
    <testcase classname="test_memory_pressure.py" name="test_layer_norm_after_collective[broadcast] (paddle, n=2)" time="0.047" />
    <testcase classname="test_messages.py" name="test_send_and_receive (paddle, n=2)" time="0.025" />
    <testcase classname="test_messages.py" name="test_messages_keep_their_order (paddle, n=2)" time="0.031" />
    <testcase classname="test_messages.py" name="test_all_gather_objects (paddle, n=2)" time="0.019" />
    <testcase classname="test_messages.py" name="test_broadcast_object (paddle, n=2)" time="0.027" />
    <testcase classname="test_messages.py" name="test_disjoint_subgroups (paddle, n=2)" time="0.01" />
    <testcase classname="test_messages.py" name="test_second_group_of_all_ranks (paddle, n=2)" time="0.307" />
    <testcase classname="test_sweeps.py" name="test_collective[repeated] (paddle, n=2)" time="10.144" />
    <testcase classname="test_optimizers.py" name="test_optimizers[momentum] (paddle, n=2)" time="0.101" />
    <testcase classname="test_sweeps.py" name="test_collective[strided] (paddle, n=2)" time="0.11">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[transposed] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_optimizers.py" name="test_optimizers[decay] (paddle, n=2)" time="0.053" />
    <testcase classname="test_sweeps.py" name="test_collective[offset] (paddle, n=2)" time="0.014" />
    <testcase classname="test_optimizers.py" name="test_optimizers[adam] (paddle, n=2)" time="0.037" />
    <testcase classname="test_optimizers.py" name="test_optimizers[adamw] (paddle, n=2)" time="0.028" />
    <testcase classname="test_optimizers.py" name="test_ways_of_clearing[zero-default] (paddle, n=2)" time="0.014" />
    <testcase classname="test_optimizers.py" name="test_ways_of_clearing[zero-views] (paddle, n=2)" time="0.025">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_optimizers.py" name="test_ways_of_clearing[none-default] (paddle, n=2)" time="0.014" />
    <testcase classname="test_optimizers.py" name="test_ways_of_clearing[none-views] (paddle, n=2)" time="0.024">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_optimizers.py" name="test_ways_of_clearing[model-default] (paddle, n=2)" time="0.015" />
    <testcase classname="test_optimizers.py" name="test_ways_of_clearing[model-views] (paddle, n=2)" time="0.024">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_optimizers.py" name="test_training_with_clipping[default] (paddle, n=2)" time="0.019" />
    <testcase classname="test_optimizers.py" name="test_training_with_clipping[views] (paddle, n=2)" time="0.023">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_optimizers.py" name="test_clipping_follows_averaging (paddle, n=2)" time="0.012" />
    <testcase classname="test_optimizers.py" name="test_step_after_an_overflow[zero] (paddle, n=2)" time="0.011" />
    <testcase classname="test_optimizers.py" name="test_step_after_an_overflow[none] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_collective[subgroup] (paddle, n=2)" time="0.287" />
    <testcase classname="test_optimizers.py" name="test_default_clearing (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_collective[without_first] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[async] (paddle, n=2)" time="0.01" />
    <testcase classname="test_other_routes.py" name="test_averaging_hook (paddle, n=2)" time="0.026">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[nonfinite] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[extreme] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[late] (paddle, n=2)" time="0.034" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-product] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-min] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-max] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-mean] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-product] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-min] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-max] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-mean] (paddle, n=2)" time="0.012">
      <skipped message="error: rank 0 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_other_routes.py" name="test_compressing_hook (paddle, n=2)" time="0.167">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-product] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_other_routes.py" name="test_hook_replaces_the_reduction (paddle, n=2)" time="0.027">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-min] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-max] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_other_routes.py" name="test_autocast (paddle, n=2)" time="0.026">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-mean] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce-float16] (paddle, n=2)" time="0.01">
      <failure message="wrong: reduce of float16 gave inf, expected 9.633, at [0], on rank 0 (rejects the release)">WRONG  test_sweeps.py::test_collective[reduce-float16]   paddle==3.3.1, 2 ranks: reduce of float16 gave inf, expected 9.633, at [0], on rank 0
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  rank 1  returned [{'input': [], 'neighbours': [], 'result': []}]
  the result of reduce: wrong on rank 0
  rank 0[0]: 6 of 6 values differ
      expected [ 9.63 10.2   9.48 11.49 15.55 14.56]
      actual   [inf inf inf inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[reduce-float16]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[reduce-float16]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce-bfloat16] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-float64] (paddle, n=2)" time="0.01" />
    <testcase classname="test_other_routes.py" name="test_loss_scaling (paddle, n=2)" time="0.038">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce-int8] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-uint8] (paddle, n=2)" time="0.009" />
    <testcase classname="test_randomness.py" name="test_dropout_differs_by_seed (paddle, n=2)" time="0.013" />
    <testcase classname="test_randomness.py" name="test_wrapper_keeps_dropout (paddle, n=2)" time="0.049" />
    <testcase classname="test_randomness.py" name="test_dropout_with_one_seed (paddle, n=2)" time="0.02" />
    <testcase classname="test_randomness.py" name="test_training_with_dropout (paddle, n=2)" time="0.057" />
    <testcase classname="test_randomness.py" name="test_training_leaves_the_generator_alone (paddle, n=2)" time="0.021" />
    <testcase classname="test_randomness.py" name="test_generator_state (paddle, n=2)" time="0.006" />
    <testcase classname="test_randomness.py" name="test_seeding_is_local (paddle, n=2)" time="0.005" />
    <testcase classname="test_randomness.py" name="test_recomputation_replays_dropout (paddle, n=2)" time="0.058" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-int16] (paddle, n=2)" time="0.227">
      <skipped message="crash: rank 1 exited with code 255 in reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_randomness.py" name="test_values_depend_on_the_layout (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-int32] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-int64] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-bool] (paddle, n=2)" time="0.009" />
    <testcase classname="test_rank0_only.py" name="test_synchronize_is_local (paddle, n=2)" time="0.175">
      <skipped message="unsupported: Paddle refuses to synchronize a CPU" />
      <system-out>On CPU this only stands in for waiting for a device's streams.</system-out>
    </testcase>
    <testcase classname="test_rank0_only.py" name="test_synchronize_on_every_rank (paddle, n=2)" time="0.064">
      <skipped message="unsupported: Paddle refuses to synchronize a CPU" />
      <system-out>On CPU this only stands in for waiting for a device's streams.</system-out>
    </testcase>
    <testcase classname="test_rank0_only.py" name="test_eval_on_every_rank[plain-barrier] (paddle, n=2)" time="0.022" />
    <testcase classname="test_rank0_only.py" name="test_eval_on_every_rank[plain-training] (paddle, n=2)" time="0.027" />
    <testcase classname="test_rank0_only.py" name="test_eval_on_every_rank[buffers-barrier] (paddle, n=2)" time="0.029" />
    <testcase classname="test_rank0_only.py" name="test_eval_on_every_rank[buffers-training] (paddle, n=2)" time="0.028" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_wrapper[barrier] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-complex64] (paddle, n=2)" time="0.354">
      <skipped message="crash: rank 1 exited with code 255 in reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_rank0_only.py" name="test_eval_through_wrapper[training] (paddle, n=2)" time="0.024" />
    <testcase classname="test_rank0_only.py" name="test_eval_with_buffer_broadcast_off[barrier] (paddle, n=2)" time="0.023">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_rank0_only.py" name="test_eval_with_buffer_broadcast_off[training] (paddle, n=2)" time="0.02">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_rank0_only.py" name="test_eval_through_inner_module[plain-barrier] (paddle, n=2)" time="0.013" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_inner_module[plain-training] (paddle, n=2)" time="0.021" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_inner_module[buffers-barrier] (paddle, n=2)" time="0.021" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_inner_module[buffers-training] (paddle, n=2)" time="0.02" />
    <testcase classname="test_rank0_only.py" name="test_empty_cache_on_every_rank (paddle, n=2)" time="0.015">
      <system-out>On CPU this only stands in for freeing a device's cached memory.</system-out>
    </testcase>
    <testcase classname="test_samplers.py" name="test_every_sample_once[ordered] (paddle, n=2)" time="0.007" />
    <testcase classname="test_samplers.py" name="test_every_sample_once[shuffled] (paddle, n=2)" time="0.006" />
    <testcase classname="test_samplers.py" name="test_padding[ordered] (paddle, n=2)" time="0.004" />
    <testcase classname="test_samplers.py" name="test_padding[shuffled] (paddle, n=2)" time="0.004" />
    <testcase classname="test_samplers.py" name="test_equal_batches[23-False] (paddle, n=2)" time="0.004" />
    <testcase classname="test_samplers.py" name="test_equal_batches[23-True] (paddle, n=2)" time="0.006" />
    <testcase classname="test_samplers.py" name="test_equal_batches[61-False] (paddle, n=2)" time="0.039" />
    <testcase classname="test_samplers.py" name="test_equal_batches[61-True] (paddle, n=2)" time="0.017" />
    <testcase classname="test_samplers.py" name="test_drop_last (paddle, n=2)" time="0.014" />
    <testcase classname="test_samplers.py" name="test_dropped_tail[ordered] (paddle, n=2)" time="0.049">
      <skipped message="unsupported: DistributedBatchSampler always pads" />
    </testcase>
    <testcase classname="test_samplers.py" name="test_dropped_tail[shuffled] (paddle, n=2)" time="0.027">
      <skipped message="unsupported: DistributedBatchSampler always pads" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce-complex128] (paddle, n=2)" time="0.359">
      <skipped message="crash: rank 0 exited with code 255 in reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_samplers.py" name="test_length[1-False] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-float16] (paddle, n=2)" time="0.007" />
    <testcase classname="test_samplers.py" name="test_length[1-True] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-bfloat16] (paddle, n=2)" time="0.008" />
    <testcase classname="test_samplers.py" name="test_length[23-False] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-float64] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-int8] (paddle, n=2)" time="0.007" />
    <testcase classname="test_samplers.py" name="test_length[23-True] (paddle, n=2)" time="0.008" />
    <testcase classname="test_samplers.py" name="test_length[48-False] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-uint8] (paddle, n=2)" time="0.011" />
    <testcase classname="test_samplers.py" name="test_length[48-True] (paddle, n=2)" time="0.007" />
    <testcase classname="test_samplers.py" name="test_tiny_data_set[ordered] (paddle, n=2)" time="0.004" />
    <testcase classname="test_samplers.py" name="test_tiny_data_set[shuffled] (paddle, n=2)" time="0.004" />
    <testcase classname="test_samplers.py" name="test_order_without_shuffling (paddle, n=2)" time="0.012" />
    <testcase classname="test_samplers.py" name="test_epochs_differ (paddle, n=2)" time="0.007" />
    <testcase classname="test_samplers.py" name="test_epoch_is_repeatable (paddle, n=2)" time="0.023" />
    <testcase classname="test_samplers.py" name="test_shuffle_ignores_global_seeds (paddle, n=2)" time="0.006" />
    <testcase classname="test_samplers.py" name="test_sampler_seed (paddle, n=2)" time="0.151">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_samplers.py" name="test_without_set_epoch (paddle, n=2)" time="0.044" />
    <testcase classname="test_samplers.py" name="test_how_samples_are_dealt (paddle, n=2)" time="0.037" />
    <testcase classname="test_sharded_random.py" name="test_split_arange[even-eager] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-int16] (paddle, n=2)" time="0.435">
      <skipped message="crash: rank 0 exited with code 255 in broadcast() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-int32] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-int64] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-bool] (paddle, n=2)" time="0.017" />
    <testcase classname="test_sharded_random.py" name="test_split_arange[even-graph] (paddle, n=2)" time="0.212">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_split_arange[uneven-eager] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sharded_random.py" name="test_split_arange[uneven-graph] (paddle, n=2)" time="0.03">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_replicated_arange[eager] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-complex64] (paddle, n=2)" time="0.382">
      <skipped message="crash: rank 0 exited with code 255 in broadcast() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_replicated_arange[graph] (paddle, n=2)" time="0.33">
      <failure message="error: rank 1 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_replicated_arange[graph]   paddle==3.3.1, 2 ranks: rank 1 raised AttributeError: In transformed code:
  Promise: Every replica of an arange is the whole of it.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 0 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 0 output:
      W0104 13:18:05.796795  8230 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  rank 1 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 1 output:
      W0104 13:18:05.723496  8229 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly. https://github.com/PaddlePaddle/Paddle/pull/71666
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_replicated_arange[graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_replicated_arange[graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_shards_form_one_permutation[even-eager] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_shards_form_one_permutation[even-graph] (paddle, n=2)" time="0.031">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_shards_form_one_permutation[uneven-eager] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sharded_random.py" name="test_shards_form_one_permutation[uneven-graph] (paddle, n=2)" time="0.03">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[rand-even-eager] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[rand-even-graph] (paddle, n=2)" time="0.031">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[rand-uneven-eager] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[rand-uneven-graph] (paddle, n=2)" time="0.029">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randn-even-eager] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-complex128] (paddle, n=2)" time="0.471">
      <skipped message="crash: rank 1 exited with code 255 in broadcast() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-float16] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-bfloat16] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-float64] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-int8] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-uint8] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randn-even-graph] (paddle, n=2)" time="0.377">
      <failure message="error: rank 0 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_shards_differ[randn-even-graph]   paddle==3.3.1, 2 ranks: rank 0 raised AttributeError: In transformed code:
  Promise: With one seed, shards do not repeat each other.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 0 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 0 output:
      W0104 13:18:06.206645  8448 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  rank 1 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 1 output:
      W0104 13:18:06.329751  8447 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly. https://github.com/PaddlePaddle/Paddle/pull/71666
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_shards_differ[randn-even-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_shards_differ[randn-even-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randn-uneven-eager] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-int16] (paddle, n=2)" time="0.333">
      <skipped message="crash: rank 1 exited with code 255 in all_gather() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-int32] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-int64] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-bool] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randn-uneven-graph] (paddle, n=2)" time="0.5">
      <failure message="error: rank 1 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_shards_differ[randn-uneven-graph]   paddle==3.3.1, 2 ranks: rank 1 raised AttributeError: In transformed code:
  Promise: With one seed, shards do not repeat each other.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 0 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 0 output:
      W0104 13:18:06.716530  8470 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  rank 1 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 1 output:
      W0104 13:18:06.655361  8469 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly. https://github.com/PaddlePaddle/Paddle/pull/71666
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_shards_differ[randn-uneven-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_shards_differ[randn-uneven-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randint-even-eager] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-complex64] (paddle, n=2)" time="0.405">
      <skipped message="crash: rank 0 exited with code 255 in all_gather() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randint-even-graph] (paddle, n=2)" time="0.338">
      <failure message="error: rank 0 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_shards_differ[randint-even-graph]   paddle==3.3.1, 2 ranks: rank 0 raised AttributeError: In transformed code:
  Promise: With one seed, shards do not repeat each other.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 0 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 1 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly. https://github.com/PaddlePaddle/Paddle/pull/71666
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_shards_differ[randint-even-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_shards_differ[randint-even-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randint-uneven-eager] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-complex128] (paddle, n=2)" time="0.463">
      <skipped message="crash: rank 0 exited with code 255 in all_gather() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[gather-float16] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-bfloat16] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-float64] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-int8] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randint-uneven-graph] (paddle, n=2)" time="0.462">
      <failure message="error: rank 1 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_shards_differ[randint-uneven-graph]   paddle==3.3.1, 2 ranks: rank 1 raised AttributeError: In transformed code:
  Promise: With one seed, shards do not repeat each other.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 0 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 1 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly. https://github.com/PaddlePaddle/Paddle/pull/71666
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_shards_differ[randint-uneven-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_shards_differ[randint-uneven-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[gather-uint8] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sharded_random.py" name="test_rand_like_shards_differ (paddle, n=2)" time="0.204">
      <skipped message="wrong: the premise fails: the tensor is not split: shard 0 has 840 values (does not reject the release)" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[rand-eager] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-int16] (paddle, n=2)" time="0.347">
      <skipped message="crash: rank 0 exited with code 255 in gather() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[gather-int32] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-int64] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-bool] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[rand-graph] (paddle, n=2)" time="0.287">
      <failure message="error: rank 0 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_replicas_agree[rand-graph]   paddle==3.3.1, 2 ranks: rank 0 raised AttributeError: In transformed code:
  Promise: With one seed, replicas are the same.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 0 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 0 output:
      W0104 13:18:08.177739  8537 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  rank 1 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 1 output:
      W0104 13:18:08.183313  8539 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly. https://github.com/PaddlePaddle/Paddle/pull/71666
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_replicas_agree[rand-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_replicas_agree[rand-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[randn-eager] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-complex64] (paddle, n=2)" time="0.306">
      <skipped message="crash: rank 1 exited with code 255 in gather() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[randn-graph] (paddle, n=2)" time="0.379">
      <failure message="error: rank 0 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_replicas_agree[randn-graph]   paddle==3.3.1, 2 ranks: rank 0 raised AttributeError: In transformed code:
  Promise: With one seed, replicas are the same.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 0 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 0 output:
      W0104 13:18:08.563808  8571 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  rank 1 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 1 output:
      W0104 13:18:08.572292  8570 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly. https://github.com/PaddlePaddle/Paddle/pull/71666
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_replicas_agree[randn-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_replicas_agree[randn-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[randint-eager] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-complex128] (paddle, n=2)" time="0.388">
      <skipped message="crash: rank 1 exited with code 255 in gather() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[scatter-float16] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-bfloat16] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-float64] (paddle, n=2)" time="0.018" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-int8] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-uint8] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[randint-graph] (paddle, n=2)" time="0.446">
      <failure message="error: rank 0 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_replicas_agree[randint-graph]   paddle==3.3.1, 2 ranks: rank 0 raised AttributeError: In transformed code:
  Promise: With one seed, replicas are the same.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 0 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 1 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly. https://github.com/PaddlePaddle/Paddle/pull/71666
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_replicas_agree[randint-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_replicas_agree[randint-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[randperm-eager] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-int16] (paddle, n=2)" time="0.3">
      <skipped message="crash: rank 1 exited with code 255 in scatter() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[scatter-int32] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-int64] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-bool] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[randperm-graph] (paddle, n=2)" time="0.415">
      <failure message="error: rank 1 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_replicas_agree[randperm-graph]   paddle==3.3.1, 2 ranks: rank 1 raised AttributeError: In transformed code:
  Promise: With one seed, replicas are the same.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:48
  rank 0 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 0 output:
      W0104 13:18:09.450567  8617 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  rank 1 stack (14 of 60 lines):
      	train_program = self._append_backward(train_program)
          File "paddle/base/wrapped_decorator.py", line 50, in wrapper
      	return decorated(*args, **kwargs)
          File "paddle/base/dygraph/base.py", line 114, in __impl__
      	return func(*args, **kwargs)
          File "paddle/jit/dy2static/pir_partial_program.py", line 1201, in _append_backward
      	whole_program.apply_dist_pass_for_whole_program()
          File "paddle/jit/dy2static/pir_partial_program.py", line 389, in apply_dist_pass_for_whole_program
      	paddle.distributed.auto_parallel.static.mix_to_dist_pass.apply_mix2dist_pass(
          File "paddle/distributed/auto_parallel/static/mix_to_dist_pass.py", line 137, in apply_mix2dist_pass
      	_complete_op_dist_attr(program, block=block)
          File "paddle/distributed/auto_parallel/static/utils.py", line 1131, in _complete_op_dist_attr
      	tmp_op_dist_attr = operand.get_defining_op().dist_attr
          AttributeError: 'NoneType' object has no attribute 'dist_attr'
  rank 1 output:
      W0104 13:18:09.435163  8616 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly. https://github.com/PaddlePaddle/Paddle/pull/71666
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_replicas_agree[randperm-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_replicas_agree[randperm-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seed_decides[rand-split] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[rand-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[randn-split] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[randn-replicated] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[randint-split] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[randint-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[randperm-split] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[randperm-replicated] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sharded_random.py" name="test_gathered_equals_shards[randint-even] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sharded_random.py" name="test_gathered_equals_shards[randint-uneven] (paddle, n=2)" time="0.021" />
    <testcase classname="test_sharded_random.py" name="test_gathered_equals_shards[randperm-even] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sharded_random.py" name="test_gathered_equals_shards[randperm-uneven] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sharded_random.py" name="test_permutation_with_different_seeds (paddle, n=2)" time="0.021" />
    <testcase classname="test_structures.py" name="test_backward_through_containers[list] (paddle, n=2)" time="0.049" />
    <testcase classname="test_structures.py" name="test_backward_through_containers[dict] (paddle, n=2)" time="0.03" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-complex64] (paddle, n=2)" time="0.482">
      <skipped message="crash: rank 1 exited with code 255 in scatter() (does not reject the release)" />
    </testcase>
    <testcase classname="test_structures.py" name="test_backward_through_nested_containers[tuple-in-tuple] (paddle, n=2)" time="0.024" />
    <testcase classname="test_structures.py" name="test_backward_through_nested_containers[list-in-dict] (paddle, n=2)" time="0.015" />
    <testcase classname="test_structures.py" name="test_backward_through_nested_containers[dicts-in-list] (paddle, n=2)" time="0.022" />
    <testcase classname="test_structures.py" name="test_number_among_outputs (paddle, n=2)" time="0.013" />
    <testcase classname="test_structures.py" name="test_output_keeps_its_type[list] (paddle, n=2)" time="0.01" />
    <testcase classname="test_structures.py" name="test_output_keeps_its_type[namedtuple] (paddle, n=2)" time="0.005" />
    <testcase classname="test_structures.py" name="test_output_keeps_its_type[ordered-dict] (paddle, n=2)" time="0.008" />
    <testcase classname="test_structures.py" name="test_nested_inputs[tuple-in-tuple] (paddle, n=2)" time="0.007" />
    <testcase classname="test_structures.py" name="test_nested_inputs[list-in-dict] (paddle, n=2)" time="0.008" />
    <testcase classname="test_structures.py" name="test_nested_inputs[dicts-in-list] (paddle, n=2)" time="0.007" />
    <testcase classname="test_structures.py" name="test_nested_inputs[namedtuple] (paddle, n=2)" time="0.011" />
    <testcase classname="test_structures.py" name="test_keyword_inputs (paddle, n=2)" time="0.006" />
    <testcase classname="test_uneven_work.py" name="test_join[plain] (paddle, n=2)" time="0.201">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[scatter-complex128] (paddle, n=2)" time="0.393">
      <skipped message="crash: rank 1 exited with code 255 in scatter() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-float16] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_uneven_work.py" name="test_join[buffers] (paddle, n=2)" time="0.072">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-bfloat16] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_uneven_work.py" name="test_uneven_evaluation (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-float64] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-int8] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-uint8] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-int16] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-int32] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-int64] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-bool] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-complex64] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-complex128] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-float16] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-bfloat16] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-float64] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-int8] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-uint8] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-int16] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-int32] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-int64] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-bool] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-complex64] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-complex128] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-float16] (paddle, n=2)" time="0.006" />
    <testcase classname="test_uneven_work.py" name="test_straggler (paddle, n=2)" time="0.327" />
    <testcase classname="test_uneven_work.py" name="test_logging_on_rank0 (paddle, n=2)" time="0.039" />
    <testcase classname="test_uneven_work.py" name="test_private_model_on_rank0 (paddle, n=2)" time="0.036" />
    <testcase classname="test_uneven_work.py" name="test_own_collective_between_steps (paddle, n=2)" time="0.036" />
    <testcase classname="test_unused_parameters.py" name="test_unused_on_every_rank (paddle, n=2)" time="0.036" />
    <testcase classname="test_unused_parameters.py" name="test_unused_on_some_ranks[default] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-bfloat16] (paddle, n=2)" time="0.336" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-float64] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-int8] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-uint8] (paddle, n=2)" time="0.008" />
    <testcase classname="test_unused_parameters.py" name="test_unused_on_some_ranks[small] (paddle, n=2)" time="0.086" />
    <testcase classname="test_unused_parameters.py" name="test_unused_in_some_steps[zero] (paddle, n=2)" time="0.032" />
    <testcase classname="test_unused_parameters.py" name="test_unused_in_some_steps[none] (paddle, n=2)" time="0.029" />
    <testcase classname="test_unused_parameters.py" name="test_unused_by_rank_and_step[zero] (paddle, n=2)" time="0.028" />
    <testcase classname="test_unused_parameters.py" name="test_unused_by_rank_and_step[none] (paddle, n=2)" time="0.027" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-int16] (paddle, n=2)" time="0.236">
      <skipped message="crash: rank 0 exited with code 255 in all_gather_tensor() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-int32] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-int64] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-bool] (paddle, n=2)" time="0.007" />
    <testcase classname="test_unused_parameters.py" name="test_output_that_the_loss_ignores (paddle, n=2)" time="0.152">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) A serious error has occurred here. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, There may be several reasons for this error: 1) Please note that all forward outputs de... (does not reject the release)" />
    </testcase>
    <testcase classname="test_unused_parameters.py" name="test_unused_in_a_static_graph (paddle, n=2)" time="0.022">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_unused_parameters.py" name="test_used_only_without_sync (paddle, n=2)" time="0.022" />
    <testcase classname="test_unused_parameters.py" name="test_gradient_of_an_unused_parameter (paddle, n=2)" time="0.007" />
    <testcase classname="test_unused_parameters.py" name="test_unused_without_detection[1] (paddle, n=2)" time="0.006" />
    <testcase classname="test_unused_parameters.py" name="test_unused_without_detection[2] (paddle, n=2)" time="0.01" />
    <testcase classname="test_unused_parameters.py" name="test_unused_on_one_rank_without_detection (paddle, n=2)" time="0.008" />
    <testcase classname="test_unused_parameters.py" name="test_heads_are_never_mixed (paddle, n=2)" time="0.02" />
    <testcase classname="test_wrapping.py" name="test_parameters_are_broadcast (paddle, n=2)" time="0.019" />
    <testcase classname="test_wrapping.py" name="test_frozen_parameters_are_broadcast[first] (paddle, n=2)" time="0.016" />
    <testcase classname="test_wrapping.py" name="test_frozen_parameters_are_broadcast[last] (paddle, n=2)" time="0.016" />
    <testcase classname="test_wrapping.py" name="test_broadcast_can_be_switched_off (paddle, n=2)" time="0.03">
      <skipped message="unsupported: the wrapper has no option like broadcast_parameters" />
    </testcase>
    <testcase classname="test_wrapping.py" name="test_forward_is_local[True] (paddle, n=2)" time="0.01" />
    <testcase classname="test_wrapping.py" name="test_forward_is_local[False] (paddle, n=2)" time="0.017" />
    <testcase classname="test_wrapping.py" name="test_training_with_frozen_parameters[first] (paddle, n=2)" time="0.022" />
    <testcase classname="test_wrapping.py" name="test_training_with_frozen_parameters[last] (paddle, n=2)" time="0.02" />
    <testcase classname="test_wrapping.py" name="test_float64_parameters (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-complex64] (paddle, n=2)" time="0.354">
      <skipped message="crash: rank 1 exited with code 255 in all_gather_tensor() (does not reject the release)" />
    </testcase>
    <testcase classname="test_wrapping.py" name="test_float16_parameters (paddle, n=2)" time="0.034">
      <failure message="wrong: gradients came out as inf, expected 0.5, on ranks 0 and 1 (rejects the release)">WRONG  test_wrapping.py::test_float16_parameters   paddle==3.3.1, 2 ranks: gradients came out as inf, expected 0.5, on ranks 0 and 1
  Promise: A float16 model's gradients are averaged.
  rank 0  returned [[inf inf inf] [inf inf inf] [inf inf inf]]
  rank 1  returned [[inf inf inf] [inf inf inf] [inf inf inf]]
  gradients: wrong on ranks 0, 1
  rank 0: 9 of 9 values differ
      expected [0.5 0.5 0.5 ... 0.5 0.5 0.5]
      actual   [inf inf inf ... inf inf inf]
  rank 1: 9 of 9 values differ
      expected [0.5 0.5 0.5 ... 0.5 0.5 0.5]
      actual   [inf inf inf ... inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case test_wrapping.py::test_float16_parameters --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro test_wrapping.py::test_float16_parameters --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_wrapping.py" name="test_two_models_in_turn (paddle, n=2)" time="0.022" />
    <testcase classname="test_wrapping.py" name="test_two_models_in_one_loss (paddle, n=2)" time="0.008" />
    <testcase classname="test_wrapping.py" name="test_wrapping_after_training_alone (paddle, n=2)" time="0.013" />
    <testcase classname="test_wrapping.py" name="test_optimizer_made_before_wrapping (paddle, n=2)" time="0.012" />
    <testcase classname="test_wrapping.py" name="test_attributes_of_the_wrapper (paddle, n=2)" time="0.004" />
    <testcase classname="test_wrapping.py" name="test_names_in_the_wrappers_state (paddle, n=2)" time="0.003" />
    <testcase classname="test_wrapping.py" name="test_wrapping_a_frozen_model (paddle, n=2)" time="0.09" />
    <testcase classname="test_wrapping.py" name="test_models_that_differ (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-complex128] (paddle, n=2)" time="0.333">
      <skipped message="crash: rank 0 exited with code 255 in all_gather_tensor() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-float16] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-bfloat16] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-float64] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-int8] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-uint8] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-int16] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-int32] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-int64] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-bool] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-complex64] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-complex128] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-float16] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-bfloat16] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-float64] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-int8] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-uint8] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-int16] (paddle, n=2)" time="0.023">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-int32] (paddle, n=2)" time="0.022">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-int64] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-bool] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-complex64] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_unseeded_permutation (paddle, n=2)" time="0.397">
      <skipped message="wrong: the shards hold 840 values, and only 634 of the 840 expected ones (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-complex128] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-float16] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[send-bfloat16] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[send-float64] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[send-int8] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[send-uint8] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[send-int16] (paddle, n=2)" time="0.119">
      <skipped message="crash: rank 1 exited with code 255 in receive() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-int32] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[send-int64] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[send-bool] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sharded_random.py" name="test_unseeded_shards_differ[rand] (paddle, n=2)" time="0.373" />
    <testcase classname="test_sweeps.py" name="test_collective[send-complex64] (paddle, n=2)" time="0.401">
      <skipped message="crash: rank 1 exited with code 255 in receive() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_unseeded_shards_differ[randint] (paddle, n=2)" time="0.433" />
    <testcase classname="test_sweeps.py" name="test_collective[send-complex128] (paddle, n=2)" time="0.432">
      <skipped message="crash: rank 1 exited with code 255 in receive() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce-scalar] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-empty] (paddle, n=2)" time="0.009">
      <skipped message="error: rank 1 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/reduce.cc:28] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce-odd] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-large] (paddle, n=2)" time="0.044" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-scalar] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-empty] (paddle, n=2)" time="0.009">
      <skipped message="error: rank 1 raised ValueError: (InvalidArgument) Size of tensor should be greater than 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-odd] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-large] (paddle, n=2)" time="0.108" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-scalar] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sharded_random.py" name="test_unseeded_replicas_agree[rand] (paddle, n=2)" time="0.441">
      <skipped message="wrong: replicas, compared with rank 0, came out as 0.3968, expected 0.5269, on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-empty] (paddle, n=2)" time="0.226">
      <skipped message="crash: rank 1 died of SIGFPE in all_gather() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-odd] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_unseeded_replicas_agree[randperm] (paddle, n=2)" time="0.411">
      <skipped message="wrong: replicas, compared with rank 0, came out as 600, expected 837, on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-large] (paddle, n=2)" time="0.201" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-scalar] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-empty] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-odd] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-large] (paddle, n=2)" time="0.045" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-scalar] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-empty] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-odd] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-large] (paddle, n=2)" time="0.055" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-scalar] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-empty] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-odd] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-large] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-scalar] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-empty] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-odd] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-large] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_replicas_with_different_seeds[rand] (paddle, n=2)" time="0.469" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-empty] (paddle, n=2)" time="0.235">
      <skipped message="crash: rank 0 died of SIGFPE in all_gather_tensor() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-odd] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-large] (paddle, n=2)" time="0.121" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-empty] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-odd] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-large] (paddle, n=2)" time="0.016">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-empty] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-odd] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-large] (paddle, n=2)" time="0.027">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-scalar] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[send-empty] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[send-odd] (paddle, n=2)" time="0.004" />
    <testcase classname="test_sweeps.py" name="test_collective[send-large] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-strided] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce-transposed] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce-offset] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-strided] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-transposed] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-offset] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-strided] (paddle, n=2)" time="0.005">
      <failure message="unsupported: Paddle refuses a strided tensor (rejects the release)">UNSUPPORTED  test_sweeps.py::test_collective[all_gather-strided]   paddle==3.3.1, 2 ranks: Paddle refuses a strided tensor
  Promise: A collective gives what NumPy gives, and changes no other value.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[all_gather-strided]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-transposed] (paddle, n=2)" time="0.006">
      <failure message="unsupported: Paddle refuses a strided tensor (rejects the release)">UNSUPPORTED  test_sweeps.py::test_collective[all_gather-transposed]   paddle==3.3.1, 2 ranks: Paddle refuses a strided tensor
  Promise: A collective gives what NumPy gives, and changes no other value.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[all_gather-transposed]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-offset] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-strided] (paddle, n=2)" time="0.024">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[gather-transposed] (paddle, n=2)" time="0.024">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_replicas_with_different_seeds[randn] (paddle, n=2)" time="0.384" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-offset] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-strided] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-transposed] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-offset] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-strided] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-transposed] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-offset] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-strided] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-transposed] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-offset] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-strided] (paddle, n=2)" time="0.005">
      <failure message="unsupported: Paddle refuses a strided tensor (rejects the release)">UNSUPPORTED  test_sweeps.py::test_collective[all_gather_tensor-strided]   paddle==3.3.1, 2 ranks: Paddle refuses a strided tensor
  Promise: A collective gives what NumPy gives, and changes no other value.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[all_gather_tensor-strided]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-transposed] (paddle, n=2)" time="0.006">
      <failure message="unsupported: Paddle refuses a strided tensor (rejects the release)">UNSUPPORTED  test_sweeps.py::test_collective[all_gather_tensor-transposed]   paddle==3.3.1, 2 ranks: Paddle refuses a strided tensor
  Promise: A collective gives what NumPy gives, and changes no other value.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[all_gather_tensor-transposed]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-offset] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-strided] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-transposed] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-offset] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-strided] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-transposed] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-offset] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-strided] (paddle, n=2)" time="0.177">
      <failure message="unsupported: Paddle refuses a strided tensor (rejects the release)">UNSUPPORTED  test_sweeps.py::test_collective[send-strided]   paddle==3.3.1, 2 ranks: Paddle refuses a strided tensor
  Promise: A collective gives what NumPy gives, and changes no other value.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[send-strided]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_replicas_with_different_seeds[randint] (paddle, n=2)" time="0.431" />
    <testcase classname="test_sharded_random.py" name="test_replicas_with_different_seeds[randperm] (paddle, n=2)" time="0.469" />
    <testcase classname="test_crashes.py" name="test_kill_and_restart[etcd] (paddle, n=2)" time="0.03">
      <skipped message="skipped: restarts need the program etcd on the PATH, and --with etcd3" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-transposed] (paddle, n=2)" time="0.677">
      <failure message="unsupported: Paddle refuses a strided tensor (rejects the release)">UNSUPPORTED  test_sweeps.py::test_collective[send-transposed]   paddle==3.3.1, 2 ranks: Paddle refuses a strided tensor
  Promise: A collective gives what NumPy gives, and changes no other value.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[send-transposed]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-offset] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-into_strided] (paddle, n=2)" time="0.014">
      <skipped message="wrong: all_gather of float32 gave 3.056, expected 2.708, at [0], on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-into_transposed] (paddle, n=2)" time="0.012">
      <skipped message="wrong: all_gather of float32 gave 3.056, expected 2.708, at [0], on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-into_offset] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-into_strided] (paddle, n=2)" time="0.012">
      <skipped message="wrong: gather of float32 gave 3.056, expected 2.708, at [0], on rank 0 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[gather-into_transposed] (paddle, n=2)" time="0.011">
      <skipped message="wrong: gather of float32 gave 3.056, expected 2.708, at [0], on rank 0 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[gather-into_offset] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-into_strided] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[scatter-into_transposed] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[scatter-into_offset] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-into_strided] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-into_transposed] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-into_offset] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-into_strided] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-into_transposed] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-into_offset] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-into_strided] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-into_transposed] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-into_offset] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-into_strided] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-into_transposed] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-into_offset] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-into_strided] (paddle, n=2)" time="0.02">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-into_transposed] (paddle, n=2)" time="0.025">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-into_offset] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-into_strided] (paddle, n=2)" time="0.015">
      <skipped message="wrong: send of float32 gave 3.056, expected 2.708, at [0], on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-into_transposed] (paddle, n=2)" time="0.011">
      <skipped message="wrong: send of float32 gave 3.056, expected 2.708, at [0], on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-into_offset] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-last_root] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-last_root] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-last_root] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-last_root] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[send-last_root] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-subgroup] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-without_first] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-subgroup] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-without_first] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-subgroup] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-without_first] (paddle, n=2)" time="0.082">
      <skipped message="error: rank 1 raised RuntimeError: The group should not be None and all ranks which invoke this operation should be the member of this group. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[gather-subgroup] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-without_first] (paddle, n=2)" time="0.01">
      <skipped message="wrong: gather of float32 gave [], expected [array([[4.234487 , 5.224554 , 7.8774757],        [2.2342525, 5.1770988, 6.556068 ]], dtype=float32)], on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[scatter-subgroup] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-without_first] (paddle, n=2)" time="0.007">
      <skipped message="wrong: scatter of float32 gave 0, expected 4.234, at [0], on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-subgroup] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-without_first] (paddle, n=2)" time="0.014">
      <skipped message="wrong: reduce_scatter of float32 gave 0, expected 6.122, at [0], on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-subgroup] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-without_first] (paddle, n=2)" time="0.008">
      <skipped message="wrong: all_to_all of float32 gave [], expected [array([[4.234487 , 5.224554 , 7.8774757],        [2.2342525, 5.1770988, 6.556068 ]], dtype=float32)], on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-subgroup] (paddle, n=2)" time="0.007" />
    <testcase classname="test_distributed_checkpoints.py" name="test_resuming_under_another_strategy (paddle, n=2)" time="0.885">
      <skipped message="unsupported: group_sharded_parallel refuses a CPU" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-without_first] (paddle, n=2)" time="0.349">
      <skipped message="error: rank 1 raised RuntimeError: The group should not be None and all ranks which invoke this operation should be the member of this group. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-subgroup] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-without_first] (paddle, n=2)" time="0.013">
      <skipped message="wrong: reduce_scatter_tensor of float32 gave 0, expected 6.122, at [0], on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-subgroup] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-without_first] (paddle, n=2)" time="0.011">
      <skipped message="wrong: all_to_all_tensor of float32 gave 0, expected 4.234, at [0], on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-subgroup] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[send-without_first] (paddle, n=2)" time="0.001">
      <skipped message="skipped: a message needs a group of 2 ranks" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce-async] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-async] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-async] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-async] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-async] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-async] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_generated.py" name="test_random_models (paddle, n=2)" time="0.29" />
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-async] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-async] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-async] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-async] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-async] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-nonfinite] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-extreme] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-nonfinite] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-extreme] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-nonfinite] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-extreme] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-nonfinite] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-extreme] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-nonfinite] (paddle, n=2)" time="0.024" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-extreme] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-nonfinite] (paddle, n=2)" time="0.022">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-extreme] (paddle, n=2)" time="0.023">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-nonfinite] (paddle, n=2)" time="0.022">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-extreme] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-nonfinite] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-extreme] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-nonfinite] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-extreme] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-nonfinite] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-extreme] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-nonfinite] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_collective[send-extreme] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce-late] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_collective[broadcast-late] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_collective[all_gather-late] (paddle, n=2)" time="0.033" />
    <testcase classname="test_sweeps.py" name="test_collective[gather-late] (paddle, n=2)" time="0.035" />
    <testcase classname="test_sweeps.py" name="test_collective[scatter-late] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter-late] (paddle, n=2)" time="0.032">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all-late] (paddle, n=2)" time="0.033">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_gather_tensor-late] (paddle, n=2)" time="0.032" />
    <testcase classname="test_sweeps.py" name="test_collective[reduce_scatter_tensor-late] (paddle, n=2)" time="0.034">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[all_to_all_tensor-late] (paddle, n=2)" time="0.031">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[send-late] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_collective[product-float16] (paddle, n=2)" time="0.019">
      <failure message="wrong: all_reduce of float16 gave inf, expected 8.039, at [0], on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_collective[product-float16]   paddle==3.3.1, 2 ranks: all_reduce of float16 gave inf, expected 8.039, at [0], on ranks 0 and 1
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  rank 1  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf] [inf inf inf]]]}]
  the result of all_reduce: wrong on ranks 0, 1
  rank 0[0]: 6 of 6 values differ
      expected [ 8.04   9.516  6.75   5.695 11.58  13.22 ]
      actual   [inf inf inf inf inf inf]
  rank 1[0]: 6 of 6 values differ
      expected [ 8.04   9.516  6.75   5.695 11.58  13.22 ]
      actual   [inf inf inf inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[product-float16]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[product-float16]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[product-bfloat16] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sweeps.py" name="test_collective[product-float64] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sweeps.py" name="test_collective[product-int8] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[product-uint8] (paddle, n=2)" time="0.013" />
    <testcase classname="test_large_sizes.py" name="test_large_collective[all_reduce] (paddle, n=2)" time="0.907" />
    <testcase classname="test_large_sizes.py" name="test_large_collective[broadcast] (paddle, n=2)" time="0.21" />
    <testcase classname="test_large_sizes.py" name="test_large_collective[all_gather] (paddle, n=2)" time="0.166" />
    <testcase classname="test_large_sizes.py" name="test_large_data_set[ordered] (paddle, n=2)" time="0.098" />
    <testcase classname="test_sweeps.py" name="test_collective[product-int16] (paddle, n=2)" time="0.648">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[product-int32] (paddle, n=2)" time="0.012" />
    <testcase classname="test_large_sizes.py" name="test_large_data_set[shuffled] (paddle, n=2)" time="0.132" />
    <testcase classname="test_sweeps.py" name="test_collective[product-int64] (paddle, n=2)" time="0.014" />
    <testcase classname="test_launchers.py" name="test_spawned_ranks_know_their_place (paddle, n=2)" time="0.007" />
    <testcase classname="test_launchers.py" name="test_variables_of_the_launcher (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[product-bool] (paddle, n=2)" time="0.014" />
    <testcase classname="test_local_ranks.py" name="test_local_and_global_numbers (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[product-complex64] (paddle, n=2)" time="0.423">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_long_runs.py" name="test_many_accumulations_without_sync (paddle, n=2)" time="0.527" />
    <testcase classname="test_sweeps.py" name="test_collective[product-complex128] (paddle, n=2)" time="0.456">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[min-float16] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[min-bfloat16] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_collective[min-float64] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[min-int8] (paddle, n=2)" time="0.014" />
    <testcase classname="test_sweeps.py" name="test_collective[min-uint8] (paddle, n=2)" time="0.01" />
    <testcase classname="test_long_runs.py" name="test_many_calls[all_reduce] (paddle, n=2)" time="0.483" />
    <testcase classname="test_sweeps.py" name="test_collective[min-int16] (paddle, n=2)" time="0.325">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[min-int32] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[min-int64] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[min-bool] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[max-float16] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[max-bfloat16] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[max-float64] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[max-int8] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[max-uint8] (paddle, n=2)" time="0.006" />
    <testcase classname="test_long_runs.py" name="test_many_calls[reduce] (paddle, n=2)" time="0.361" />
    <testcase classname="test_long_runs.py" name="test_many_calls[broadcast] (paddle, n=2)" time="0.262" />
    <testcase classname="test_sweeps.py" name="test_collective[max-int16] (paddle, n=2)" time="0.383">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[max-int32] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[max-int64] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[max-bool] (paddle, n=2)" time="0.006" />
    <testcase classname="test_long_runs.py" name="test_many_calls[all_gather] (paddle, n=2)" time="0.378" />
    <testcase classname="test_long_runs.py" name="test_many_calls[reduce_scatter] (paddle, n=2)" time="0.023">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_long_runs.py" name="test_many_calls[all_to_all] (paddle, n=2)" time="0.178">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[mean-float16] (paddle, n=2)" time="0.496">
      <skipped message="error: rank 0 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_long_runs.py" name="test_many_draws (paddle, n=2)" time="0.049" />
    <testcase classname="test_sweeps.py" name="test_collective[mean-bfloat16] (paddle, n=2)" time="0.014">
      <skipped message="error: rank 0 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[mean-float64] (paddle, n=2)" time="0.012">
      <skipped message="error: rank 0 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_long_runs.py" name="test_many_distributed_draws[split] (paddle, n=2)" time="0.043" />
    <testcase classname="test_sweeps.py" name="test_collective[mean-complex64] (paddle, n=2)" time="0.017">
      <skipped message="error: rank 1 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[mean-complex128] (paddle, n=2)" time="0.016">
      <skipped message="error: rank 1 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[product-scalar] (paddle, n=2)" time="0.01" />
    <testcase classname="test_long_runs.py" name="test_many_distributed_draws[replicated] (paddle, n=2)" time="0.039" />
    <testcase classname="test_sweeps.py" name="test_collective[product-empty] (paddle, n=2)" time="0.013">
      <skipped message="error: rank 0 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[product-odd] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[product-large] (paddle, n=2)" time="0.027" />
    <testcase classname="test_sweeps.py" name="test_collective[min-scalar] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[min-empty] (paddle, n=2)" time="0.014">
      <skipped message="error: rank 0 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[min-odd] (paddle, n=2)" time="0.009" />
    <testcase classname="test_long_runs.py" name="test_many_saves (paddle, n=2)" time="0.102" />
    <testcase classname="test_sweeps.py" name="test_collective[min-large] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_collective[max-scalar] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[max-empty] (paddle, n=2)" time="0.012">
      <skipped message="error: rank 1 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[max-odd] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[max-large] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sweeps.py" name="test_collective[mean-scalar] (paddle, n=2)" time="0.009">
      <skipped message="error: rank 0 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[mean-empty] (paddle, n=2)" time="0.01">
      <skipped message="error: rank 0 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[mean-odd] (paddle, n=2)" time="0.01">
      <skipped message="error: rank 1 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[mean-large] (paddle, n=2)" time="0.024">
      <skipped message="error: rank 1 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[product-strided] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[product-transposed] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[product-offset] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_collective[min-strided] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[min-transposed] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[min-offset] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[max-strided] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[max-transposed] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[max-offset] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[mean-strided] (paddle, n=2)" time="0.012">
      <skipped message="error: rank 0 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[mean-transposed] (paddle, n=2)" time="0.015">
      <skipped message="error: rank 1 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[mean-offset] (paddle, n=2)" time="0.011">
      <skipped message="error: rank 1 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[product-subgroup] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[product-without_first] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[min-subgroup] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[min-without_first] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[max-subgroup] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[max-without_first] (paddle, n=2)" time="0.007" />
    <testcase classname="test_long_runs.py" name="test_long_loop[single] (paddle, n=2)" time="0.579" />
    <testcase classname="test_sweeps.py" name="test_collective[mean-subgroup] (paddle, n=2)" time="0.302">
      <skipped message="error: rank 1 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[mean-without_first] (paddle, n=2)" time="0.028">
      <failure message="error: rank 1 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (rejects the release)">ERROR  test_sweeps.py::test_collective[mean-without_first]   paddle==3.3.1, 2 ranks: rank 1 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version'
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  finished
  rank 1  raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version'   conformance/cases/sweeps/collective_run.py:148
  The ranks part at call 2: rank 0 ended without it, rank 1 entered all_reduce() at conformance/cases/sweeps/collective_run.py:148.
  rank 1 stack (14 of 25 lines):
          results = self._call(group, [x.tensor for x in inputs], [x.tensor for x in outputs])
                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "conformance/cases/sweeps/collective_run.py", line 148, in _call
          found = method(*arguments, **options)
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "adapters/paddle/group.py", line 78, in all_reduce
          self._call(dist.all_reduce, tensor, _native(op))
        File "adapters/paddle/group.py", line 153, in _call
          task = collective(*arguments, **named, group=self.native, sync_op=self._tasks is None)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "paddle/distributed/communication/all_reduce.py", line 74, in all_reduce
          if op == ReduceOp.AVG and paddle.base.core.nccl_version() &lt; 21000:
                                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version'
  Known issue: An all-reduce or reduce-scatter with `ReduceOp.AVG` asks for NCCL's version, which a CPU build does not have.
  Workaround: Sum, and divide by the number of ranks.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[mean-without_first]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[mean-without_first]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[product-async] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[min-async] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[max-async] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[mean-async] (paddle, n=2)" time="0.089">
      <skipped message="error: rank 0 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[product-nonfinite] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[min-extreme] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[max-extreme] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[mean-nonfinite] (paddle, n=2)" time="0.012">
      <skipped message="error: rank 0 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[mean-extreme] (paddle, n=2)" time="0.012">
      <skipped message="error: rank 1 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[product-late] (paddle, n=2)" time="0.032" />
    <testcase classname="test_sweeps.py" name="test_collective[min-late] (paddle, n=2)" time="0.032" />
    <testcase classname="test_sweeps.py" name="test_collective[max-late] (paddle, n=2)" time="0.028" />
    <testcase classname="test_sweeps.py" name="test_collective[mean-late] (paddle, n=2)" time="0.035">
      <skipped message="error: rank 0 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float16-scalar] (paddle, n=2)" time="0.012">
      <failure message="wrong: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_collective[float16-scalar]   paddle==3.3.1, 2 ranks: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [], 'result': [inf]}]
  rank 1  returned [{'input': [], 'neighbours': [], 'result': [inf]}]
  the result of all_reduce: wrong on ranks 0, 1
  rank 0[0]: 1 of 1 values differ
      expected [9.63]
      actual   [inf]
  rank 1[0]: 1 of 1 values differ
      expected [9.63]
      actual   [inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[float16-scalar]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[float16-scalar]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float16-empty] (paddle, n=2)" time="0.013">
      <skipped message="error: rank 1 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float16-odd] (paddle, n=2)" time="0.011">
      <failure message="wrong: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_collective[float16-odd]   paddle==3.3.1, 2 ranks: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf inf inf] [inf inf inf inf inf] [inf inf inf inf inf]]]}]
  rank 1  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf inf inf] [inf inf inf inf inf] [inf inf inf inf inf]]]}]
  the result of all_reduce: wrong on ranks 0, 1
  rank 0[0]: 15 of 15 values differ
      expected [ 9.63  10.2    9.48  ...  6.742  9.08  10.84 ]
      actual   [inf inf inf ... inf inf inf]
  rank 1[0]: 15 of 15 values differ
      expected [ 9.63  10.2    9.48  ...  6.742  9.08  10.84 ]
      actual   [inf inf inf ... inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[float16-odd]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[float16-odd]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_long_runs.py" name="test_long_loop[accumulated] (paddle, n=2)" time="0.581" />
    <testcase classname="test_loops.py" name="test_loop[base] (paddle, n=2)" time="0.091" />
    <testcase classname="test_loops.py" name="test_loop[accumulated] (paddle, n=2)" time="0.068">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.08578, expected 0.07773, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window] (paddle, n=2)" time="0.132">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.08259, expected 0.07572, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible] (paddle, n=2)" time="0.115" />
    <testcase classname="test_loops.py" name="test_loop[short_batch] (paddle, n=2)" time="0.063" />
    <testcase classname="test_loops.py" name="test_loop[drop_last] (paddle, n=2)" time="0.128" />
    <testcase classname="test_loops.py" name="test_loop[shuffled] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unseeded] (paddle, n=2)" time="0.151" />
    <testcase classname="test_loops.py" name="test_loop[by_epoch] (paddle, n=2)" time="0.026">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler] (paddle, n=2)" time="0.024">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[layer_norm] (paddle, n=2)" time="0.115" />
    <testcase classname="test_loops.py" name="test_loop[embedding] (paddle, n=2)" time="0.066" />
    <testcase classname="test_loops.py" name="test_loop[tied] (paddle, n=2)" time="0.103" />
    <testcase classname="test_loops.py" name="test_loop[twice] (paddle, n=2)" time="0.1" />
    <testcase classname="test_loops.py" name="test_loop[recomputed] (paddle, n=2)" time="0.121" />
    <testcase classname="test_loops.py" name="test_loop[reentrant] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[frozen] (paddle, n=2)" time="0.063" />
    <testcase classname="test_sweeps.py" name="test_collective[float16-large] (paddle, n=2)" time="1.759">
      <failure message="wrong: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_collective[float16-large]   paddle==3.3.1, 2 ranks: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf ... inf inf inf] [inf inf inf ... inf inf inf] [inf inf inf ... inf inf inf] ... [inf inf inf ... inf inf inf] [inf inf inf ... inf inf inf] [inf inf inf ... inf inf inf]]]}]
  rank 1  returned [{'input': [], 'neighbours': [], 'result': [[[inf inf inf ... inf inf inf] [inf inf inf ... inf inf inf] [inf inf inf ... inf inf inf] ... [inf inf inf ... inf inf inf] [inf inf inf ... inf inf inf] [inf inf inf ... inf inf inf]]]}]
  the result of all_reduce: wrong on ranks 0, 1
  rank 0[0]: 1048576 of 1048576 values differ
      expected [ 9.63 10.2   9.48 ... 11.49 15.55 14.56]
      actual   [inf inf inf ... inf inf inf]
  rank 1[0]: 1048576 of 1048576 values differ
      expected [ 9.63 10.2   9.48 ... 11.49 15.55 14.56]
      actual   [inf inf inf ... inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[float16-large]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[float16-large]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-scalar] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-empty] (paddle, n=2)" time="0.015">
      <skipped message="error: rank 0 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-odd] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-large] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_collective[float64-scalar] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[float64-empty] (paddle, n=2)" time="0.007">
      <skipped message="error: rank 0 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float64-odd] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[float64-large] (paddle, n=2)" time="0.041" />
    <testcase classname="test_sweeps.py" name="test_collective[int8-scalar] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[int8-empty] (paddle, n=2)" time="0.008">
      <skipped message="error: rank 1 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int8-odd] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[int8-large] (paddle, n=2)" time="0.009" />
    <testcase classname="test_sweeps.py" name="test_collective[uint8-scalar] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[uint8-empty] (paddle, n=2)" time="0.018">
      <skipped message="error: rank 0 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[uint8-odd] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sweeps.py" name="test_collective[uint8-large] (paddle, n=2)" time="0.019" />
    <testcase classname="test_sweeps.py" name="test_collective[int16-scalar] (paddle, n=2)" time="0.618">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[empty] (paddle, n=2)" time="1.128">
      <skipped message="error: rank 0 raised ValueError: (InvalidArgument) Size of tensor should be greater than 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[compiled] (paddle, n=2)" time="0.008">
      <skipped message="skipped: to_static for one layer of a fit is not mapped" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unused] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[small_buckets] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[gradient_views] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[static_graph] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[manual] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[bfloat16] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[summed_in_float32] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[clip_norm] (paddle, n=2)" time="0.034" />
    <testcase classname="test_loops.py" name="test_loop[clip_max_norm] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle's optimizers do not clip by the maximum norm" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[clip_value] (paddle, n=2)" time="0.04" />
    <testcase classname="test_loops.py" name="test_loop[momentum] (paddle, n=2)" time="0.075" />
    <testcase classname="test_sweeps.py" name="test_collective[int16-empty] (paddle, n=2)" time="0.4">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[adam] (paddle, n=2)" time="0.124" />
    <testcase classname="test_loops.py" name="test_loop[scheduled] (paddle, n=2)" time="0.042" />
    <testcase classname="test_loops.py" name="test_loop[validated] (paddle, n=2)" time="0.037" />
    <testcase classname="test_loops.py" name="test_loop[resumed_after_epoch] (paddle, n=2)" time="0.058" />
    <testcase classname="test_loops.py" name="test_loop[resumed_inside] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-uneven_tokens] (paddle, n=2)" time="0.002">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-batch_means] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-uneven_tokens] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-batch_means] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-indivisible] (paddle, n=2)" time="0.049">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.06425, expected 0.07042, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-short_batch] (paddle, n=2)" time="0.102">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.08194, expected 0.07687, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int16-odd] (paddle, n=2)" time="0.409">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-drop_last] (paddle, n=2)" time="0.1">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.09537, expected 0.07902, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-indivisible] (paddle, n=2)" time="0.044">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.06062, expected 0.07095, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-short_batch] (paddle, n=2)" time="0.039">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.07415, expected 0.07749, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-drop_last] (paddle, n=2)" time="0.04">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.08957, expected 0.07658, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-shuffled] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-unseeded] (paddle, n=2)" time="0.045">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.08849, expected 0.07749, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-by_epoch] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-own_sampler] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-shuffled] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-unseeded] (paddle, n=2)" time="0.134">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.09009, expected 0.08148, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-by_epoch] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-own_sampler] (paddle, n=2)" time="0.02">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int16-large] (paddle, n=2)" time="0.416">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int32-scalar] (paddle, n=2)" time="0.012" />
    <testcase classname="test_sweeps.py" name="test_collective[int32-empty] (paddle, n=2)" time="0.011">
      <skipped message="error: rank 1 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int32-odd] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sweeps.py" name="test_collective[int32-large] (paddle, n=2)" time="0.03" />
    <testcase classname="test_sweeps.py" name="test_collective[int64-scalar] (paddle, n=2)" time="0.011" />
    <testcase classname="test_loops.py" name="test_loop[accumulated-tied] (paddle, n=2)" time="0.105">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.07738, expected 0.07997, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int64-empty] (paddle, n=2)" time="0.014">
      <skipped message="error: rank 1 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int64-odd] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sweeps.py" name="test_collective[int64-large] (paddle, n=2)" time="0.048" />
    <testcase classname="test_sweeps.py" name="test_collective[bool-scalar] (paddle, n=2)" time="0.008" />
    <testcase classname="test_sweeps.py" name="test_collective[bool-empty] (paddle, n=2)" time="0.009">
      <skipped message="error: rank 0 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[bool-odd] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[bool-large] (paddle, n=2)" time="0.013" />
    <testcase classname="test_loops.py" name="test_loop[short_window-tied] (paddle, n=2)" time="0.11">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.0768, expected 0.08047, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-recomputed] (paddle, n=2)" time="0.11">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.08578, expected 0.07773, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex64-scalar] (paddle, n=2)" time="0.201">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-recomputed] (paddle, n=2)" time="0.126">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.08259, expected 0.07572, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-frozen] (paddle, n=2)" time="0.047">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.08346, expected 0.07695, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-frozen] (paddle, n=2)" time="0.046">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.07996, expected 0.07518, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-unused] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-unused] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-small_buckets] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-small_buckets] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-static_graph] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-static_graph] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-bfloat16] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-summed_in_float32] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-bfloat16] (paddle, n=2)" time="0.032">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-summed_in_float32] (paddle, n=2)" time="0.036">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex64-empty] (paddle, n=2)" time="0.419">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-clip_norm] (paddle, n=2)" time="0.099" />
    <testcase classname="test_loops.py" name="test_loop[accumulated-clip_value] (paddle, n=2)" time="0.046">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.07442, expected 0.07235, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-clip_norm] (paddle, n=2)" time="0.038" />
    <testcase classname="test_loops.py" name="test_loop[short_window-clip_value] (paddle, n=2)" time="0.04">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.06334, expected 0.07233, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-momentum] (paddle, n=2)" time="0.041">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.07457, expected 0.07372, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-adam] (paddle, n=2)" time="0.036" />
    <testcase classname="test_loops.py" name="test_loop[short_window-momentum] (paddle, n=2)" time="0.161">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.07414, expected 0.07343, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex64-odd] (paddle, n=2)" time="0.393">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-adam] (paddle, n=2)" time="0.06">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.04338, expected 0.04107, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-scheduled] (paddle, n=2)" time="0.044">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.07424, expected 0.07623, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-scheduled] (paddle, n=2)" time="0.044">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.07506, expected 0.07571, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-validated] (paddle, n=2)" time="0.049">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.08578, expected 0.07773, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-validated] (paddle, n=2)" time="0.045">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.08259, expected 0.07572, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex64-large] (paddle, n=2)" time="0.415">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-resumed_after_epoch] (paddle, n=2)" time="0.216">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.0913, expected 0.08014, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[accumulated-resumed_inside] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-resumed_after_epoch] (paddle, n=2)" time="0.076">
      <skipped message="wrong: the loop, compared with one process on the same batches, gave 0.09049, expected 0.07713, at first.weight, on ranks 0 and 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_window-resumed_inside] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-indivisible] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-short_batch] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-drop_last] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-indivisible] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-short_batch] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-drop_last] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-shuffled] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-unseeded] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-by_epoch] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-own_sampler] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-shuffled] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-unseeded] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-by_epoch] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-own_sampler] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-tied] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-tied] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-recomputed] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-recomputed] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-frozen] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-frozen] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-unused] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-unused] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-small_buckets] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-small_buckets] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-static_graph] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-static_graph] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-manual] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-manual] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-bfloat16] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-summed_in_float32] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-bfloat16] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-summed_in_float32] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-clip_norm] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-clip_value] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-clip_norm] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-clip_value] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-momentum] (paddle, n=2)" time="0.003">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-adam] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-momentum] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-adam] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-scheduled] (paddle, n=2)" time="0.002">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-scheduled] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-validated] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-validated] (paddle, n=2)" time="0.018">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-resumed_after_epoch] (paddle, n=2)" time="0.001">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[uneven_tokens-resumed_inside] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-resumed_after_epoch] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[batch_means-resumed_inside] (paddle, n=2)" time="0.005">
      <skipped message="unsupported: paddle.Model leaves the loss to the script" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-shuffled] (paddle, n=2)" time="0.049">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex128-scalar] (paddle, n=2)" time="0.394">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-unseeded] (paddle, n=2)" time="0.066" />
    <testcase classname="test_loops.py" name="test_loop[indivisible-by_epoch] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-own_sampler] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-shuffled] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-unseeded] (paddle, n=2)" time="0.031" />
    <testcase classname="test_loops.py" name="test_loop[short_batch-by_epoch] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-own_sampler] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[drop_last-shuffled] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[drop_last-unseeded] (paddle, n=2)" time="0.037" />
    <testcase classname="test_loops.py" name="test_loop[drop_last-by_epoch] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[drop_last-own_sampler] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-tied] (paddle, n=2)" time="0.033" />
    <testcase classname="test_loops.py" name="test_loop[short_batch-tied] (paddle, n=2)" time="0.032" />
    <testcase classname="test_loops.py" name="test_loop[drop_last-tied] (paddle, n=2)" time="0.094" />
    <testcase classname="test_sweeps.py" name="test_collective[complex128-empty] (paddle, n=2)" time="0.449">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-recomputed] (paddle, n=2)" time="0.11" />
    <testcase classname="test_loops.py" name="test_loop[short_batch-recomputed] (paddle, n=2)" time="0.039" />
    <testcase classname="test_loops.py" name="test_loop[drop_last-recomputed] (paddle, n=2)" time="0.039" />
    <testcase classname="test_loops.py" name="test_loop[indivisible-frozen] (paddle, n=2)" time="0.039" />
    <testcase classname="test_loops.py" name="test_loop[short_batch-frozen] (paddle, n=2)" time="0.027" />
    <testcase classname="test_loops.py" name="test_loop[drop_last-frozen] (paddle, n=2)" time="0.028" />
    <testcase classname="test_loops.py" name="test_loop[indivisible-unused] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-unused] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[drop_last-unused] (paddle, n=2)" time="0.039">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-small_buckets] (paddle, n=2)" time="0.032">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-small_buckets] (paddle, n=2)" time="0.033">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[drop_last-small_buckets] (paddle, n=2)" time="0.028">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex128-odd] (paddle, n=2)" time="0.362">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-static_graph] (paddle, n=2)" time="0.026">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-static_graph] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[drop_last-static_graph] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-manual] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-manual] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[drop_last-manual] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-bfloat16] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-summed_in_float32] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-bfloat16] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-summed_in_float32] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[drop_last-bfloat16] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[drop_last-summed_in_float32] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-clip_norm] (paddle, n=2)" time="0.035" />
    <testcase classname="test_loops.py" name="test_loop[indivisible-clip_value] (paddle, n=2)" time="0.031" />
    <testcase classname="test_sweeps.py" name="test_collective[complex128-large] (paddle, n=2)" time="0.455">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float16-strided] (paddle, n=2)" time="0.02">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float16-transposed] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float16-offset] (paddle, n=2)" time="0.032">
      <failure message="wrong: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1 (rejects the release)">WRONG  test_sweeps.py::test_collective[float16-offset]   paddle==3.3.1, 2 ranks: all_reduce of float16 gave inf, expected 9.633, at [0], on ranks 0 and 1
  Promise: A collective gives what NumPy gives, and changes no other value.
  rank 0  returned [{'input': [], 'neighbours': [[[1. 1. 1.] [1. 1. 1.]]], 'result': [[[inf inf inf] [inf inf inf]]]}]
  rank 1  returned [{'input': [], 'neighbours': [[[1. 1. 1.] [1. 1. 1.]]], 'result': [[[inf inf inf] [inf inf inf]]]}]
  the result of all_reduce: wrong on ranks 0, 1
  rank 0[0]: 6 of 6 values differ
      expected [ 9.63 10.2   9.48 11.49 15.55 14.56]
      actual   [inf inf inf inf inf inf]
  rank 1[0]: 6 of 6 values differ
      expected [ 9.63 10.2   9.48 11.49 15.55 14.56]
      actual   [inf inf inf inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_sweeps.py::test_collective[float16-offset]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sweeps.py::test_collective[float16-offset]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-strided] (paddle, n=2)" time="0.026">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-transposed] (paddle, n=2)" time="0.022">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[bfloat16-offset] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_collective[float64-strided] (paddle, n=2)" time="0.029">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float64-transposed] (paddle, n=2)" time="0.021">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[float64-offset] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_collective[int8-strided] (paddle, n=2)" time="0.017">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int8-transposed] (paddle, n=2)" time="0.02">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int8-offset] (paddle, n=2)" time="0.025" />
    <testcase classname="test_sweeps.py" name="test_collective[uint8-strided] (paddle, n=2)" time="0.024">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[uint8-transposed] (paddle, n=2)" time="0.022">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[uint8-offset] (paddle, n=2)" time="0.03" />
    <testcase classname="test_sweeps.py" name="test_collective[int16-strided] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int16-transposed] (paddle, n=2)" time="0.026">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int16-offset] (paddle, n=2)" time="0.16">
      <skipped message="crash: rank 0 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int32-strided] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int32-transposed] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int32-offset] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sweeps.py" name="test_collective[int64-strided] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int64-transposed] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[int64-offset] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sweeps.py" name="test_collective[bool-strided] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[bool-transposed] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[bool-offset] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sweeps.py" name="test_collective[complex64-strided] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_sweeps.py" name="test_collective[complex64-transposed] (paddle, n=2)" time="0.006">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-clip_norm] (paddle, n=2)" time="1.028" />
    <testcase classname="test_loops.py" name="test_loop[short_batch-clip_value] (paddle, n=2)" time="0.095" />
    <testcase classname="test_loops.py" name="test_loop[drop_last-clip_norm] (paddle, n=2)" time="0.036" />
    <testcase classname="test_loops.py" name="test_loop[drop_last-clip_value] (paddle, n=2)" time="0.066" />
    <testcase classname="test_loops.py" name="test_loop[indivisible-momentum] (paddle, n=2)" time="0.087" />
    <testcase classname="test_sweeps.py" name="test_collective[complex64-offset] (paddle, n=2)" time="0.372">
      <skipped message="crash: rank 1 exited with code 255 in all_reduce() (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unseeded-summed_in_float32] (paddle, n=2)" time="0.03">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-adam] (paddle, n=2)" time="0.079" />
    <testcase classname="test_loops.py" name="test_loop[by_epoch-bfloat16] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[by_epoch-summed_in_float32] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-bfloat16] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-summed_in_float32] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-momentum] (paddle, n=2)" time="0.051" />
    <testcase classname="test_loops.py" name="test_loop[shuffled-clip_norm] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-clip_value] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-adam] (paddle, n=2)" time="0.052" />
    <testcase classname="test_loops.py" name="test_loop[unseeded-clip_norm] (paddle, n=2)" time="0.072" />
    <testcase classname="test_loops.py" name="test_loop[drop_last-momentum] (paddle, n=2)" time="0.041" />
    <testcase classname="test_loops.py" name="test_loop[unseeded-clip_value] (paddle, n=2)" time="0.036" />
    <testcase classname="test_loops.py" name="test_loop[by_epoch-clip_norm] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[drop_last-adam] (paddle, n=2)" time="0.043" />
    <testcase classname="test_loops.py" name="test_loop[by_epoch-clip_value] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-clip_norm] (paddle, n=2)" time="0.007">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-clip_value] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-momentum] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-scheduled] (paddle, n=2)" time="0.044" />
    <testcase classname="test_loops.py" name="test_loop[shuffled-adam] (paddle, n=2)" time="0.017">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-scheduled] (paddle, n=2)" time="0.042" />
    <testcase classname="test_loops.py" name="test_loop[unseeded-momentum] (paddle, n=2)" time="0.042" />
    <testcase classname="test_loops.py" name="test_loop[unseeded-adam] (paddle, n=2)" time="0.042" />
    <testcase classname="test_loops.py" name="test_loop[drop_last-scheduled] (paddle, n=2)" time="0.052" />
    <testcase classname="test_loops.py" name="test_loop[by_epoch-momentum] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[by_epoch-adam] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-momentum] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-adam] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-scheduled] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-validated] (paddle, n=2)" time="0.049" />
    <testcase classname="test_loops.py" name="test_loop[unseeded-scheduled] (paddle, n=2)" time="0.045" />
    <testcase classname="test_loops.py" name="test_loop[short_batch-validated] (paddle, n=2)" time="0.044" />
    <testcase classname="test_loops.py" name="test_loop[by_epoch-scheduled] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-scheduled] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-validated] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[drop_last-validated] (paddle, n=2)" time="0.047" />
    <testcase classname="test_loops.py" name="test_loop[unseeded-validated] (paddle, n=2)" time="0.053" />
    <testcase classname="test_loops.py" name="test_loop[by_epoch-validated] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-validated] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-resumed_after_epoch] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-resumed_after_epoch] (paddle, n=2)" time="0.071" />
    <testcase classname="test_loops.py" name="test_loop[shuffled-resumed_inside] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[indivisible-resumed_inside] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unseeded-resumed_after_epoch] (paddle, n=2)" time="0.078">
      <skipped message="wrong: a resumed run trains on other batches than the run that never stopped (does not reject the release)" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-resumed_after_epoch] (paddle, n=2)" time="0.075" />
    <testcase classname="test_loops.py" name="test_loop[unseeded-resumed_inside] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[short_batch-resumed_inside] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[by_epoch-resumed_after_epoch] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[by_epoch-resumed_inside] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-resumed_after_epoch] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-resumed_inside] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[drop_last-resumed_after_epoch] (paddle, n=2)" time="0.083" />
    <testcase classname="test_loops.py" name="test_loop[drop_last-resumed_inside] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-tied] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-recomputed] (paddle, n=2)" time="0.078" />
    <testcase classname="test_loops.py" name="test_loop[unseeded-tied] (paddle, n=2)" time="0.042" />
    <testcase classname="test_loops.py" name="test_loop[tied-frozen] (paddle, n=2)" time="0.037" />
    <testcase classname="test_loops.py" name="test_loop[by_epoch-tied] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-unused] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-tied] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-small_buckets] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-static_graph] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-recomputed] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-manual] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-bfloat16] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-summed_in_float32] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unseeded-recomputed] (paddle, n=2)" time="0.06" />
    <testcase classname="test_loops.py" name="test_loop[by_epoch-recomputed] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-clip_norm] (paddle, n=2)" time="0.045" />
    <testcase classname="test_loops.py" name="test_loop[own_sampler-recomputed] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-frozen] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-clip_value] (paddle, n=2)" time="0.045" />
    <testcase classname="test_loops.py" name="test_loop[unseeded-frozen] (paddle, n=2)" time="0.041" />
    <testcase classname="test_loops.py" name="test_loop[by_epoch-frozen] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-frozen] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: fit does not deal out a sampler of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-momentum] (paddle, n=2)" time="0.044" />
    <testcase classname="test_loops.py" name="test_loop[shuffled-unused] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unseeded-unused] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[by_epoch-unused] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-unused] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like find_unused" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-small_buckets] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unseeded-small_buckets] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-adam] (paddle, n=2)" time="0.049" />
    <testcase classname="test_loops.py" name="test_loop[by_epoch-small_buckets] (paddle, n=2)" time="0.012">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-small_buckets] (paddle, n=2)" time="0.008">
      <skipped message="unsupported: the wrapper has no option like small_buckets" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-static_graph] (paddle, n=2)" time="0.013">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-scheduled] (paddle, n=2)" time="0.043" />
    <testcase classname="test_loops.py" name="test_loop[unseeded-static_graph] (paddle, n=2)" time="0.015">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-validated] (paddle, n=2)" time="0.061" />
    <testcase classname="test_loops.py" name="test_loop[tied-resumed_after_epoch] (paddle, n=2)" time="0.1" />
    <testcase classname="test_loops.py" name="test_loop[by_epoch-static_graph] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-static_graph] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-manual] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unseeded-manual] (paddle, n=2)" time="0.01">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[by_epoch-manual] (paddle, n=2)" time="0.011">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[own_sampler-manual] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: fit takes no step of the script's own" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-bfloat16] (paddle, n=2)" time="0.009">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[shuffled-summed_in_float32] (paddle, n=2)" time="0.014">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[tied-resumed_inside] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: fit saves only at the end of an epoch" />
    </testcase>
    <testcase classname="test_loops.py" name="test_loop[unseeded-bfloat16] (paddle, n=2)" time="0.019">
      <skipped message="unsupported: the mixed precision of fit is float16" />
    </testcase>
  </testsuite>
  <testsuite name="paddle, 3 ranks" tests="2" failures="0" errors="2" skipped="0">
    <testcase classname="test_messages.py" name="test_overlapping_subgroups (paddle, n=3)" time="2.931">
      <error message="pass: the promise held (leaves doubt)">PASS  test_messages.py::test_overlapping_subgroups   paddle==3.3.1, 3 ranks: the promise held
  Promise: A rank can be in two subgroups, and the others need not take part.
  Known issue, which does not show in every run: All gloo groups publish their addresses under the same keys, so a rank in `new_group` can read those of an earlier group, and then fails to connect. Fleet makes such groups.
  Workaround: Use only the default group on a CPU.
  Run it again: ddp-conformance test --case test_messages.py::test_overlapping_subgroups --framework=paddle==3.3.1 --nproc=3</error>
    </testcase>
    <testcase classname="test_messages.py" name="test_source_in_a_subgroup (paddle, n=3)" time="1.979">
      <error message="pass: the promise held (leaves doubt)">PASS  test_messages.py::test_source_in_a_subgroup   paddle==3.3.1, 3 ranks: the promise held
  Promise: In a subgroup, the source of a broadcast is named by its rank in the world.
  Known issue, which does not show in every run: All gloo groups publish their addresses under the same keys, so a rank in `new_group` can read those of an earlier group, and then fails to connect. Fleet makes such groups.
  Workaround: Use only the default group on a CPU.
  Run it again: ddp-conformance test --case test_messages.py::test_source_in_a_subgroup --framework=paddle==3.3.1 --nproc=3</error>
    </testcase>
  </testsuite>
  <testsuite name="paddle, 4 ranks" tests="28" failures="1" errors="0" skipped="6">
    <testcase classname="test_sharded_random.py" name="test_arange_on_mesh[split-split-24] (paddle, n=4)" time="2.13" />
    <testcase classname="test_sharded_random.py" name="test_arange_on_mesh[split-split-27] (paddle, n=4)" time="0.01" />
    <testcase classname="test_sharded_random.py" name="test_arange_on_mesh[split-replicated-24] (paddle, n=4)" time="0.009" />
    <testcase classname="test_sharded_random.py" name="test_arange_on_mesh[split-replicated-27] (paddle, n=4)" time="0.012" />
    <testcase classname="test_sharded_random.py" name="test_arange_on_mesh[replicated-split-24] (paddle, n=4)" time="0.011" />
    <testcase classname="test_sharded_random.py" name="test_arange_on_mesh[replicated-split-27] (paddle, n=4)" time="0.012" />
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-split-24-eager] (paddle, n=4)" time="0.012" />
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-split-24-graph] (paddle, n=4)" time="0.429">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-split-27-eager] (paddle, n=4)" time="0.015" />
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-split-27-graph] (paddle, n=4)" time="0.045">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-replicated-24-eager] (paddle, n=4)" time="0.008" />
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-replicated-24-graph] (paddle, n=4)" time="0.041">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-replicated-27-eager] (paddle, n=4)" time="0.008" />
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-replicated-27-graph] (paddle, n=4)" time="0.043">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[replicated-split-24-eager] (paddle, n=4)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[replicated-split-24-graph] (paddle, n=4)" time="0.04">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[replicated-split-27-eager] (paddle, n=4)" time="0.008" />
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[replicated-split-27-graph] (paddle, n=4)" time="0.04">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[rand-split-split] (paddle, n=4)" time="0.007" />
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[rand-split-replicated] (paddle, n=4)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[rand-replicated-split] (paddle, n=4)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[randn-split-split] (paddle, n=4)" time="0.007" />
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[randn-split-replicated] (paddle, n=4)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[randn-replicated-split] (paddle, n=4)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[randint-split-split] (paddle, n=4)" time="0.005" />
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[randint-split-replicated] (paddle, n=4)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[randint-replicated-split] (paddle, n=4)" time="0.006" />
    <testcase classname="test_wrapping.py" name="test_wrapping_in_subgroups (paddle, n=4)" time="5.696">
      <failure message="hang: ranks 0, 2 blocked in subgroup(), ranks 1, 3 blocked in wrap(); no progress for 4 s (rejects the release)">HANG  test_wrapping.py::test_wrapping_in_subgroups   paddle==3.3.1, 4 ranks: ranks 0, 2 blocked in subgroup(), ranks 1, 3 blocked in wrap(); no progress for 4 s
  Promise: A wrapper that is given a subgroup averages over that subgroup only.
  rank 0  blocked in subgroup()   suites/test_wrapping.py:201
  rank 1  blocked in wrap()   suites/test_wrapping.py:202
  rank 2  blocked in subgroup()   suites/test_wrapping.py:201
  rank 3  blocked in wrap()   suites/test_wrapping.py:202
  The ranks part at call 2: ranks 0, 2 is in subgroup() at suites/test_wrapping.py:201, ranks 1, 3 entered subgroup() at suites/test_wrapping.py:201.
  rank 0 stack:
      Current thread 0x00007fbfc9de4b80 (most recent call first):
        File "paddle/distributed/collective.py", line 169 in _new_process_group_impl
        File "paddle/distributed/collective.py", line 261 in new_group
        File "adapters/paddle/group.py", line 62 in subgroup
        File "suites/test_wrapping.py", line 201 in &lt;listcomp&gt;
        File "suites/test_wrapping.py", line 201 in train_in_halves
  rank 1 stack:
      Current thread 0x00007fd6279bcb80 (most recent call first):
        File "paddle/distributed/communication/stream/broadcast.py", line 43 in _broadcast_in_dygraph
        File "paddle/distributed/communication/stream/broadcast.py", line 147 in broadcast
        File "paddle/distributed/communication/broadcast.py", line 74 in broadcast
        File "paddle/distributed/parallel.py", line 233 in sync_params_buffers
        File "paddle/base/framework.py", line 727 in __impl__
        File "paddle/base/wrapped_decorator.py", line 50 in wrapper
        File "paddle/base/dygraph/base.py", line 389 in __impl__
        File "paddle/distributed/parallel.py", line 448 in __init__
        File "adapters/paddle/model.py", line 75 in _wrap
        File "conformance/interface/training.py", line 78 in wrap
        File "suites/test_wrapping.py", line 202 in train_in_halves
  rank 2 stack:
      Current thread 0x00007f449edefb80 (most recent call first):
        File "paddle/distributed/collective.py", line 169 in _new_process_group_impl
        File "paddle/distributed/collective.py", line 261 in new_group
        File "adapters/paddle/group.py", line 62 in subgroup
        File "suites/test_wrapping.py", line 201 in &lt;listcomp&gt;
        File "suites/test_wrapping.py", line 201 in train_in_halves
  rank 3 stack:
      Current thread 0x00007f858680eb80 (most recent call first):
        File "paddle/distributed/communication/stream/broadcast.py", line 43 in _broadcast_in_dygraph
        File "paddle/distributed/communication/stream/broadcast.py", line 147 in broadcast
        File "paddle/distributed/communication/broadcast.py", line 74 in broadcast
        File "paddle/distributed/parallel.py", line 233 in sync_params_buffers
        File "paddle/base/framework.py", line 727 in __impl__
        File "paddle/base/wrapped_decorator.py", line 50 in wrapper
        File "paddle/base/dygraph/base.py", line 389 in __impl__
        File "paddle/distributed/parallel.py", line 448 in __init__
        File "adapters/paddle/model.py", line 75 in _wrap
        File "conformance/interface/training.py", line 78 in wrap
        File "suites/test_wrapping.py", line 202 in train_in_halves
  Known issue, which does not show in every run: All gloo groups publish their addresses under the same keys, so a rank in `new_group` can read those of an earlier group, and then fails to connect. Fleet makes such groups.
  Workaround: Use only the default group on a CPU.
  Run it again: ddp-conformance test --case test_wrapping.py::test_wrapping_in_subgroups --framework=paddle==3.3.1 --nproc=4
  Standalone script: ddp-conformance repro test_wrapping.py::test_wrapping_in_subgroups --framework=paddle==3.3.1 --nproc=4</failure>
    </testcase>
  </testsuite>
</testsuites>
