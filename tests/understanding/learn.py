"""Learns the weights in assistant/decision/weights/ from tests/corpus/train/. It needs the extra `learn`.

python -m tests.understanding.learn
"""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse
from scipy.special import softmax

from assistant.decision.scoring import UNIT, WEIGHTS
from tests.understanding import examples
from tests.understanding.examples import Choice

FOLDS = 5
LEAST_SEEN = 3
REFITS, URGING, KEPT = 3, 4, 0.94
LINE_PENALTY, READING_PENALTY = 0.35, 1.5  # on the squares of the weights
LEAST_LINE_WEIGHT, LEAST_READING_WEIGHT = 3, 2  # in twentieths; a smaller one is not worth its room


def _matrix(rows: Sequence[dict[str, float]]) -> tuple[list[str], sparse.csr_matrix]:
    seen = Counter(name for row in rows for name in row)
    names = sorted(name for name, count in seen.items() if count >= LEAST_SEEN)
    places = {name: place for place, name in enumerate(names)}
    cells = [
        (at, places[name], value)
        for at, row in enumerate(rows)
        for name, value in row.items()
        if name in places
    ]
    row_of, column_of, values = zip(*cells, strict=True)
    return names, sparse.csr_matrix((values, (row_of, column_of)), (len(rows), len(names)))


def _minimised(loss, size: int, penalty: float, least: int, steps: int) -> np.ndarray:
    """Small weights are dropped, and the others fitted again to make up for them."""

    def fitted(start: np.ndarray, free: np.ndarray, steps: int) -> np.ndarray:
        def penalised(some: np.ndarray) -> tuple[float, np.ndarray]:
            weights = np.zeros(size)
            weights[free] = some
            value, slope = loss(weights)
            return value + penalty * some @ some / 2, slope[free] + penalty * some

        weights = np.zeros(size)
        options = {"maxiter": steps}
        weights[free] = optimize.minimize(
            penalised, start[free], jac=True, method="L-BFGS-B", options=options
        ).x
        return weights

    dense = fitted(np.zeros(size), np.arange(size), steps)
    return fitted(dense, np.flatnonzero(abs(dense) * UNIT >= least), steps // 3)


def fit_topics(lines: sparse.csr_matrix, targets: np.ndarray) -> np.ndarray:
    """A feature has a weight only for the topics that it was seen with."""
    pairs = np.nonzero(lines.T @ targets)
    lines, turned = lines.astype(np.float32), lines.T.tocsr().astype(np.float32)

    def spread(weights: np.ndarray) -> np.ndarray:
        table = np.zeros((lines.shape[1], targets.shape[1]), np.float32)
        table[pairs] = weights
        return table

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        shares = softmax(lines @ spread(weights), axis=1)
        return -np.sum(targets * np.log(shares + 1e-12), dtype=float), (turned @ (shares - targets))[pairs]

    return spread(_minimised(loss, len(pairs[0]), LINE_PENALTY, LEAST_LINE_WEIGHT, 75))


def fit_readings(choices: Sequence[Choice]) -> dict[str, float]:
    """Each line is a choice among its readings and "no order", which has no features."""
    names, rows = _matrix([row for one in choices for row in ({}, *one.readings)])
    turned, sizes = rows.T.tocsr(), [len(one.readings) + 1 for one in choices]
    starts = np.cumsum([0, *sizes[:-1]])
    is_right = np.array([at in one.right for one in choices for at in range(-1, len(one.readings))])

    counts = np.array([one.weight for one in choices])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-300
        every, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * is_right, starts)
        slope = odds / np.repeat(every, sizes) - odds * is_right / np.repeat(right, sizes)
        return -counts @ np.log(right / every), turned @ (slope * np.repeat(counts, sizes))

    return dict(
        zip(names, _minimised(loss, len(names), READING_PENALTY, LEAST_READING_WEIGHT, 300), strict=True)
    )


def _share_of_the_right(choice: Choice, weights: dict[str, float]) -> float:
    scores = [sum(weights.get(name, 0) * value for name, value in row.items()) for row in choice.readings]
    return float(softmax([*scores, 0])[choice.right].sum())


def fit_keeping_promises(choices: Sequence[Choice]) -> dict[str, float]:
    """A line that a release understood counts for more in the next fit, as long as it is missed."""
    for _ in range(REFITS):
        weights = fit_readings(choices)
        choices = [
            one._replace(weight=max(one.weight, 1) * URGING)
            if one.is_promised and _share_of_the_right(one, weights) < KEPT
            else one
            for one in choices
        ]
    return fit_readings(choices)


class FittedTopics(NamedTuple):
    topics: list[str]
    places: dict[str, int]  # of each feature's row
    weights: np.ndarray

    def __call__(self, found: set[str]) -> dict[str, float]:
        rows = sorted(self.places[name] for name in found if name in self.places)
        return dict(zip(self.topics, softmax(self.weights[rows].sum(axis=0)).tolist(), strict=True))

    def rows(self) -> dict[str, str]:
        rounded = np.clip(np.rint(self.weights * UNIT), -127, 127).astype(int)
        return {
            name: " ".join(f"{self.topics[at]}={row[at]}" for at in np.flatnonzero(row))
            for name, row in zip(self.places, rounded, strict=True)
        }


def learn_topics(cases, pool: ProcessPoolExecutor) -> list[FittedTopics]:
    """For each fold a model that never saw it, and then one of all the lines."""
    names, lines = _matrix(list(pool.map(examples.line_features, cases, chunksize=200)))
    labels = [examples.topics_in(case) for case in cases]
    topics = sorted({topic for own in labels for topic in own})
    targets = np.array([[(topic in own) / len(own) for topic in topics] for own in labels], np.float32)
    folds = np.array([examples.fold_of(case, FOLDS) for case in cases])
    kept = [folds != fold for fold in (*range(FOLDS), None)]
    places = {name: place for place, name in enumerate(names)}
    fitted = pool.map(fit_topics, [lines[one] for one in kept], [targets[one] for one in kept])
    return [FittedTopics(topics, places, weights) for weights in fitted]


_models: list[FittedTopics] = []  # too big to send to a worker with each line


def _keep_models(models: list[FittedTopics]) -> None:
    _models[:] = models


def _choice_in(case) -> Choice:
    return examples.choice_in(case, _models[examples.fold_of(case, FOLDS)])


def _as_it_will_be_played(case) -> Choice:
    """With the topics that are shipped. It teaches nothing, unless its promise would be broken."""
    return examples.choice_in(case, _models[-1])._replace(weight=0)


def write(name: str, rows: dict[str, object]) -> None:
    head = f"# Written by `python -m tests.understanding.learn`. Digest of its sources: {examples.digest()}"
    body = (f"{feature}\t{weights}" for feature, weights in rows.items() if weights)
    (WEIGHTS / name).write_text("\n".join((head, *body, "")), "utf-8", newline="\n")


def main() -> None:
    cases = examples.training_cases()
    with ProcessPoolExecutor() as pool:
        models = learn_topics(cases, pool)
    promised = [case for case in cases if case.is_promised and case.expect and not case.origin]
    with ProcessPoolExecutor(initializer=_keep_models, initargs=(models,)) as pool:
        choices = list(pool.map(_choice_in, cases, chunksize=200))
        choices += pool.map(_as_it_will_be_played, promised, chunksize=200)
    weights = fit_keeping_promises([one for one in choices if one.readings and one.right])
    write("lines.txt", models[-1].rows())
    write("readings.txt", {name: round(weight * UNIT) for name, weight in weights.items()})


if __name__ == "__main__":
    main()
