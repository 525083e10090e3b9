from collections import Counter
from datetime import date, timedelta

import pandas as pd
import pytest

from insightrank import InputError
from insightrank.evaluation.split import SplitSettings, part_of, split_documents


def documents(count):
    return pd.DataFrame(
        {
            "document": [f"d{number}" for number in range(count)],
            "group": [f"c{number // 4}" for number in range(count)],
            "fingerprint": range(count),
            "form": "10-K",
            "period_end": [date(2030, 1, 1) - timedelta(number) for number in range(count)],
        }
    )


def test_companies_stay_whole_and_do_not_move_when_others_are_added():
    few, many = (split_documents(documents(count), SplitSettings()) for count in (200, 8000))
    assert (many.groupby("group")["part"].nunique() == 1).all()
    assert few.equals(many.head(200))
    shares = many["part"].value_counts(normalize=True).to_dict()
    assert shares == pytest.approx({"train": 0.6, "validation": 0.2, "test": 0.2}, abs=0.03)


def test_a_joint_filing_stays_in_one_part():
    joint = documents(200).assign(fingerprint=lambda frame: frame.index % 100)
    parts = split_documents(joint, SplitSettings())["part"].tolist()
    assert parts[:100] == parts[100:]


def test_by_document_parts_a_company():
    parts = split_documents(documents(200), SplitSettings(by="document"))
    assert parts.groupby("group")["part"].nunique().max() > 1


def test_by_time_tests_on_the_newest():
    parts = split_documents(documents(10), SplitSettings(by="time"))["part"].tolist()
    assert parts == ["test"] * 2 + ["validation"] * 2 + ["train"] * 6


def test_five_folds_test_everything_once():
    assert Counter(part_of("acme", fold=fold) for fold in range(5)) == {
        "train": 3,
        "validation": 1,
        "test": 1,
    }


def test_too_few_companies_is_an_error_with_a_remedy():
    with pytest.raises(InputError, match=r"leaves none for .*add documents"):
        split_documents(documents(4), SplitSettings())


def test_by_document_does_not_depend_on_what_a_filing_is_saved_as():
    saved, settings = documents(200), SplitSettings(by="document")
    fetched = saved.assign(document=saved["document"] + "_0000320193-23-000106.htm")
    assert split_documents(saved, settings)["part"].equals(split_documents(fetched, settings)["part"])
