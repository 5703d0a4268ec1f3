"""A small Transformer (Vaswani et al. 2017), from English tokens to Chinese characters.

    P(t|s) = product over i of P(t_i | t_1 ... t_i-1, s)

The encoder turns each English token into a vector, having looked at all the others. The decoder
does the same for the characters so far, looking back at them and across at the English, and from
the last vector predicts the next character. To look is to attend:

    attention(Q, K, V) = softmax(Q K' / sqrt(size) + bias) V

The bias hides what may not be seen, and says how far away the rest is (Raffel et al. 2020).
In shapes, B is the batch, S the English tokens, T the characters and W the width.
"""

import torch
from torch import Tensor, nn

from smt.neural.vocabulary import HIDDEN, HINT_LENGTH, PAD

HEADS = 4
FARTHEST = 16  # beyond this, all distances are alike


class Transformer(nn.Module):
    def __init__(
        self, english: int, chinese: int, width: int, layers: tuple[int, int], dropout: float
    ) -> None:
        super().__init__()
        self.words = nn.Embedding(english, width)
        self.characters = nn.Embedding(chinese, width)  # for hints, for input and for output
        for table in (self.words, self.characters):
            nn.init.normal_(table.weight, std=width**-0.5)
        self.hint = nn.Linear(HINT_LENGTH * width, width, bias=False)
        self.encoder = nn.ModuleList(Layer(width, dropout) for _ in range(layers[0]))
        self.decoder = nn.ModuleList(Layer(width, dropout, crosses=True) for _ in range(layers[1]))
        self.memories = nn.ModuleList(nn.Linear(width, 2 * width) for _ in self.decoder)
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.dropout, self.width = nn.Dropout(dropout), width

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        """For training: after each character of `target`, the logits of the next. [B, T, all]"""
        places = torch.arange(target.shape[1])
        future = (places[None, :] > places[:, None]) * HIDDEN
        no_past = torch.zeros(len(self.decoder), len(target), 0, 2 * self.width)
        return self.decode(source, self.encode(source), target, places, future, no_past)[0]

    def encode(self, source: Tensor) -> Tensor:
        """The memory: the keys and values that each decoder layer will attend to."""
        x = self.words(source[..., :2]).sum(2)
        x = x + self.hint(self.characters(source[..., 2:]).flatten(2))
        places = torch.arange(source.shape[1])
        x = self._placed(x, places)
        for layer in self.encoder:
            x, _, _ = layer(x, places, _padding(source))
        x = self.encoder_norm(x)
        return torch.stack([memory(x) for memory in self.memories])

    def decode(
        self,
        source: Tensor,
        memory: Tensor,
        target: Tensor,
        places: Tensor,
        bias: Tensor,
        past: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The logits, the attention to the English [B, T, S], and what to add to `past`.

        `past` has the keys and values of characters that were decoded before. `places` says where
        those and then the new ones stand, and `bias` which of them each new one may see.
        """
        x = self._placed(self.characters(target), places[past.shape[2] :])
        presents, attentions = [], []
        for number, layer in enumerate(self.decoder):
            x, present, attention = layer(
                x, places, bias, past[number], memory[number], _padding(source)
            )
            presents.append(present)
            attentions.append(attention)
        logits = nn.functional.linear(self.decoder_norm(x), self.characters.weight)
        return logits, torch.cat(attentions, 1).mean(1), torch.stack(presents)

    def _placed(self, x: Tensor, places: Tensor) -> Tensor:
        """Waves of many lengths tell each vector where it stands."""
        angles = places[:, None] * 1000 ** -torch.linspace(0, 1, self.width // 2)
        return self.dropout(x * self.width**0.5 + torch.cat((angles.sin(), angles.cos()), 1))


class Layer(nn.Module):
    """Attend to the same sentence, then (in the decoder) to the English, then think it over."""

    def __init__(self, width: int, dropout: float, crosses: bool = False) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(2 + crosses))
        self.keys_and_values = nn.Linear(width, 2 * width)
        self.own = Attention(width)
        self.across = Attention(width) if crosses else None
        self.feed_forward = nn.Sequential(
            nn.Linear(width, 3 * width), nn.ReLU(), nn.Linear(3 * width, width)
        )
        self.dropout = nn.Dropout(dropout)
        # To begin with, each head prefers what is near, some more than others.
        distances = torch.arange(-FARTHEST, FARTHEST + 1).abs()
        self.nearness = nn.Parameter(-distances * 0.25 ** torch.arange(1, HEADS + 1)[:, None])

    def forward(
        self,
        x: Tensor,
        places: Tensor,
        bias: Tensor,
        past: Tensor | None = None,
        memory: Tensor | None = None,
        padding: Tensor | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        normed = self.norms[0](x)
        seen = present = self.keys_and_values(normed)
        if past is not None:
            seen = torch.cat((past.to(present.dtype), present), 1)
        distances = places[None, :] - places[-x.shape[1] :, None]
        bias = bias + 4 * self.nearness[:, distances.clamp(-FARTHEST, FARTHEST) + FARTHEST]
        found, attention = self.own(normed, seen, bias)
        x = x + self.dropout(found)
        if self.across is not None:
            found, attention = self.across(self.norms[1](x), memory, padding)
            x = x + self.dropout(found)
        return x + self.dropout(self.feed_forward(self.norms[-1](x))), present, attention


class Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.queries, self.output = nn.Linear(width, width), nn.Linear(width, width)
        self.size = width // HEADS

    def forward(self, x: Tensor, keys_and_values: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        queries = self._by_head(self.queries(x))
        keys, values = self._by_head(keys_and_values).split(HEADS, 1)
        attention = (queries @ keys.transpose(2, 3) / self.size**0.5 + bias).softmax(-1)
        return self.output((attention @ values).transpose(1, 2).flatten(2)), attention

    def _by_head(self, x: Tensor) -> Tensor:
        return x.reshape(x.shape[0], x.shape[1], -1, self.size).transpose(1, 2)


def _padding(source: Tensor) -> Tensor:
    return (source[:, None, None, :, 0] == PAD) * HIDDEN
