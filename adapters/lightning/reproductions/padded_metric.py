"""Trainer.validate counts the row that the sampler repeats to even out two ranks."""

import lightning
import torch


class Counter(lightning.LightningModule):
    def validation_step(self, rows):
        self.log("share", (rows == 0).float().mean(), sync_dist=True, batch_size=len(rows))


trainer = lightning.Trainer(accelerator="cpu", devices=2, strategy="ddp", logger=False)
(found,) = trainer.validate(Counter(), torch.utils.data.DataLoader(range(3)), verbose=False)
assert abs(found["share"] - 1 / 3) < 1e-6, found
