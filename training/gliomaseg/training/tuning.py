"""Searching for the optimiser, learning rate and dropout, with Optuna."""

import hashlib
from dataclasses import replace
from statistics import fmean
from typing import Any

import optuna
from optuna.storages.journal import JournalFileBackend, JournalStorage
from optuna.trial import TrialState

from gliomaseg.contract import InvalidInput
from gliomaseg.training.config import Config
from gliomaseg.training.data import Split
from gliomaseg.training.fit import DivergedError, quick_dice
from gliomaseg.training.runs import Run, write_config

_LEARNING_RATES = {"muon": (3e-4, 1e-2), "adamw": (1e-4, 5e-3), "sgd": (3e-3, 1e-1)}


def search(run: Run, split: Split, trials: int) -> optuna.Study:
    """Run until `trials` are complete, counting earlier calls', and write `best.toml`."""
    if not split.validation:
        raise InvalidInput("Tuning needs validation cases; give --val, or raise validation_share.")
    run.folder.mkdir(parents=True, exist_ok=True)
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(
        study_name="gliomaseg",
        storage=JournalStorage(JournalFileBackend(str(run.folder / "search.log"))),
        direction="maximize",
        load_if_exists=True,
    )
    _require_same_search(study, run, split)
    for killed in study.get_trials(states=[TrialState.RUNNING]):
        study.tell(killed.number, state=TrialState.FAIL)
        study.enqueue_trial(killed.params)  # its folder has the checkpoint to resume from

    while len(study.get_trials(states=[TrialState.COMPLETE])) < trials:
        # Seeded anew each time, or a resumed search would draw its first trials again.
        study.sampler = optuna.samplers.TPESampler(seed=run.config.seed + len(study.trials))
        trial = study.ask()
        name = trial.suggest_categorical("optimiser", list(_LEARNING_RATES))
        trial.suggest_float(f"{name}_learning_rate", *_LEARNING_RATES[name], log=True)
        trial.suggest_float("dropout", 0, 0.3, step=0.05)
        study.tell(trial, _mean_dice(run, split, trial.params))
    write_config(_configured(run.config, study.best_params), run.folder / "best.toml")
    return study


def _mean_dice(run: Run, split: Split, choices: dict[str, Any]) -> float:
    config = _configured(run.config, choices)
    folder = run.folder / "trials" / _digest(config)[:12]
    try:
        trainer = replace(run, config=config, folder=folder).train(split)
    except DivergedError:
        return 0.0
    dice = quick_dice(trainer, run.prepared(split.validation), len(split.validation))
    if not dice:
        raise InvalidInput("Tuning needs validation cases that have a T1c.")
    return fmean(dice.values())


def _configured(config: Config, choices: dict[str, Any]) -> Config:
    name = choices["optimiser"]
    optimiser = {"name": name, "learning_rate": choices[f"{name}_learning_rate"]}
    return config.changed({"optimiser": optimiser, "network": {"dropout": choices["dropout"]}})


def _require_same_search(study: optuna.Study, run: Run, split: Split) -> None:
    names = [[case.name for case in cases] for cases in split]
    fingerprint = _digest(run.config, names, run.start and run.start.hash)
    if study.user_attrs.get("fingerprint", fingerprint) != fingerprint:
        raise InvalidInput(
            f"{run.folder} holds a search with other cases or settings; repeat its command to "
            "resume it, or choose another folder."
        )
    study.set_user_attr("fingerprint", fingerprint)


def _digest(config: Config, *others: Any) -> str:
    """Leaves out defaults, so that a setting added by a later release changes nothing."""
    text = config.model_dump_json(exclude_defaults=True) + repr(others)
    return hashlib.sha256(text.encode()).hexdigest()
