"""Lightning's Trainer shuffles the order of a custom sampler under DDP."""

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
net, rows = Net(), torch.utils.data.DataLoader(range(16), sampler=range(15, -1, -1))
lightning.Trainer(enable_checkpointing=False, **options).fit(net, rows)
assert net.seen == sorted(net.seen, reverse=True), net.seen
