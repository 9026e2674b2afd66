"""After load_state, Accelerate shuffles the second epoch differently from the run that saved."""

import tempfile

import torch
from accelerate import Accelerator
from accelerate.utils import broadcast_object_list, set_seed


def begin():
    set_seed(0)
    accelerator = Accelerator(cpu=True)
    rows = torch.utils.data.DataLoader(range(16), shuffle=True)
    return accelerator, accelerator.prepare(rows)


def epoch(rows, number):
    rows.set_epoch(number)
    return [row.item() for row in rows]


accelerator, rows = begin()
(folder,) = broadcast_object_list([tempfile.mkdtemp()])
epoch(rows, 0)
accelerator.save_state(folder)
unbroken = epoch(rows, 1)

accelerator, rows = begin()
accelerator.load_state(folder)
assert epoch(rows, 1) == unbroken
