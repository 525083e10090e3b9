"""All that a filing shows and says about one line."""

from insightrank.brief.analysis.opening import analyse
from insightrank.brief.items import Brief, Passage
from insightrank.brief.order import order_the_rest
from insightrank.brief.repeated_figures import group_repeats
from insightrank.brief.stories import Story
from insightrank.brief.weights import Weights
from insightrank.errors import require
from insightrank.finance.lines import concept_words
from insightrank.labels.linker.prose import Prose
from insightrank.labels.naming import terms
from insightrank.parse.words import stems

MOST_PASSAGES = 20


def about_brief(stories: list[Story], headlines: dict[str, Story], weights: Weights, about: str) -> Brief:
    """What is worked out from the line, the rows that have its words, and the sentences that do."""
    cells, wanted = weights.cells, stems(about)

    def is_named(cell: int) -> bool:
        return wanted <= stems(cells.name(cell).words) or wanted <= stems(concept_words(cells.concept[cell]))

    worked = [own for own in analyse(cells, stories, headlines)[0] if own.figures and own.worked_out]
    worked = [own for own in worked if wanted <= stems(own.insight.subject) or is_named(own.insight.focus)]
    groups = group_repeats([own for own in stories if is_named(own.lead.focus)])
    ranked = order_the_rest(groups, {}, weights)
    ranked.sort(key=lambda own: not any(_is_the_line(story, wanted, headlines, about) for story in own.group))
    items = [own.item() for own in ranked]
    items[1:1] = worked
    for item in items:
        item.headline = item.heading = None
    passages = _passages(
        weights, about, [own.sentence or "" for own in items] + [own.explanation or "" for own in items]
    )
    require(
        bool(wanted and (items or passages)),
        f"no row that changed has {about!r} in its name, and no sentence",
    )
    return Brief(cells.document, items, passages=passages)


def _is_the_line(story: Story, wanted: frozenset[str], headlines: dict[str, Story], about: str) -> bool:
    """Whether it is the line itself, in a primary statement, and not something of it."""
    is_plain = stems(story.label, frozenset(["total", "net"])) == wanted - {"net", "total"}
    return story is headlines.get(about.lower()) or (is_plain and story.cells.titles[story.table].is_primary)


def _passages(weights: Weights, about: str, shown: list[str]) -> list[Passage]:
    """Those that give a cause come first, then those with a figure; the discussion's before the rest."""
    document, wanted = weights.cells.document, terms(about)
    prose, sections = Prose(document), document.paragraphs["section"].to_pylist()
    found = {
        text: place
        for place, text in enumerate(prose.texts)
        if wanted and wanted <= terms(text) and not any(text in own for own in shown)
    }

    def merit(place: int) -> tuple[bool, ...]:
        is_told = bool(prose.is_past[place]) and place in prose.with_figures
        return not (is_told and prose.has_cause[place]), not is_told, not prose.in_discussion[place]

    best = sorted(found.values(), key=merit)[:MOST_PASSAGES]
    return [Passage(sections[prose.paragraph[place]] or "", prose.texts[place]) for place in best]
