"""The figures of `outcome.json`, and the page that shows them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from gliomaseg.contract import InvalidInput, Json
from gliomaseg.core.write.document import (
    Block,
    Document,
    Facts,
    Heading,
    Paragraph,
    Pictures,
    Table,
)
from gliomaseg.training.outcome.cohort import Array, Predictors
from gliomaseg.training.outcome.model import OutcomeModel
from gliomaseg.training.outcome.plots import plots
from gliomaseg.training.outcome.validation import (
    OUTER_FOLDS,
    Analysis,
    accuracy,
    concordance,
    interval,
    shuffled_concordances,
)

_NAMES_SHOWN = 40
_SIGNIFICANCE, _FEWEST_SHUFFLES = 0.05, 19  # with fewer, p cannot be that low


def figures(
    analysis: Analysis,
    scores: Array,
    ages: Array | None,
    shuffles: int,
    on_shuffle: Callable[[], object],
) -> Json:
    outcomes, own = analysis.outcomes, concordance(analysis.outcomes, scores)
    found: Json = {
        "cases": len(scores),
        "patients": len(set(analysis.patients)),
        "concordance": round(own, 3),
        "concordance_interval": interval(
            analysis, lambda some, rows: concordance(some, scores[rows])
        ),
    }
    if outcomes.classes is None:
        found |= {"deaths": int(outcomes.died.sum()), "horizon_days": analysis.horizon_days}
    else:
        names, counts = np.unique(outcomes.classes, return_counts=True)
        found |= {
            "classes": dict(zip(names.tolist(), counts.tolist(), strict=True)),
            "auc": found["concordance"],
            "accuracy": round(accuracy(outcomes, scores), 3),
            "accuracy_interval": interval(
                analysis, lambda some, rows: accuracy(some, scores[rows])
            ),
            "largest_class_share": round(counts.max() / len(scores), 3),
        }
    shuffled = []
    for figure in shuffled_concordances(analysis, shuffles):
        shuffled.append(figure)
        on_shuffle()
    found["shuffled"] = {
        "concordances": np.round(shuffled, 3).tolist(),
        "mean": round(float(np.mean(shuffled)), 3),
        "p": round((1 + sum(one >= own for one in shuffled)) / (1 + shuffles), 3),
    }
    return found | {"age_alone": None if ages is None else _age_alone(analysis, scores, ages)}


def _age_alone(analysis: Analysis, scores: Array, ages: Array) -> Json | None:
    """On the cases whose age is known."""
    known = np.flatnonzero(np.isfinite(ages))
    by_age = Predictors(["age"], ages[:, None], np.full(len(ages), ""))
    some, ours = replace(analysis, given=by_age, kept=1).of(known), scores[known]
    try:
        some.require_enough()
        theirs = some.out_of_fold()
    except InvalidInput:
        return None
    if theirs.shape != ours.shape:  # a class has no ages
        return None
    return {
        "cases": len(known),
        "concordance": round(concordance(some.outcomes, theirs), 3),
        "concordance_interval": interval(some, lambda own, rows: concordance(own, theirs[rows])),
        "gain": round(concordance(some.outcomes, ours) - concordance(some.outcomes, theirs), 3),
        "gain_interval": interval(
            some, lambda own, rows: concordance(own, ours[rows]) - concordance(own, theirs[rows])
        ),
    }


def summary(found: Json) -> list[str]:
    name, shuffled = "AUC" if "auc" in found else "Concordance", found["shuffled"]
    runs = shuffled["concordances"]
    if len(runs) < _FEWEST_SHUFFLES:
        verdict = f"not tested against chance, as that takes {_FEWEST_SHUFFLES} shuffles"
    else:
        verdict = f"{'not shown to be ' * (shuffled['p'] > _SIGNIFICANCE)}better than chance"
    sentences = [
        f"{name} {_with_interval(found, 'concordance')} in {found['patients']} patients, which is "
        f"{verdict}.",
        f"With outcomes shuffled {len(runs)} times it is {shuffled['mean']:.2f} on average, and "
        f"at most {max(runs):.2f} (p = {shuffled['p']:.2f}).",
    ]
    if "accuracy" in found:
        sentences.append(
            f"Accuracy is {_with_interval(found, 'accuracy')}; always guessing the largest class "
            f"gives {found['largest_class_share']:.2f}."
        )
    if age := found["age_alone"]:
        return [
            *sentences,
            f"Age alone gives {_with_interval(age, 'concordance')} in {age['cases']} cases, where "
            f"the model's gain over it is {_with_interval(age, 'gain')}.",
        ]
    return [*sentences, "Too few ages are known to compare with age alone."]


def page(found: Json, analysis: Analysis, scores: Array, model: OutcomeModel) -> Document:
    lead, *rest = summary(found)
    weights = np.array(model.weights) - (np.mean(model.weights, axis=0) if model.classes else 0)
    blocks: list[Block] = [
        Facts(
            [
                ("Outcome", model.target),
                ("Features", f"{found['features']:,}"),
                ("Cases", str(found["cases"])),
            ]
        ),
        Paragraph(lead, "lead"),
        *map(Paragraph, rest),
        Pictures(
            [
                (name, Pictures.jpeg(one))
                for name, one in plots(analysis.outcomes, scores, analysis.horizon_days)
            ]
        ),
        Paragraph(
            f"Every figure is of patients whom the model had not seen, in {OUTER_FOLDS} folds. "
            "Intervals are of 95%, and leave out how another training set would change the model. "
            "Each further outcome or setting that is tried makes the best one more optimistic.",
            "small",
        ),
        Heading("The model, fitted on all cases"),
        Table(
            ["Weight of one standard deviation in", *(model.classes or ["log hazard"])],
            [
                [name, *(f"{w:+.2f}" for w in column)]
                for name, column in zip(model.features, weights.T, strict=True)
            ],
            tuple(range(1, len(weights) + 1)),
        ),
    ]
    if left_out := {reason: cases for reason, cases in found["left_out"].items() if cases}:
        pairs = [
            (f"{reason.replace('_', ' ').capitalize()}, {len(cases)}", listed(cases))
            for reason, cases in left_out.items()
        ]
        blocks += [Heading("Cases that were left out"), Facts(pairs, columns=1)]
    return Document("Outcome analysis", model.target, blocks)


def listed(names: Sequence[str], most: int = _NAMES_SHOWN) -> str:
    return ", ".join(names[:most]) + (", ..." if len(names) > most else "")


def _with_interval(found: Json, name: str) -> str:
    low, high = found[f"{name}_interval"]
    return f"{found[name]:.2f} ({low:.2f} to {high:.2f})"
