"""The two networks. Both take RGB from 0 to 1, and use only operators that ONNX Runtime runs in 8-bit integers."""

import torch
from torch import Tensor, nn
from torch.nn import functional

# The detector's output has a cell for each STRIDE pixels. Each head has a score for each of its kinds, which is high
# in the core of a box, then the distances to that box's left, top, right and bottom.
STRIDE = 4
DISTANCE_UNIT = 8  # pixels
HEAD_KINDS = {"text": ("text",), "thing": ("thing",), "plate": ("button", "input", "slider")}
SCORES = sum(map(len, HEAD_KINDS.values()))

TILE = 32  # The namer's input, in pixels a side.
TILE_MARGIN = 1.3  # A tile's side over the longer side of the icon in it.


class Conv(nn.Module):
    """Convolution, normalisation and ReLU. The weight is a matrix, which is what Muon optimises."""

    def __init__(self, inputs: int, outputs: int, size: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.shape, self.stride, self.padding = (outputs, size, size, inputs), stride, (size - stride + 1) // 2
        self.matrix = nn.Parameter(nn.init.kaiming_normal_(torch.empty(outputs, size * size * inputs)))
        self.norm = nn.BatchNorm2d(outputs, momentum=0.03)

    def forward(self, x: Tensor) -> Tensor:
        weight = self.matrix.view(self.shape).permute(0, 3, 1, 2)
        return functional.relu(self.norm(functional.conv2d(x, weight, None, self.stride, self.padding)), inplace=True)

    def folded(self) -> nn.Sequential:
        """The same function once training is over, with the normalisation inside the convolution."""
        outputs, size, _, inputs = self.shape
        plain = nn.Conv2d(inputs, outputs, size, self.stride, self.padding, bias=False)
        plain.weight = nn.Parameter(self.matrix.view(self.shape).permute(0, 3, 1, 2).contiguous())
        return nn.Sequential(nn.utils.fuse_conv_bn_eval(plain.eval(), self.norm.eval()), nn.ReLU())


class Detector(nn.Module):
    """A small U-Net. No output depends on a pixel over 80 away, so a changed patch can be redone alone, exactly."""

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(Conv(3, 32, 4, 4), Conv(32, 32))
        self.down8 = nn.Sequential(Conv(32, 64, 3, 2), Conv(64, 64))
        self.down16 = nn.Sequential(Conv(64, 128, 3, 2), Conv(128, 128), Conv(128, 128), Conv(128, 64, 1))
        self.up8 = nn.Sequential(Conv(64, 64), Conv(64, 32, 1))
        self.up4 = Conv(32, 48)
        self.scores = nn.Conv2d(48, SCORES, 1)
        self.distances = nn.Conv2d(48, 4 * len(HEAD_KINDS), 1)
        self.scores.state_dict()["bias"].fill_(-3)
        self.distances.state_dict()["bias"].fill_(1)

    def features(self, x: Tensor) -> Tensor:
        fine = self.down4(x)
        middle = self.down8(fine)
        middle = self.up8(middle + functional.interpolate(self.down16(middle), scale_factor=2))
        joined: Tensor = self.up4(fine + functional.interpolate(middle, scale_factor=2))
        return joined

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        features = self.features(x)
        return self.scores(features), self.distances(features)


class Namer(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            Conv(3, 32, 4, 2),
            Conv(32, 48),
            Conv(48, 96, 3, 2),
            Conv(96, 96),
            Conv(96, 128, 3, 2),
            Conv(128, 128),
            Conv(128, 192, 4, 4),
        )
        self.head = nn.Conv2d(192, classes, 1)

    def forward(self, x: Tensor) -> Tensor:
        logits: Tensor = self.head(self.body(x)).flatten(1)
        return logits
