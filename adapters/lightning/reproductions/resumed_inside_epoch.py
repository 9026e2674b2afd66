"""Resumed inside an epoch, Lightning's Trainer repeats its first batches and omits its last."""

import tempfile

import lightning
import torch
from lightning.pytorch.callbacks import ModelCheckpoint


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
unbroken, resumed, rows = Net(), Net(), torch.utils.data.DataLoader(range(8))
saver = ModelCheckpoint(tempfile.mkdtemp(), "{step}", every_n_train_steps=1, save_top_k=-1)
lightning.Trainer(callbacks=saver, **options).fit(unbroken, rows)
trainer = lightning.Trainer(enable_checkpointing=False, **options)
trainer.fit(resumed, rows, ckpt_path=f"{saver.dirpath}/step=2.ckpt")
assert resumed.seen == unbroken.seen[2:], (resumed.seen, unbroken.seen)
