"""A model's predictions and every baseline, scored on the test part."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from insightrank.errors import require
from insightrank.evaluation.baselines import baseline_scores
from insightrank.evaluation.bootstrap import intervals
from insightrank.evaluation.labelled import ALONE
from insightrank.evaluation.metrics import Lists, brier_score, calibration_error

METRICS = ("P@1", "P@3", "P@5", "mAP@3", "mAP@5", "NDCG@3", "NDCG@5")
PAPERS_MAP = ("mAP-found@3", "mAP-found@5")  # in by_table, and not among the headline figures
GAME_METRICS = ("P@1", "P@3", "R-precision")
WHOLE_DOCUMENT = "P@10"
KEY = ["document", "id"]
PREDICTED = ("score", "probability", f"score{ALONE}", f"probability{ALONE}")


@dataclass(frozen=True)
class EvaluationSettings:
    min_candidates: int = 5

    def __post_init__(self) -> None:
        require(self.min_candidates >= 2, "evaluate.min_candidates must be at least 2")


@dataclass(frozen=True)
class Report:
    headline: dict[str, Any]  # the model's means
    details: dict[str, Any]  # every ranking, with intervals
    by_table: pd.DataFrame  # ranking, document, table, group and a column for each metric


def with_predictions(test: pd.DataFrame, predictions: pd.DataFrame) -> pd.DataFrame:
    """`test` with its `score` and any `probability`. Every test insight must be scored once."""
    absent = [name for name in (*KEY, "score") if name not in predictions]
    require(not absent, f"the predictions lack the column {', '.join(absent)}")
    require(pd.api.types.is_numeric_dtype(predictions["score"]), "the predictions' score must be a number")
    require(not predictions.duplicated(KEY).any(), "the predictions score an insight twice")
    scored = test.merge(predictions.filter([*KEY, *PREDICTED]), on=KEY, how="left")
    unscored = scored.loc[scored["score"].isna(), KEY]
    require(
        unscored.empty,
        f"{len(unscored)} test insights have no score, such as {unscored.head(1).to_dict('records')}",
    )
    if "probability" in scored:
        chances = scored["probability"]
        is_number = pd.api.types.is_numeric_dtype(chances)
        odd = chances[~chances.between(0, 1)] if is_number else chances
        require(
            odd.empty,
            f"the predictions' probability must be a number from 0 to 1, not {next(iter(odd), None)!r}",
        )
    return scored


def evaluate(
    test: pd.DataFrame, train: pd.DataFrame, metrics: tuple[str, ...], settings: EvaluationSettings
) -> Report:
    """Score `test` (see `with_predictions`). `train` gives the header look-up its means."""
    primary = test[test["primary"]]
    rankings = _rankings(primary, train[train["primary"]])
    by_table = score_lists(primary, rankings, ["document", "table"], metrics + PAPERS_MAP, settings)
    require(
        not by_table.empty,
        f"no test table has {settings.min_candidates} candidates whose labels differ; "
        "add documents whose text quotes their tables",
    )
    every_ranking = _rankings(test, train)
    by_table_all = score_lists(test, every_ranking, ["document", "table"], metrics, settings)
    probabilities = {"header_lookup": every_ranking["header_lookup"]}
    if "probability" in test:
        probabilities["model"] = test["probability"].to_numpy(dtype=float)
    details: dict[str, Any] = {
        "primary": _summary(by_table, metrics),
        "all_insights": _summary(by_table_all, metrics),
        "whole_documents": _whole_documents(primary, rankings, settings),
        "calibration": {name: _calibration(values, test) for name, values in probabilities.items()},
        "history": _by_history(test, settings),
    }
    headline = {metric: interval["mean"] for metric, interval in details["primary"]["model"].items()}
    headline |= {"tables": details["primary"]["lists"]}
    headline |= {f"P@1 {name}": own["P@1"]["mean"] for name, own in details["history"].items()}
    remembering = by_table["document"].isin(test["document"][test["earlier_documents"] > 0].unique())
    return Report(headline, details, by_table.assign(has_history=remembering))


def _by_history(test: pd.DataFrame, settings: EvaluationSettings) -> dict[str, Any]:
    """The model on documents that have earlier ones, on the rest, and on all with their history hidden."""
    has_history = test["earlier_documents"] > 0
    if not has_history.any():
        return {}
    parts = {"with history": (test[has_history], ""), "without history": (test[~has_history], "")}
    parts |= {"history hidden": (test, ALONE)} if f"score{ALONE}" in test else {}
    results = {}
    for name, (own, suffix) in parts.items():
        primary = own[own["primary"]]
        ranking = {"model": primary[f"score{suffix}"].to_numpy(dtype=float)}
        by_table = score_lists(primary, ranking, ["document", "table"], ("P@1",), settings)
        if not by_table.empty:
            results[name] = {"tables": len(by_table), **_summary(by_table, ("P@1",))["model"]}
            results[name] |= _whole_documents(primary, ranking, settings)["model"]
            if f"probability{suffix}" in own:
                results[name]["calibration"] = _calibration(own[f"probability{suffix}"].to_numpy(float), own)
    return results


def _whole_documents(
    primary: pd.DataFrame, rankings: dict[str, np.ndarray], settings: EvaluationSettings
) -> dict[str, Any]:
    by_document = score_lists(primary, rankings, ["document"], (WHOLE_DOCUMENT,), settings)
    by_group = by_document.groupby(["ranking", "group"], sort=False)[WHOLE_DOCUMENT].mean().reset_index()
    return _summary(by_group, (WHOLE_DOCUMENT,))


def _calibration(probabilities: np.ndarray, test: pd.DataFrame) -> dict[str, float]:
    labels = test["label"].to_numpy(dtype=float)
    return {
        "error": round(calibration_error(probabilities, labels), 4),
        "brier": round(brier_score(probabilities, labels), 4),
    }


def score_lists(
    insights: pd.DataFrame,
    rankings: dict[str, np.ndarray],
    by: list[str],
    metrics: tuple[str, ...],
    settings: EvaluationSettings,
) -> pd.DataFrame:
    """One row for each ranking and usable list; a list is the insights that agree on the columns `by`."""
    list_ids = insights.groupby(by, sort=False, observed=True).ngroup().to_numpy().astype(np.int64)
    lists = Lists(list_ids, insights["label"].to_numpy(dtype=float), settings.min_candidates)
    names = insights[[*by, "group"]].groupby(list_ids).first().loc[lists.ids]
    return pd.concat(
        [names.assign(ranking=name).join(lists.score(scores, metrics)) for name, scores in rankings.items()],
        ignore_index=True,
    )


def _rankings(test: pd.DataFrame, train: pd.DataFrame) -> dict[str, np.ndarray]:
    return {"model": test["score"].to_numpy(dtype=float), **baseline_scores(test, train, seed=1)}


def _summary(scores: pd.DataFrame, metrics: tuple[str, ...]) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "lists": int((scores["ranking"] == "model").sum()),
        "groups": int(scores["group"].nunique()),
    }
    for name, own in scores.groupby("ranking", sort=False):
        summary[str(name)] = intervals(own[list(metrics)], own["group"]).round(4).to_dict("index")
    return summary
