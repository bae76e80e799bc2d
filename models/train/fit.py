"""The training loop that both networks share."""

import argparse
import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

WARM_UP = 60  # steps
CHECKPOINT_EVERY = 500  # steps


def arguments(description: str | None, steps: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("work", type=Path)
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--resume", action="store_true", help="start from the weights in the work folder")
    args = parser.parse_args()
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(args.steps)
    return args


def as_input(pictures: Tensor) -> Tensor:
    """Turns a batch of BGR bytes, as OpenCV holds them, into what the networks take."""
    return pictures.flip(3).permute(0, 3, 1, 2) / 255


def fit(network: nn.Module, next_loss: Callable[[float], Tensor], weights: Path, args: argparse.Namespace) -> None:
    """Trains on next_loss, which is told what share of the training is done."""
    if args.resume:
        network.load_state_dict(torch.load(weights))
    matrices = [p for p in network.parameters() if p.ndim == 2]
    others = [p for p in network.parameters() if p.ndim != 2]
    # Muon gets about as far in one pass as AdamW does in two, which matters on a CPU.
    optimisers = [
        torch.optim.Muon(matrices, args.rate, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, args.rate, weight_decay=0),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(o, lambda i: min((i + 1) / WARM_UP, 1 - i / args.steps)) for o in optimisers
    ]
    losses = []
    for step in range(1, args.steps + 1):
        loss = next_loss(step / args.steps)
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        losses.append(loss.item())
        if step % CHECKPOINT_EVERY == 0 or step == args.steps:
            print(f"step {step}: loss {np.mean(losses[-CHECKPOINT_EVERY:]):.4f}", flush=True)
            torch.save(network.state_dict(), weights)
