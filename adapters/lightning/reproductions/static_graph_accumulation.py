"""With a static graph, the first batch that Lightning accumulates fails an assertion in torch."""

import lightning
import torch


class Net(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.zeros(()))

    def training_step(self, row):
        return -self.weight

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=1)


strategy = lightning.pytorch.strategies.DDPStrategy(static_graph=True)
options = {"accelerator": "cpu", "devices": 2, "strategy": strategy, "logger": False}
options.update(max_steps=1, enable_checkpointing=False)
trainer = lightning.Trainer(accumulate_grad_batches=2, **options)
trainer.fit(Net(), torch.utils.data.DataLoader(range(4)))
