"""Fictional tables with the ontologies that they were written to have, one JSON object a line."""

import csv
import io
import json
from collections.abc import Iterator
from random import Random

CONTEXT, TITLE = "[TABLECONTEXT]", "[TITLE]"

# A title, each column's parent (the columns in order), and the rows.
TABLES = [
    (
        "Coastal League grounds",
        {"Team": CONTEXT, "Stadium": "Team", "Capacity": "Stadium", "Opened": "Stadium", "City": "Team"},
        """Ansel Otters|Harbour Park|18,400|1994|Port Ansel
        Ansel Otters|Old Quay Ground|9,250|1931|Port Ansel
        Highmarsh Comets|Observatory Field|22,100|2003|Highmarsh
        Redwater Foxes|Copper Lane|12,780|1968|Redwater""",
    ),
    (
        "2019 Lake Verity Marathon",
        {"Rank": "Athlete", "Athlete": CONTEXT, "Club": "Athlete", "Time": "Athlete", "Notes": "Athlete"},
        """1|Ilse Marrowick|Eastvale Harriers|2:29:41|Course record
        2|Oona Galdren|Westholm Striders|2:31:07|
        3|Petra Quillon|Eastvale Harriers|2:33:58|
        4|Sunniva Orlovane|Outer Isles AC|2:36:12|Personal best""",
    ),
    (
        "Northmarch assembly election, 1998",
        {
            "District": CONTEXT,
            "Incumbent": "District",
            "Party": "Incumbent",
            "First elected": "Incumbent",
            "Result": "Incumbent",
        },
        """Northmarch 1|Edwin Sallowby|Farmers|1986|Re-elected
        Northmarch 2|Maud Hathersage|Civic|1990|Re-elected
        Northmarch 3|Tobias Eskerly|Civic|1994|Lost re-election
        Northmarch 4|Greta Underhay|Farmers|1978|Retired""",
    ),
    (
        "Verena Lothbury",
        {"Year": "Title", "Title": TITLE, "Role": "Title", "Notes": "Title"},
        """2004|The Salt Orchard|Nell|
        2007|Winter Ferry|Captain Ash|Television film
        2007|A Map of Small Rivers|Dr. Corvane|
        2012|Lanternfall|The Archivist|Voice""",
    ),
    (
        "Lighthouses of the Outer Isles",
        {"Name": CONTEXT, "Island": "Name", "Height (m)": "Name", "Built": "Name", "Status": "Name"},
        """Gannet Rock Light|Skarra|31|1858|Active
        Widow's Point Light|Skarra|18|1902|Museum
        North Tolm Light|Tolm|44|1871|Active
        Selkie Bank Light|Little Vey|12|1936|Ruin""",
    ),
    (
        "2011 Redwater Foxes season",
        {"Week": CONTEXT, "Date": "Week", "Opponent": "Week", "Result": "Week", "Attendance": "Week"},
        """1|September 4, 2011|Ansel Otters|W 24–17|11,902
        2|September 11, 2011|at Highmarsh Comets|L 10–31|20,455
        3|September 18, 2011|Stonehollow Miners|W 28–27|12,310
        4|September 25, 2011|at Ansel Otters|L 13–20|17,038""",
    ),
]


def files(random: Random) -> Iterator[tuple[str, bytes]]:
    records = [
        {
            "table_id": f"fictional-{number}",
            "title": title,
            "header": list(parents),
            "rows": [line.strip().split("|") for line in rows.splitlines()],
            "parents": parents,
        }
        for number, (title, parents, rows) in enumerate(TABLES, 1)
    ]
    yield (
        "tables.jsonl",
        "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode(),
    )
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([records[0]["header"], *records[0]["rows"]])
    yield "stadiums.csv", text.getvalue().encode()
