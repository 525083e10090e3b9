def marked(row):
    return [(row["sentence"][span["start"] : span["end"]], span["kind"]) for span in row["spans"]]


def test_figure_1(figure_1, labelled):
    quoted = {row["subject"]: marked(row) for row in labelled(figure_1) if row["label"]}
    assert quoted == {
        "Total Revenue": [("Total revenue", "header"), ("$2.44 billion", "value"), ("3%", "percent")],
        "Interest Expense": [("interest expense", "header"), ("$5.3 million", "change")],
    }
