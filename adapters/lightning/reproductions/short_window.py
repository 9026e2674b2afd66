"""Lightning's Trainer halves the update of a last window that has one batch of the usual two."""

import lightning
import torch


class Net(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.zeros(()))
        self.seen = []

    def training_step(self, row):
        self.seen.append(row.item())
        return -self.weight

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=1)


options = {"accelerator": "cpu", "devices": 2, "strategy": "ddp", "logger": False, "max_epochs": 1}
net, rows = Net(), torch.utils.data.DataLoader(range(6))
lightning.Trainer(accumulate_grad_batches=2, enable_checkpointing=False, **options).fit(net, rows)
assert net.weight.item() == 2, net.weight
