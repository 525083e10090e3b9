"""Plain text goes through the code that reads PDFs, with no order of drawing to help it."""

import pytest


def test_labels_between_two_groups_of_figures(fields):
    text = b"""
  Three Months                            Nine Months
 ---------------                        ----------------
   1999     1998                           1999     1998
 $958.3   $943.1   Net sales            $2,902   $3,465
  962.0    888.4   Cost of sales         2,765    2,954
   62.9     63.4   Depreciation            187      186
   32.0     32.2   Selling expense          93       86
"""
    assert fields("row_label column_label value", text)[4:8] == [
        ("Cost of sales", "Three Months 1999", 962.0),
        ("Cost of sales", "Three Months 1998", 888.4),
        ("Cost of sales", "Nine Months 1999", 2765),
        ("Cost of sales", "Nine Months 1998", 2954),
    ]


@pytest.mark.parametrize(
    ("row", "values"),
    [
        ("Special charges               -              120", [("1999", 0), ("1998", 120)]),
        ("Rate                    4.5 - 6.0      4.0 - 5.5", []),
        ("Tax of  $614                  310            290", [("1999", 310), ("1998", 290)]),
    ],
    ids=["a centred dash", "ranges", "a figure in the label"],
)
def test_a_row_keeps_to_the_columns(fields, row, values):
    text = f"""
Sales rose in both years.

                             1999           1998
Sales of pumps             12,480         11,210
Sales of valves             8,300          7,950
{row}
"""
    assert fields("column_label value", text.encode())[4:] == values


def test_a_day_that_wraps_belongs_to_its_header(fields):
    text = b"""
                  Six months ended June    Three months ended June
                           30                         30
                  ---------------------    -----------------------
                       1999        1998         1999          1998
Net sales            24,005      22,340       12,480        11,210
Net income            3,800       3,410        1,905         1,760
"""
    assert fields("period_months", text)[:4] == [(6,), (6,), (3,), (3,)]
