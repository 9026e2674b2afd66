<?xml version="1.0" encoding="utf-8"?>
<testsuites>
  <testsuite name="qualification" tests="1" failures="1" errors="0" skipped="0">
    <testcase classname="qualification" name="verdict" time="0.0">
      <failure message="NOT QUALIFIED: paddle==3.3.1 against paddle==2.6.2">6 new, 7 regressed, 10 inherited, 6 fixed, 1 lost support
Regression: test_all_reduce.py::test_all_reduce_dtypes[float16] at 2 ranks is wrong. The same goes for test_wrapping.py::test_float16_parameters at 2 ranks. gloo silently sums float16 values wrongly: 1 + 1 gives inf.
Lost support: test_collectives.py::test_all_gather_of_a_transpose at 2 ranks is unsupported. Seen: Paddle refuses a strided tensor
Regression: test_sharded_random.py::test_replicated_arange[graph] at 2 ranks raises an exception. The same goes for 4 more cases. Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
A required case fails: test_sharded_random.py::test_seeded_shards_differ[randint-even-graph] at 2 ranks raises an exception. The same goes for 3 more cases. Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
A required case fails, as on the baseline: test_all_reduce.py::test_all_reduce_shapes[empty] at 2 ranks raises an exception. An all-reduce of a tensor without elements fails an internal check in gloo.
New, but outside this gate: test_all_reduce.py::test_all_reduce_mean at 2 ranks raises an exception.
New, but outside this gate: test_sharded_random.py::test_rand_like_shards_differ at 2 ranks is wrong.
In all, outside this gate: 11 defects.
Report or fix the defects. Start with `ddp-conformance repro 'test_all_reduce.py::test_all_reduce_dtypes[float16]' --framework=paddle==3.3.1 --nproc=2`. To ship it as it is, write waivers with `--draft-waivers FILE`.</failure>
    </testcase>
  </testsuite>
  <testsuite name="paddle, 2 ranks" tests="373" failures="13" errors="0" skipped="75">
    <testcase classname="test_randomness.py" name="test_wrapper_keeps_dropout (paddle, n=2)" time="2.458" />
    <testcase classname="test_randomness.py" name="test_dropout_with_one_seed (paddle, n=2)" time="0.024" />
    <testcase classname="test_accumulation.py" name="test_accumulation[default] (paddle, n=2)" time="2.529" />
    <testcase classname="test_randomness.py" name="test_training_with_dropout (paddle, n=2)" time="0.112" />
    <testcase classname="test_accumulation.py" name="test_accumulation[views] (paddle, n=2)" time="0.084">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_randomness.py" name="test_training_leaves_the_generator_alone (paddle, n=2)" time="0.033" />
    <testcase classname="test_randomness.py" name="test_generator_state (paddle, n=2)" time="0.015" />
    <testcase classname="test_randomness.py" name="test_seeding_is_local (paddle, n=2)" time="0.005" />
    <testcase classname="test_randomness.py" name="test_recomputation_replays_dropout (paddle, n=2)" time="0.062" />
    <testcase classname="test_accumulation.py" name="test_accumulation[small] (paddle, n=2)" time="0.112" />
    <testcase classname="test_randomness.py" name="test_values_depend_on_the_layout (paddle, n=2)" time="0.01" />
    <testcase classname="test_accumulation.py" name="test_accumulation[unused] (paddle, n=2)" time="0.05" />
    <testcase classname="test_accumulation.py" name="test_accumulation_without_sync[default] (paddle, n=2)" time="0.036" />
    <testcase classname="test_accumulation.py" name="test_accumulation_without_sync[views] (paddle, n=2)" time="0.024">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_accumulation.py" name="test_accumulation_without_sync[small] (paddle, n=2)" time="0.07" />
    <testcase classname="test_rank0_only.py" name="test_synchronize_is_local (paddle, n=2)" time="0.211">
      <skipped message="unsupported: Paddle refuses to synchronize a CPU" />
    </testcase>
    <testcase classname="test_accumulation.py" name="test_accumulation_without_sync[unused] (paddle, n=2)" time="0.082" />
    <testcase classname="test_accumulation.py" name="test_no_sync_with_buffers (paddle, n=2)" time="0.032" />
    <testcase classname="test_accumulation.py" name="test_no_sync_keeps_gradients_local (paddle, n=2)" time="0.01" />
    <testcase classname="test_accumulation.py" name="test_training_with_accumulation[sync] (paddle, n=2)" time="0.042" />
    <testcase classname="test_accumulation.py" name="test_training_with_accumulation[no_sync] (paddle, n=2)" time="0.042" />
    <testcase classname="test_accumulation.py" name="test_uneven_accumulation (paddle, n=2)" time="0.017" />
    <testcase classname="test_accumulation.py" name="test_exception_inside_no_sync (paddle, n=2)" time="0.023" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[sum-float32] (paddle, n=2)" time="0.006" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[sum-int64] (paddle, n=2)" time="0.012" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[product-float32] (paddle, n=2)" time="0.005" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[product-int64] (paddle, n=2)" time="0.005" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[min-float32] (paddle, n=2)" time="0.006" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[min-int64] (paddle, n=2)" time="0.009" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[max-float32] (paddle, n=2)" time="0.009" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_operators[max-int64] (paddle, n=2)" time="0.01" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_mean (paddle, n=2)" time="0.073">
      <skipped message="error: rank 1 raised AttributeError: module 'paddle.base.libpaddle' has no attribute 'nccl_version' (does not reject the release)" />
    </testcase>
    <testcase classname="test_rank0_only.py" name="test_synchronize_on_every_rank (paddle, n=2)" time="0.548">
      <skipped message="unsupported: Paddle refuses to synchronize a CPU" />
    </testcase>
    <testcase classname="test_rank0_only.py" name="test_eval_on_every_rank[plain-barrier] (paddle, n=2)" time="0.047" />
    <testcase classname="test_rank0_only.py" name="test_eval_on_every_rank[plain-training] (paddle, n=2)" time="0.035" />
    <testcase classname="test_rank0_only.py" name="test_eval_on_every_rank[buffers-barrier] (paddle, n=2)" time="0.032" />
    <testcase classname="test_rank0_only.py" name="test_eval_on_every_rank[buffers-training] (paddle, n=2)" time="0.032" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_wrapper[barrier] (paddle, n=2)" time="0.023" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_wrapper[training] (paddle, n=2)" time="0.038" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_wrapper_with_buffers[barrier] (paddle, n=2)" time="0.037" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_dtypes[float16] (paddle, n=2)" time="0.45">
      <failure message="wrong: sums: wrong on ranks 0, 1 (rejects the release)">WRONG  test_all_reduce.py::test_all_reduce_dtypes[float16]   paddle==3.3.1, 2 ranks: sums: wrong on ranks 0, 1
  Promise: All-reduce sums in the tensor's own dtype.
  rank 0  returned [[inf inf inf] [inf inf inf]]
  rank 1  returned [[inf inf inf] [inf inf inf]]
  rank 0: 6 of 6 values differ
      expected [12. 11.  7.  6.  7.  9.]
      actual   [inf inf inf inf inf inf]
  rank 1: 6 of 6 values differ
      expected [12. 11.  7.  6.  7.  9.]
      actual   [inf inf inf inf inf inf]
  Known issue: gloo silently sums float16 values wrongly: 1 + 1 gives inf.
  Workaround: Reduce in float32.
  Run it again: ddp-conformance test --case 'test_all_reduce.py::test_all_reduce_dtypes[float16]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_all_reduce.py::test_all_reduce_dtypes[float16]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_all_reduce.py" name="test_all_reduce_dtypes[float64] (paddle, n=2)" time="0.009" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_wrapper_with_buffers[training] (paddle, n=2)" time="0.047" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_dtypes[int8] (paddle, n=2)" time="0.013" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_dtypes[uint8] (paddle, n=2)" time="0.01" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_dtypes[int32] (paddle, n=2)" time="0.011" />
    <testcase classname="test_rank0_only.py" name="test_eval_with_buffer_broadcast_off[barrier] (paddle, n=2)" time="0.03">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_all_reduce.py" name="test_all_reduce_keeps_precision[int64] (paddle, n=2)" time="0.01" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_keeps_precision[float64] (paddle, n=2)" time="0.012" />
    <testcase classname="test_rank0_only.py" name="test_eval_with_buffer_broadcast_off[training] (paddle, n=2)" time="0.029">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_all_reduce.py" name="test_all_reduce_is_the_same_everywhere (paddle, n=2)" time="0.013" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_shapes[scalar] (paddle, n=2)" time="0.009" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_inner_module[plain-barrier] (paddle, n=2)" time="0.044" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_inner_module[plain-training] (paddle, n=2)" time="0.058" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_shapes[empty] (paddle, n=2)" time="0.097">
      <failure message="error: rank 0 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0. (rejects the release)">ERROR  test_all_reduce.py::test_all_reduce_shapes[empty]   paddle==3.3.1, 2 ranks: rank 0 raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0.
  Promise: All-reduce keeps odd shapes, and reaches every element.
  rank 0  raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0.   suites/test_all_reduce.py:16
  rank 1  raised RuntimeError: [enforce fail at /paddle/third_party/gloo/gloo/allreduce.cc:105] opts.elements &gt; 0.   suites/test_all_reduce.py:16
  rank 0 stack (14 of 16 lines):
          return rank.numpy(rank.group.all_reduce(rank.tensor(values(rank.index, shape, dtype)), op))
                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "adapters/paddle/group.py", line 57, in all_reduce
          dist.all_reduce(tensor, getattr(dist.ReduceOp, _OPS[op]), self.native)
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
  rank 1 stack (14 of 16 lines):
          return rank.numpy(rank.group.all_reduce(rank.tensor(values(rank.index, shape, dtype)), op))
                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "adapters/paddle/group.py", line 57, in all_reduce
          dist.all_reduce(tensor, getattr(dist.ReduceOp, _OPS[op]), self.native)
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
  Known issue: An all-reduce of a tensor without elements fails an internal check in gloo.
  Workaround: Skip empty tensors.
  Run it again: ddp-conformance test --case 'test_all_reduce.py::test_all_reduce_shapes[empty]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_all_reduce.py::test_all_reduce_shapes[empty]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_rank0_only.py" name="test_eval_through_inner_module[buffers-barrier] (paddle, n=2)" time="0.069" />
    <testcase classname="test_rank0_only.py" name="test_eval_through_inner_module[buffers-training] (paddle, n=2)" time="0.047" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_shapes[one] (paddle, n=2)" time="0.435" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_shapes[prime] (paddle, n=2)" time="0.02" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_of_a_row (paddle, n=2)" time="0.01" />
    <testcase classname="test_all_reduce.py" name="test_all_reduce_of_a_column (paddle, n=2)" time="0.032">
      <skipped message="unsupported: Paddle refuses a strided tensor" />
    </testcase>
    <testcase classname="test_all_reduce.py" name="test_many_all_reduces (paddle, n=2)" time="0.146" />
    <testcase classname="test_all_reduce.py" name="test_asynchronous_all_reduce (paddle, n=2)" time="0.12" />
    <testcase classname="test_buffers.py" name="test_training_with_batch_norm (paddle, n=2)" time="0.18" />
    <testcase classname="test_buffers.py" name="test_first_forward_uses_rank0_buffers (paddle, n=2)" time="0.074" />
    <testcase classname="test_buffers.py" name="test_buffers_are_broadcast_each_step (paddle, n=2)" time="0.058">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_buffers.py" name="test_buffers_stay_local (paddle, n=2)" time="0.049">
      <skipped message="unsupported: the wrapper has no option like broadcast_buffers" />
    </testcase>
    <testcase classname="test_buffers.py" name="test_statistics_of_rank0 (paddle, n=2)" time="0.077" />
    <testcase classname="test_buffers.py" name="test_default_buffer_broadcast (paddle, n=2)" time="0.054" />
    <testcase classname="test_buffers.py" name="test_buffers_when_wrapping (paddle, n=2)" time="0.025" />
    <testcase classname="test_buffers.py" name="test_eval_mode_reaches_the_layers (paddle, n=2)" time="0.042" />
    <testcase classname="test_buffers.py" name="test_sync_batch_norm (paddle, n=2)" time="0.047">
      <skipped message="unsupported: Paddle has no SyncBatchNorm kernel for this device" />
    </testcase>
    <testcase classname="test_checkpoints.py" name="test_saving_changes_nothing (paddle, n=2)" time="0.047" />
    <testcase classname="test_rank0_only.py" name="test_empty_cache_and_exit (paddle, n=2)" time="1.397" />
    <testcase classname="test_rank0_only.py" name="test_empty_cache_on_every_rank (paddle, n=2)" time="0.035" />
    <testcase classname="test_samplers.py" name="test_every_sample_once[ordered] (paddle, n=2)" time="0.021" />
    <testcase classname="test_samplers.py" name="test_every_sample_once[shuffled] (paddle, n=2)" time="0.013" />
    <testcase classname="test_samplers.py" name="test_padding[ordered] (paddle, n=2)" time="0.015" />
    <testcase classname="test_checkpoints.py" name="test_wrapped_into_wrapped (paddle, n=2)" time="0.129" />
    <testcase classname="test_samplers.py" name="test_padding[shuffled] (paddle, n=2)" time="0.012" />
    <testcase classname="test_samplers.py" name="test_equal_batches[23-False] (paddle, n=2)" time="0.012" />
    <testcase classname="test_samplers.py" name="test_equal_batches[23-True] (paddle, n=2)" time="0.009" />
    <testcase classname="test_samplers.py" name="test_equal_batches[61-False] (paddle, n=2)" time="0.015" />
    <testcase classname="test_samplers.py" name="test_equal_batches[61-True] (paddle, n=2)" time="0.012" />
    <testcase classname="test_checkpoints.py" name="test_inner_into_bare (paddle, n=2)" time="0.063" />
    <testcase classname="test_samplers.py" name="test_drop_last (paddle, n=2)" time="0.011" />
    <testcase classname="test_samplers.py" name="test_length[1-False] (paddle, n=2)" time="0.012" />
    <testcase classname="test_checkpoints.py" name="test_file_on_rank0_only (paddle, n=2)" time="0.028" />
    <testcase classname="test_samplers.py" name="test_length[1-True] (paddle, n=2)" time="0.012" />
    <testcase classname="test_samplers.py" name="test_length[23-False] (paddle, n=2)" time="0.009" />
    <testcase classname="test_samplers.py" name="test_length[23-True] (paddle, n=2)" time="0.006" />
    <testcase classname="test_samplers.py" name="test_length[48-False] (paddle, n=2)" time="0.006" />
    <testcase classname="test_checkpoints.py" name="test_rolling_back (paddle, n=2)" time="0.041" />
    <testcase classname="test_samplers.py" name="test_length[48-True] (paddle, n=2)" time="0.009" />
    <testcase classname="test_samplers.py" name="test_tiny_data_set[ordered] (paddle, n=2)" time="0.014" />
    <testcase classname="test_samplers.py" name="test_tiny_data_set[shuffled] (paddle, n=2)" time="0.019" />
    <testcase classname="test_samplers.py" name="test_order_without_shuffling (paddle, n=2)" time="0.04" />
    <testcase classname="test_samplers.py" name="test_epochs_differ (paddle, n=2)" time="0.009" />
    <testcase classname="test_samplers.py" name="test_epoch_is_repeatable (paddle, n=2)" time="0.065" />
    <testcase classname="test_samplers.py" name="test_shuffle_ignores_global_seeds (paddle, n=2)" time="0.006" />
    <testcase classname="test_samplers.py" name="test_sampler_seed (paddle, n=2)" time="0.025">
      <skipped message="unsupported: DistributedBatchSampler takes no seed" />
    </testcase>
    <testcase classname="test_samplers.py" name="test_without_set_epoch (paddle, n=2)" time="0.011" />
    <testcase classname="test_samplers.py" name="test_how_samples_are_dealt (paddle, n=2)" time="0.017" />
    <testcase classname="test_samplers.py" name="test_workers_change_nothing (paddle, n=2)" time="2.089" />
    <testcase classname="test_checkpoints.py" name="test_resuming_in_new_processes (paddle, n=2)" time="3.771" />
    <testcase classname="test_samplers.py" name="test_worker_seeds[numpy] (paddle, n=2)" time="3.067" />
    <testcase classname="test_checkpoints.py" name="test_resuming_with_another_world_size (paddle, n=2)" time="4.347" />
    <testcase classname="test_collectives.py" name="test_broadcast[first] (paddle, n=2)" time="0.016" />
    <testcase classname="test_collectives.py" name="test_broadcast[last] (paddle, n=2)" time="0.014" />
    <testcase classname="test_collectives.py" name="test_broadcast_dtypes[bool] (paddle, n=2)" time="0.015" />
    <testcase classname="test_collectives.py" name="test_broadcast_dtypes[uint8] (paddle, n=2)" time="0.018" />
    <testcase classname="test_collectives.py" name="test_broadcast_dtypes[float16] (paddle, n=2)" time="0.011" />
    <testcase classname="test_collectives.py" name="test_broadcast_dtypes[int64] (paddle, n=2)" time="0.01" />
    <testcase classname="test_collectives.py" name="test_reduce[first] (paddle, n=2)" time="0.008" />
    <testcase classname="test_collectives.py" name="test_reduce[last] (paddle, n=2)" time="0.013" />
    <testcase classname="test_collectives.py" name="test_all_gather[matrix] (paddle, n=2)" time="0.022" />
    <testcase classname="test_collectives.py" name="test_all_gather[scalar] (paddle, n=2)" time="0.01" />
    <testcase classname="test_samplers.py" name="test_worker_seeds[python] (paddle, n=2)" time="2.944" />
    <testcase classname="test_collectives.py" name="test_all_gather_of_a_transpose (paddle, n=2)" time="0.055">
      <failure message="unsupported: Paddle refuses a strided tensor (rejects the release)">UNSUPPORTED  test_collectives.py::test_all_gather_of_a_transpose   paddle==3.3.1, 2 ranks: Paddle refuses a strided tensor
  Promise: All-gather of a transposed tensor gives its values and not its memory, or is refused.
  Run it again: ddp-conformance test --case test_collectives.py::test_all_gather_of_a_transpose --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_collectives.py" name="test_gather[first] (paddle, n=2)" time="0.014" />
    <testcase classname="test_collectives.py" name="test_gather[last] (paddle, n=2)" time="0.013" />
    <testcase classname="test_collectives.py" name="test_scatter[first] (paddle, n=2)" time="0.006" />
    <testcase classname="test_collectives.py" name="test_scatter[last] (paddle, n=2)" time="0.01" />
    <testcase classname="test_collectives.py" name="test_reduce_scatter (paddle, n=2)" time="0.039">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_collectives.py" name="test_all_to_all (paddle, n=2)" time="0.033">
      <skipped message="unsupported: Paddle's backend lacks this call" />
    </testcase>
    <testcase classname="test_collectives.py" name="test_barrier[first] (paddle, n=2)" time="0.209" />
    <testcase classname="test_sharded_random.py" name="test_split_arange[even-eager] (paddle, n=2)" time="0.427" />
    <testcase classname="test_collectives.py" name="test_barrier[last] (paddle, n=2)" time="0.219" />
    <testcase classname="test_collectives.py" name="test_mismatched_dtypes (paddle, n=2)" time="0.011" />
    <testcase classname="test_collectives.py" name="test_mismatched_shapes (paddle, n=2)" time="0.012" />
    <testcase classname="test_collectives.py" name="test_mismatched_operators (paddle, n=2)" time="0.011" />
    <testcase classname="test_sharded_random.py" name="test_split_arange[even-graph] (paddle, n=2)" time="0.251">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_split_arange[uneven-eager] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_split_arange[uneven-graph] (paddle, n=2)" time="0.053">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_replicated_arange[eager] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_replicated_arange[graph] (paddle, n=2)" time="0.115">
      <failure message="error: rank 1 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_replicated_arange[graph]   paddle==3.3.1, 2 ranks: rank 1 raised AttributeError: In transformed code:
  Promise: Every replica of an arange is the whole of it.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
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
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_replicated_arange[graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_replicated_arange[graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_shards_form_one_permutation[even-eager] (paddle, n=2)" time="0.407" />
    <testcase classname="test_sharded_random.py" name="test_shards_form_one_permutation[even-graph] (paddle, n=2)" time="0.231">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_shards_form_one_permutation[uneven-eager] (paddle, n=2)" time="0.005" />
    <testcase classname="test_sharded_random.py" name="test_shards_form_one_permutation[uneven-graph] (paddle, n=2)" time="0.042">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[rand-even-eager] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[rand-even-graph] (paddle, n=2)" time="0.082">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[rand-uneven-eager] (paddle, n=2)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[rand-uneven-graph] (paddle, n=2)" time="0.045">
      <skipped message="unsupported: to_static cannot shard its result" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randn-even-eager] (paddle, n=2)" time="0.007" />
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randn-even-graph] (paddle, n=2)" time="0.113">
      <failure message="error: rank 1 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_shards_differ[randn-even-graph]   paddle==3.3.1, 2 ranks: rank 1 raised AttributeError: In transformed code:
  Promise: With one seed, shards do not repeat each other.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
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
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_shards_differ[randn-even-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_shards_differ[randn-even-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randn-uneven-eager] (paddle, n=2)" time="0.405" />
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randn-uneven-graph] (paddle, n=2)" time="0.26">
      <failure message="error: rank 0 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_shards_differ[randn-uneven-graph]   paddle==3.3.1, 2 ranks: rank 0 raised AttributeError: In transformed code:
  Promise: With one seed, shards do not repeat each other.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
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
      W1225 20:59:45.360270  5445 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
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
      W1225 20:59:45.367164  5444 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_shards_differ[randn-uneven-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_shards_differ[randn-uneven-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randint-even-eager] (paddle, n=2)" time="0.393" />
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randint-even-graph] (paddle, n=2)" time="0.23">
      <failure message="error: rank 1 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_shards_differ[randint-even-graph]   paddle==3.3.1, 2 ranks: rank 1 raised AttributeError: In transformed code:
  Promise: With one seed, shards do not repeat each other.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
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
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_shards_differ[randint-even-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_shards_differ[randint-even-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randint-uneven-eager] (paddle, n=2)" time="0.405" />
    <testcase classname="test_sharded_random.py" name="test_seeded_shards_differ[randint-uneven-graph] (paddle, n=2)" time="0.23">
      <failure message="error: rank 1 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_shards_differ[randint-uneven-graph]   paddle==3.3.1, 2 ranks: rank 1 raised AttributeError: In transformed code:
  Promise: With one seed, shards do not repeat each other.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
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
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_shards_differ[randint-uneven-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_shards_differ[randint-uneven-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_collectives.py" name="test_mismatched_collectives (paddle, n=2)" time="3.496" />
    <testcase classname="test_sharded_random.py" name="test_rand_like_shards_differ (paddle, n=2)" time="0.567">
      <skipped message="wrong: the premise fails: the tensor is not split: shard 0 has 840 values (does not reject the release)" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[rand-eager] (paddle, n=2)" time="0.01" />
    <testcase classname="test_eval_outputs.py" name="test_none_among_outputs[tuple] (paddle, n=2)" time="0.527" />
    <testcase classname="test_eval_outputs.py" name="test_none_among_outputs[namedtuple] (paddle, n=2)" time="0.013" />
    <testcase classname="test_eval_outputs.py" name="test_none_among_outputs[dict] (paddle, n=2)" time="0.012" />
    <testcase classname="test_eval_outputs.py" name="test_only_tensors_among_outputs[tuple] (paddle, n=2)" time="0.019" />
    <testcase classname="test_eval_outputs.py" name="test_only_tensors_among_outputs[namedtuple] (paddle, n=2)" time="0.032" />
    <testcase classname="test_eval_outputs.py" name="test_only_tensors_among_outputs[dict] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[rand-graph] (paddle, n=2)" time="0.4">
      <failure message="error: rank 1 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_replicas_agree[rand-graph]   paddle==3.3.1, 2 ranks: rank 1 raised AttributeError: In transformed code:
  Promise: With one seed, replicas are the same.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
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
      W1225 20:59:47.585371  5478 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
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
      W1225 20:59:47.548702  5477 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_replicas_agree[rand-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_replicas_agree[rand-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_eval_outputs.py" name="test_none_without_wrapper[tuple] (paddle, n=2)" time="0.013" />
    <testcase classname="test_eval_outputs.py" name="test_none_without_wrapper[namedtuple] (paddle, n=2)" time="0.018" />
    <testcase classname="test_eval_outputs.py" name="test_none_without_wrapper[dict] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[randn-eager] (paddle, n=2)" time="0.475" />
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[randn-graph] (paddle, n=2)" time="0.677">
      <failure message="error: rank 1 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_replicas_agree[randn-graph]   paddle==3.3.1, 2 ranks: rank 1 raised AttributeError: In transformed code:
  Promise: With one seed, replicas are the same.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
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
      W1225 20:59:48.758316  5502 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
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
      W1225 20:59:48.540367  5501 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_replicas_agree[randn-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_replicas_agree[randn-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[randint-eager] (paddle, n=2)" time="0.456" />
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[randint-graph] (paddle, n=2)" time="0.605">
      <failure message="error: rank 0 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_replicas_agree[randint-graph]   paddle==3.3.1, 2 ranks: rank 0 raised AttributeError: In transformed code:
  Promise: With one seed, replicas are the same.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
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
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_replicas_agree[randint-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_replicas_agree[randint-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[randperm-eager] (paddle, n=2)" time="0.483" />
    <testcase classname="test_sharded_random.py" name="test_seeded_replicas_agree[randperm-graph] (paddle, n=2)" time="0.706">
      <failure message="error: rank 0 raised AttributeError: In transformed code: (rejects the release)">ERROR  test_sharded_random.py::test_seeded_replicas_agree[randperm-graph]   paddle==3.3.1, 2 ranks: rank 0 raised AttributeError: In transformed code:
  Promise: With one seed, replicas are the same.
  rank 0  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
  rank 1  raised AttributeError: In transformed code:   suites/test_sharded_random.py:46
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
      W1225 20:59:50.879016  5593 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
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
      W1225 20:59:50.965975  5592 eager_utils.cc:3584] Paddle static graph(PIR) not support input out tensor for now!!!!!
  Known issue: Under `to_static`, `dtensor_from_fn` fails inside Paddle's own pass, on an operand that has no layout. Other factories are refused cleanly.
  Workaround: Make the tensor outside the function that is converted.
  Run it again: ddp-conformance test --case 'test_sharded_random.py::test_seeded_replicas_agree[randperm-graph]' --framework=paddle==3.3.1 --nproc=2
  Standalone script: ddp-conformance repro 'test_sharded_random.py::test_seeded_replicas_agree[randperm-graph]' --framework=paddle==3.3.1 --nproc=2</failure>
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_seed_decides[rand-split] (paddle, n=2)" time="0.486" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[rand-replicated] (paddle, n=2)" time="0.013" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[randn-split] (paddle, n=2)" time="0.023" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[randn-replicated] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[randint-split] (paddle, n=2)" time="0.016" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[randint-replicated] (paddle, n=2)" time="0.015" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[randperm-split] (paddle, n=2)" time="0.022" />
    <testcase classname="test_sharded_random.py" name="test_seed_decides[randperm-replicated] (paddle, n=2)" time="0.011" />
    <testcase classname="test_sharded_random.py" name="test_gathered_equals_shards[randint-even] (paddle, n=2)" time="0.162" />
    <testcase classname="test_sharded_random.py" name="test_gathered_equals_shards[randint-uneven] (paddle, n=2)" time="0.01" />
    <testcase classname="test_sharded_random.py" name="test_gathered_equals_shards[randperm-even] (paddle, n=2)" time="0.02" />
    <testcase classname="test_sharded_random.py" name="test_gathered_equals_shards[randperm-uneven] (paddle, n=2)" time="0.015" />
    <testcase classname="test_eval_outputs.py" name="test_inception_v3 (paddle, n=2)" time="5.172" />
    <testcase classname="test_sharded_random.py" name="test_unseeded_permutation (paddle, n=2)" time="1.599">
      <skipped message="wrong: the shards hold 840 values, and only 625 of the 840 expected ones (does not reject the release)" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_unseeded_shards_differ[rand] (paddle, n=2)" time="1.376" />
    <testcase classname="test_eval_outputs.py" name="test_inception_v3_without_wrapper (paddle, n=2)" time="2.377" />
    <testcase classname="test_evaluate_and_predict.py" name="test_accuracy (paddle, n=2)" time="0.033" />
    <testcase classname="test_evaluate_and_predict.py" name="test_accuracy_with_padding (paddle, n=2)" time="0.026" />
    <testcase classname="test_evaluate_and_predict.py" name="test_predictions (paddle, n=2)" time="0.018" />
    <testcase classname="test_evaluate_and_predict.py" name="test_predictions_with_padding (paddle, n=2)" time="0.022">
      <skipped message="wrong: predictions, sorted: wrong on rank 0 (does not reject the release)" />
    </testcase>
    <testcase classname="test_evaluate_and_predict.py" name="test_who_gets_the_predictions (paddle, n=2)" time="0.026" />
    <testcase classname="test_sharded_random.py" name="test_unseeded_shards_differ[randint] (paddle, n=2)" time="1.13" />
    <testcase classname="test_sharded_random.py" name="test_unseeded_replicas_agree[rand] (paddle, n=2)" time="1.278">
      <skipped message="wrong: replicas, compared with rank 0: wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_unseeded_replicas_agree[randperm] (paddle, n=2)" time="1.576">
      <skipped message="wrong: replicas, compared with rank 0: wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_replicas_with_different_seeds[rand] (paddle, n=2)" time="1.227" />
    <testcase classname="test_fit_and_spawn.py" name="test_fit_built_at_module_level (paddle, n=2)" time="5.495">
      <skipped message="wrong: weights, compared with rank 0: wrong on rank 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_replicas_with_different_seeds[randn] (paddle, n=2)" time="1.208" />
    <testcase classname="test_sharded_random.py" name="test_replicas_with_different_seeds[randint] (paddle, n=2)" time="1.224" />
    <testcase classname="test_sharded_random.py" name="test_replicas_with_different_seeds[randperm] (paddle, n=2)" time="1.341" />
    <testcase classname="test_sharded_random.py" name="test_permutation_with_different_seeds (paddle, n=2)" time="0.006" />
    <testcase classname="test_sharded_random.py" name="test_arange_on_mesh[split-split-24] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_arange_on_mesh[split-split-27] (paddle, n=2)" time="0.006">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_arange_on_mesh[split-replicated-24] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_arange_on_mesh[split-replicated-27] (paddle, n=2)" time="0.005">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_arange_on_mesh[replicated-split-24] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_arange_on_mesh[replicated-split-27] (paddle, n=2)" time="0.004">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-split-24-eager] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-split-24-graph] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-split-27-eager] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-split-27-graph] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-replicated-24-eager] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-replicated-24-graph] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-replicated-27-eager] (paddle, n=2)" time="0.002">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[split-replicated-27-graph] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[replicated-split-24-eager] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[replicated-split-24-graph] (paddle, n=2)" time="0.002">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[replicated-split-27-eager] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_permutation_on_mesh[replicated-split-27-graph] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[rand-split-split] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[rand-split-replicated] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[rand-replicated-split] (paddle, n=2)" time="0.002">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[randn-split-split] (paddle, n=2)" time="0.002">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[randn-split-replicated] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[randn-replicated-split] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[randint-split-split] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[randint-split-replicated] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_sharded_random.py" name="test_random_on_mesh[randint-replicated-split] (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_structures.py" name="test_backward_through_containers[list] (paddle, n=2)" time="0.078" />
    <testcase classname="test_structures.py" name="test_backward_through_containers[dict] (paddle, n=2)" time="0.054" />
    <testcase classname="test_structures.py" name="test_backward_through_nested_containers[tuple-in-tuple] (paddle, n=2)" time="0.041" />
    <testcase classname="test_structures.py" name="test_backward_through_nested_containers[list-in-dict] (paddle, n=2)" time="0.053" />
    <testcase classname="test_structures.py" name="test_backward_through_nested_containers[dicts-in-list] (paddle, n=2)" time="0.051" />
    <testcase classname="test_structures.py" name="test_number_among_outputs (paddle, n=2)" time="0.034" />
    <testcase classname="test_structures.py" name="test_output_keeps_its_type[list] (paddle, n=2)" time="0.015" />
    <testcase classname="test_structures.py" name="test_output_keeps_its_type[namedtuple] (paddle, n=2)" time="0.019" />
    <testcase classname="test_structures.py" name="test_output_keeps_its_type[ordered-dict] (paddle, n=2)" time="0.023" />
    <testcase classname="test_structures.py" name="test_nested_inputs[tuple-in-tuple] (paddle, n=2)" time="0.022" />
    <testcase classname="test_structures.py" name="test_nested_inputs[list-in-dict] (paddle, n=2)" time="0.023" />
    <testcase classname="test_structures.py" name="test_nested_inputs[dicts-in-list] (paddle, n=2)" time="0.015" />
    <testcase classname="test_structures.py" name="test_nested_inputs[namedtuple] (paddle, n=2)" time="0.023" />
    <testcase classname="test_structures.py" name="test_keyword_inputs (paddle, n=2)" time="0.021" />
    <testcase classname="test_uneven_work.py" name="test_join[plain] (paddle, n=2)" time="0.058">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_uneven_work.py" name="test_join[buffers] (paddle, n=2)" time="0.053">
      <skipped message="unsupported: DataParallel has no join" />
    </testcase>
    <testcase classname="test_uneven_work.py" name="test_uneven_evaluation (paddle, n=2)" time="0.056" />
    <testcase classname="test_uneven_work.py" name="test_straggler (paddle, n=2)" time="0.335" />
    <testcase classname="test_uneven_work.py" name="test_logging_on_rank0 (paddle, n=2)" time="0.064" />
    <testcase classname="test_uneven_work.py" name="test_private_model_on_rank0 (paddle, n=2)" time="0.062" />
    <testcase classname="test_uneven_work.py" name="test_own_collective_between_steps (paddle, n=2)" time="0.036" />
    <testcase classname="test_unused_parameters.py" name="test_unused_on_every_rank (paddle, n=2)" time="0.082" />
    <testcase classname="test_unused_parameters.py" name="test_unused_on_some_ranks[default] (paddle, n=2)" time="0.08" />
    <testcase classname="test_unused_parameters.py" name="test_unused_on_some_ranks[small] (paddle, n=2)" time="0.171" />
    <testcase classname="test_unused_parameters.py" name="test_unused_in_some_steps[zero] (paddle, n=2)" time="0.091" />
    <testcase classname="test_unused_parameters.py" name="test_unused_in_some_steps[none] (paddle, n=2)" time="0.066" />
    <testcase classname="test_unused_parameters.py" name="test_unused_by_rank_and_step[zero] (paddle, n=2)" time="0.074" />
    <testcase classname="test_unused_parameters.py" name="test_unused_by_rank_and_step[none] (paddle, n=2)" time="0.069" />
    <testcase classname="test_unused_parameters.py" name="test_output_that_the_loss_ignores (paddle, n=2)" time="0.109">
      <skipped message="error: rank 0 raised RuntimeError: (PreconditionNotMet) A serious error has occurred here. Please set find_unused_parameters=True to traverse backward graph in each step to prepare reduce in advance. If you have set, There may be several reasons for this error: 1) Please note that all forward outputs de... (does not reject the release)" />
    </testcase>
    <testcase classname="test_fit_and_spawn.py" name="test_fit_built_in_worker (paddle, n=2)" time="5.588" />
    <testcase classname="test_unused_parameters.py" name="test_unused_in_a_static_graph (paddle, n=2)" time="0.503">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_unused_parameters.py" name="test_used_only_without_sync (paddle, n=2)" time="0.066" />
    <testcase classname="test_unused_parameters.py" name="test_gradient_of_an_unused_parameter (paddle, n=2)" time="0.028" />
    <testcase classname="test_unused_parameters.py" name="test_unused_without_detection[1] (paddle, n=2)" time="0.038" />
    <testcase classname="test_unused_parameters.py" name="test_unused_without_detection[2] (paddle, n=2)" time="0.037" />
    <testcase classname="test_unused_parameters.py" name="test_unused_on_one_rank_without_detection (paddle, n=2)" time="0.022" />
    <testcase classname="test_wrapping.py" name="test_parameters_are_broadcast (paddle, n=2)" time="0.016" />
    <testcase classname="test_wrapping.py" name="test_frozen_parameters_are_broadcast[first] (paddle, n=2)" time="0.012" />
    <testcase classname="test_wrapping.py" name="test_frozen_parameters_are_broadcast[last] (paddle, n=2)" time="0.014" />
    <testcase classname="test_wrapping.py" name="test_broadcast_can_be_switched_off (paddle, n=2)" time="0.033">
      <skipped message="unsupported: the wrapper has no option like broadcast_parameters" />
    </testcase>
    <testcase classname="test_wrapping.py" name="test_forward_is_local[True] (paddle, n=2)" time="0.018" />
    <testcase classname="test_wrapping.py" name="test_forward_is_local[False] (paddle, n=2)" time="0.011" />
    <testcase classname="test_wrapping.py" name="test_training_with_frozen_parameters[first] (paddle, n=2)" time="0.036" />
    <testcase classname="test_wrapping.py" name="test_training_with_frozen_parameters[last] (paddle, n=2)" time="0.036" />
    <testcase classname="test_wrapping.py" name="test_float64_parameters (paddle, n=2)" time="0.028" />
    <testcase classname="test_wrapping.py" name="test_float16_parameters (paddle, n=2)" time="0.026">
      <failure message="wrong: gradients: wrong on ranks 0, 1 (rejects the release)">WRONG  test_wrapping.py::test_float16_parameters   paddle==3.3.1, 2 ranks: gradients: wrong on ranks 0, 1
  Promise: A float16 model's gradients are averaged.
  rank 0  returned [[inf inf inf] [inf inf inf] [inf inf inf]]
  rank 1  returned [[inf inf inf] [inf inf inf] [inf inf inf]]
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
    <testcase classname="test_wrapping.py" name="test_two_models_in_turn (paddle, n=2)" time="0.076" />
    <testcase classname="test_wrapping.py" name="test_two_models_in_one_loss (paddle, n=2)" time="0.031" />
    <testcase classname="test_wrapping.py" name="test_wrapping_after_training_alone (paddle, n=2)" time="0.034" />
    <testcase classname="test_wrapping.py" name="test_optimizer_made_before_wrapping (paddle, n=2)" time="0.036" />
    <testcase classname="test_wrapping.py" name="test_wrapping_in_subgroups (paddle, n=2)" time="0.041">
      <skipped message="skipped: needs 4 ranks" />
    </testcase>
    <testcase classname="test_wrapping.py" name="test_attributes_of_the_wrapper (paddle, n=2)" time="0.012" />
    <testcase classname="test_wrapping.py" name="test_names_in_the_wrappers_state (paddle, n=2)" time="0.016" />
    <testcase classname="test_wrapping.py" name="test_wrapping_a_frozen_model (paddle, n=2)" time="0.099" />
    <testcase classname="test_wrapping.py" name="test_models_that_differ (paddle, n=2)" time="0.471" />
    <testcase classname="test_fit_and_spawn.py" name="test_fit_under_launcher (paddle, n=2)" time="5.859" />
    <testcase classname="test_launchers.py" name="test_arguments_reach_the_workers (paddle, n=2)" time="5.0" />
    <testcase classname="test_launchers.py" name="test_variables_reach_the_ranks (paddle, n=2)" time="4.663" />
    <testcase classname="test_fit_and_spawn.py" name="test_ddp_under_spawn (paddle, n=2)" time="5.832" />
    <testcase classname="test_fit_and_spawn.py" name="test_ddp_under_multiprocessing (paddle, n=2)" time="4.428" />
    <testcase classname="test_launchers.py" name="test_variables_of_the_launcher (paddle, n=2)" time="5.589" />
    <testcase classname="test_fit_and_spawn.py" name="test_ddp_under_launcher (paddle, n=2)" time="4.525" />
    <testcase classname="test_generated.py" name="test_random_models (paddle, n=2)" time="0.373" />
    <testcase classname="test_gradients.py" name="test_gradients_equal_the_joined_batch (paddle, n=2)" time="0.019" />
    <testcase classname="test_gradients.py" name="test_three_sgd_steps (paddle, n=2)" time="0.021" />
    <testcase classname="test_gradients.py" name="test_wrapper_options[small_buckets] (paddle, n=2)" time="0.045" />
    <testcase classname="test_gradients.py" name="test_wrapper_options[gradient_views] (paddle, n=2)" time="0.032">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_gradients.py" name="test_wrapper_options[static_graph] (paddle, n=2)" time="0.043">
      <skipped message="unsupported: the wrapper has no option like static_graph" />
    </testcase>
    <testcase classname="test_gradients.py" name="test_wrapper_options[find_unused] (paddle, n=2)" time="0.044" />
    <testcase classname="test_gradients.py" name="test_many_buckets[default] (paddle, n=2)" time="0.217" />
    <testcase classname="test_gradients.py" name="test_many_buckets[small] (paddle, n=2)" time="0.634" />
    <testcase classname="test_gradients.py" name="test_parameter_larger_than_a_bucket (paddle, n=2)" time="0.483" />
    <testcase classname="test_gradients.py" name="test_batches_of_different_sizes (paddle, n=2)" time="0.018" />
    <testcase classname="test_gradients.py" name="test_loss_is_local (paddle, n=2)" time="0.01" />
    <testcase classname="test_gradients.py" name="test_overflow_reaches_every_rank[inf] (paddle, n=2)" time="0.015" />
    <testcase classname="test_gradients.py" name="test_overflow_reaches_every_rank[nan] (paddle, n=2)" time="0.016" />
    <testcase classname="test_gradients.py" name="test_forward_without_backward[True] (paddle, n=2)" time="0.03" />
    <testcase classname="test_gradients.py" name="test_forward_without_backward[False] (paddle, n=2)" time="0.023" />
    <testcase classname="test_gradients.py" name="test_backward_in_eval_mode (paddle, n=2)" time="0.011" />
    <testcase classname="test_gradients.py" name="test_layer_norm (paddle, n=2)" time="0.024" />
    <testcase classname="test_graph_shapes.py" name="test_tied_weights[default] (paddle, n=2)" time="0.039" />
    <testcase classname="test_graph_shapes.py" name="test_tied_weights[small] (paddle, n=2)" time="0.068" />
    <testcase classname="test_graph_shapes.py" name="test_layer_called_twice[default] (paddle, n=2)" time="0.041" />
    <testcase classname="test_graph_shapes.py" name="test_layer_called_twice[small] (paddle, n=2)" time="0.048" />
    <testcase classname="test_graph_shapes.py" name="test_layers_defined_in_reverse[default] (paddle, n=2)" time="0.033" />
    <testcase classname="test_graph_shapes.py" name="test_layers_defined_in_reverse[small] (paddle, n=2)" time="0.061" />
    <testcase classname="test_graph_shapes.py" name="test_embedding (paddle, n=2)" time="0.026" />
    <testcase classname="test_graph_shapes.py" name="test_sparse_embedding (paddle, n=2)" time="0.047" />
    <testcase classname="test_graph_shapes.py" name="test_recomputation[plain] (paddle, n=2)" time="0.051" />
    <testcase classname="test_graph_shapes.py" name="test_recomputation[reentrant] (paddle, n=2)" time="0.104">
      <skipped message="error: rank 1 raised OSError: (External) (does not reject the release)" />
    </testcase>
    <testcase classname="test_graph_shapes.py" name="test_shared_layer_recomputed (paddle, n=2)" time="0.5" />
    <testcase classname="test_graph_shapes.py" name="test_two_forwards_one_backward[plain] (paddle, n=2)" time="0.017" />
    <testcase classname="test_graph_shapes.py" name="test_two_forwards_one_backward[buffers] (paddle, n=2)" time="0.026" />
    <testcase classname="test_graph_shapes.py" name="test_one_forward_two_backwards (paddle, n=2)" time="0.024">
      <skipped message="wrong: gradients: wrong on ranks 0, 1 (does not reject the release)" />
    </testcase>
    <testcase classname="test_import.py" name="test_framework_before_zlib (paddle, n=2)" time="1.286" />
    <testcase classname="test_launchers.py" name="test_failing_rank_under_launcher[raise] (paddle, n=2)" time="3.566" />
    <testcase classname="test_launchers.py" name="test_failing_rank_under_launcher[kill] (paddle, n=2)" time="3.611" />
    <testcase classname="test_launchers.py" name="test_failing_rank_under_spawn (paddle, n=2)" time="3.048" />
    <testcase classname="test_launchers.py" name="test_exit_code_of_the_launcher (paddle, n=2)" time="3.575" />
    <testcase classname="test_launchers.py" name="test_interrupted_launcher[SIGTERM] (paddle, n=2)" time="3.368" />
    <testcase classname="test_launchers.py" name="test_interrupted_launcher[SIGINT] (paddle, n=2)" time="3.021" />
    <testcase classname="test_launchers.py" name="test_spawned_ranks_know_their_place (paddle, n=2)" time="3.187" />
    <testcase classname="test_launchers.py" name="test_returning_from_a_spawned_function (paddle, n=2)" time="34.012">
      <skipped message="hang: the launcher still ran after 30 s, with the ranks [0, 1] (does not reject the release)" />
    </testcase>
    <testcase classname="test_launchers.py" name="test_arguments_reach_the_ranks (paddle, n=2)" time="3.426" />
    <testcase classname="test_optimizers.py" name="test_optimizers[adamw] (paddle, n=2)" time="0.09" />
    <testcase classname="test_optimizers.py" name="test_ways_of_clearing[zero-default] (paddle, n=2)" time="0.042" />
    <testcase classname="test_optimizers.py" name="test_ways_of_clearing[zero-views] (paddle, n=2)" time="0.145">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_optimizers.py" name="test_ways_of_clearing[none-default] (paddle, n=2)" time="0.03" />
    <testcase classname="test_optimizers.py" name="test_ways_of_clearing[none-views] (paddle, n=2)" time="0.066">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_optimizers.py" name="test_ways_of_clearing[model-default] (paddle, n=2)" time="0.06" />
    <testcase classname="test_optimizers.py" name="test_ways_of_clearing[model-views] (paddle, n=2)" time="0.073">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_optimizers.py" name="test_training_with_clipping[default] (paddle, n=2)" time="0.059" />
    <testcase classname="test_optimizers.py" name="test_training_with_clipping[views] (paddle, n=2)" time="0.063">
      <skipped message="unsupported: the wrapper has no option like gradient_views" />
    </testcase>
    <testcase classname="test_optimizers.py" name="test_clipping_follows_averaging (paddle, n=2)" time="0.036" />
    <testcase classname="test_optimizers.py" name="test_step_after_an_overflow[zero] (paddle, n=2)" time="0.048" />
    <testcase classname="test_optimizers.py" name="test_step_after_an_overflow[none] (paddle, n=2)" time="0.056" />
    <testcase classname="test_optimizers.py" name="test_default_clearing (paddle, n=2)" time="0.023" />
    <testcase classname="test_other_routes.py" name="test_compiled_model (paddle, n=2)" time="0.451" />
    <testcase classname="test_other_routes.py" name="test_second_route (paddle, n=2)" time="1.51" />
    <testcase classname="test_other_routes.py" name="test_averaging_hook (paddle, n=2)" time="0.028">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_other_routes.py" name="test_compressing_hook (paddle, n=2)" time="0.026">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_other_routes.py" name="test_hook_replaces_the_reduction (paddle, n=2)" time="0.027">
      <skipped message="unsupported: DataParallel has no communication hooks" />
    </testcase>
    <testcase classname="test_other_routes.py" name="test_autocast (paddle, n=2)" time="0.026">
      <skipped message="unsupported: auto_cast switches itself off on this device" />
    </testcase>
    <testcase classname="test_other_routes.py" name="test_loss_scaling (paddle, n=2)" time="0.025">
      <skipped message="unsupported: GradScaler switches itself off on this device" />
    </testcase>
    <testcase classname="test_randomness.py" name="test_dropout_differs_by_seed (paddle, n=2)" time="0.011" />
    <testcase classname="test_messages.py" name="test_messages_keep_their_order (paddle, n=2)" time="0.007" />
    <testcase classname="test_messages.py" name="test_all_gather_objects (paddle, n=2)" time="0.005" />
    <testcase classname="test_messages.py" name="test_broadcast_object (paddle, n=2)" time="0.005" />
    <testcase classname="test_messages.py" name="test_disjoint_subgroups (paddle, n=2)" time="0.004" />
    <testcase classname="test_messages.py" name="test_overlapping_subgroups (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 3 ranks" />
    </testcase>
    <testcase classname="test_messages.py" name="test_source_in_a_subgroup (paddle, n=2)" time="0.001">
      <skipped message="skipped: needs 3 ranks" />
    </testcase>
    <testcase classname="test_local_ranks.py" name="test_local_and_global_numbers (paddle, n=2)" time="4.535" />
    <testcase classname="test_messages.py" name="test_second_group_of_all_ranks (paddle, n=2)" time="0.294" />
    <testcase classname="test_local_ranks.py" name="test_source_is_a_global_rank (paddle, n=2)" time="0.011" />
    <testcase classname="test_local_ranks.py" name="test_wrapping_follows_global_rank_0 (paddle, n=2)" time="0.016" />
    <testcase classname="test_local_ranks.py" name="test_hosts_get_different_samples (paddle, n=2)" time="0.012" />
    <testcase classname="test_optimizers.py" name="test_optimizers[momentum] (paddle, n=2)" time="0.054" />
    <testcase classname="test_optimizers.py" name="test_optimizers[decay] (paddle, n=2)" time="0.041" />
    <testcase classname="test_optimizers.py" name="test_optimizers[adam] (paddle, n=2)" time="0.044" />
    <testcase classname="test_local_ranks.py" name="test_sum_within_and_across_hosts (paddle, n=2)" time="0.303" />
    <testcase classname="test_memory_pressure.py" name="test_layer_norm_after_collective[all_reduce] (paddle, n=2)" time="0.075" />
    <testcase classname="test_memory_pressure.py" name="test_layer_norm_after_collective[broadcast] (paddle, n=2)" time="0.033" />
    <testcase classname="test_messages.py" name="test_send_and_receive (paddle, n=2)" time="0.012" />
    <testcase classname="test_memory_pressure.py" name="test_layer_norm_under_pressure[all_reduce] (paddle, n=2)" time="0.652" />
    <testcase classname="test_memory_pressure.py" name="test_layer_norm_under_pressure[broadcast] (paddle, n=2)" time="0.757" />
  </testsuite>
</testsuites>
