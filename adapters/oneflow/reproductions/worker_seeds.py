"""A DataLoader's workers draw the same random numbers in every epoch."""

import random

import oneflow as flow


class Noise(flow.utils.data.Dataset):
    def __len__(self):
        return 2

    def __getitem__(self, index):
        return random.random()


if __name__ == "__main__":
    loader = flow.utils.data.DataLoader(Noise(), num_workers=1)
    first, second = ([batch.item() for batch in loader] for _ in range(2))
    assert first != second, first
