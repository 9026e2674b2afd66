"""Model.fit takes twice the step for two accumulated batches that it takes for them as one."""

import paddle

paddle.distributed.init_parallel_env()


def bias_after(batch_size, accumulation):
    net = paddle.nn.Linear(1, 1)  # its bias starts at zero
    model = paddle.Model(net, paddle.static.InputSpec([None, 1], name="x"))
    model.prepare(paddle.optimizer.SGD(0.1, parameters=net.parameters()), paddle.nn.MSELoss())
    rows = paddle.io.TensorDataset([paddle.zeros([4, 1]), paddle.ones([4, 1])])
    model.fit(rows, batch_size=batch_size, accumulate_grad_batches=accumulation, verbose=0)
    return round(net.bias.item(), 4)


assert bias_after(1, 2) == bias_after(2, 1)
