import re

import pytest

from insightrank.read.files import read_bytes

SIZE, LINE, CHARACTER = 10, 12, 5
TURNS = {0: "1 0 0 1 0 0", 90: "0 1 -1 0 792 0", 180: "-1 0 0 -1 792 792", 270: "0 -1 1 0 0 792"}
WIDTHS = dict.fromkeys(",. ", 2.78) | dict.fromkeys("()", 3.33)  # Helvetica's; digits and "$" have 5.56


def shown(text, x, y, size=SIZE, bold=False):
    escaped = re.sub(r"([()\\])", r"\\\1", text)
    return f"BT /F{1 + bold} {size} Tf {x} {y} Td ({escaped}) Tj ET"


def drawn(layout):
    """Each phrase goes where it is typed, and figures end there. Dashes draw rules, `*` makes a line bold,
    and `^` raises the rest of a figure. A line that starts with `~` is half a line below the last."""
    y, commands = 740, []
    for line in layout.split("\n"):
        if line.strip() and not line.strip("- "):
            spans = (rule.span() for rule in re.finditer("-+", line))
            commands += [f"{40 + CHARACTER * a} {y - 3} {CHARACTER * (b - a)} 0.5 re f" for a, b in spans]
            continue
        y -= LINE / 2 if line.startswith("~") else LINE
        for phrase in re.finditer(r"[^\s*~]+(?: \S+)*", line):
            text, _, mark = phrase[0].partition("^")
            x, right = 40 + CHARACTER * phrase.start(), 40 + CHARACTER * (phrase.start() + len(text))
            if phrase.start() > 9 and re.fullmatch(r"[\d,.$()]+", text):
                x = right - sum(WIDTHS.get(letter, 5.56) for letter in text)
            commands.append(shown(text, x, y, bold=line.startswith("*")))
            commands += [shown(mark, right, y + 3.5, size=6)] * bool(mark)
    return "\n".join(commands)


def build(*layouts, turn=0, rotate=0, before="", trailer=""):
    fonts = "/F1 3 0 R /F2 4 0 R"
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(layouts)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(layouts)} >>",
    ]
    objects += [f"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica{own} >>" for own in ("", "-Bold")]
    for layout in layouts:
        stream = f"{TURNS[turn]} cm {before}\n{drawn(layout)}"
        page = f"/MediaBox [0 0 792 792] /Rotate {rotate} /Resources << /Font << {fonts} >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {page} /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    parts, places, length = ["%PDF-1.4\n"], [], 9
    for number, content in enumerate(objects, 1):
        places.append(f"{length:010} 00000 n \n")
        parts.append(f"{number} 0 obj\n{content}\nendobj\n")
        length += len(parts[-1])
    index = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{''.join(places)}"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{length}\n%%EOF\n"
    return "".join([*parts, index, end]).encode("latin-1")


@pytest.fixture
def pdf():
    """A PDF with a page for each typed layout."""
    return build


@pytest.fixture
def read():
    return lambda data, name="report": next(read_bytes(data, name))


@pytest.fixture
def fields(read):
    """The named fields of every cell."""
    return lambda names, *file: [
        tuple(cell.values()) for cell in read(*file).cells.select(names.split()).to_pylist()
    ]
