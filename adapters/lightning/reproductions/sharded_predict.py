"""Under ModelParallelStrategy, predict hangs if the ranks do not divide the rows."""

import lightning
import torch
from lightning.pytorch.strategies import ModelParallelStrategy
from torch.distributed.fsdp import fully_shard


class Net(lightning.LightningModule):
    def configure_model(self):
        self.net = torch.nn.Linear(2, 2)
        fully_shard(self.net, mesh=self.device_mesh["data_parallel"], reshard_after_forward=True)

    def training_step(self, row):
        return self.net(row).sum()

    predict_step = training_step

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=1)


def new_trainer():
    strategy = ModelParallelStrategy(data_parallel_size=2, tensor_parallel_size=1)
    options = {"logger": False, "enable_checkpointing": False, "max_epochs": 1}
    return lightning.Trainer(accelerator="cpu", devices=2, strategy=strategy, **options)


trainer = new_trainer()
trainer.predict(Net(), torch.utils.data.DataLoader(torch.ones(3, 2)))
trainer.strategy.barrier()  # a rank that left instead would turn the hang into a lost connection
