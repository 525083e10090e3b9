"""Word, Markdown and pages saved as MHTML, each turned into HTML by its library."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Callable
from typing import Any

from insightrank.errors import InputError
from insightrank.read import signatures
from insightrank.read.collector import collector_paused
from insightrank.read.limits import CUT_SHORT, MAX_MARKDOWN_BYTES, MAX_WORD_BYTES

WORD_PART = re.compile(rb"word/document\d?\.xml")
ARCHIVE_HEADER = re.compile(
    rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,20}?content-type: *multipart/related", re.IGNORECASE
)
MARKDOWN_TABLE = re.compile(rb"\|.*\n *\|? *:?-{3,}:? *\|[ :|-]*\r?\n")
CHARSET_TAG = re.compile(rb"<meta [^<>]{0,200}charset[^<>]{0,200}>", re.IGNORECASE)
LINE_END = re.compile(rb"(?<![ \t])[ \t]*(?:\r\n?|\n)")  # RFC 2045 has decoders drop the blanks before it
ARCHIVES = (".mhtml", ".mht")
MARKDOWN = (".md", ".markdown")
DAMAGED_WORD = "the Word file is damaged; open it in Word and save it again"
OLD_WORD = "is an old or password-protected Word file; save it as .docx, without a password"
TWIPS_IN_A_SPACE = 50
DEEPEST_INDENT = 40  # spaces


def converter(data: bytes, name: str) -> Callable[[bytes], bytes] | None:
    """What turns a file into HTML, by its content and its lower-case name. None if it needs nothing."""
    head = data[: 1 << 16]
    if head.startswith(signatures.OLD_OFFICE) and name.endswith((".doc", ".docx")):
        raise InputError(OLD_WORD)
    if is_word(data) or (head.startswith(b"PK") and name.endswith(".docx")):
        return _from_word
    if name.endswith(ARCHIVES) or ARCHIVE_HEADER.match(head[:4096].removeprefix(BOM_UTF8)):
        return _from_archive
    is_unnamed = "." not in name.rpartition("/")[2] and not head.lstrip().startswith((b"<", b"%PDF"))
    return _from_markdown if name.endswith(MARKDOWN) or (is_unnamed and MARKDOWN_TABLE.search(head)) else None


def is_word(data: bytes) -> bool:
    """A ZIP file lists its parts at its end."""
    return (
        data.startswith(signatures.ZIP) and WORD_PART.search(data, max(len(data) - (1 << 20), 0)) is not None
    )


@collector_paused()
def _from_word(data: bytes) -> bytes:
    import zipfile

    import mammoth

    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if (
            sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
            > MAX_WORD_BYTES
        ):
            raise InputError(
                f"holds more than the limit of {MAX_WORD_BYTES >> 20} MB of Word's XML; split it"
            )
        converted = mammoth.convert_to_html(
            io.BytesIO(data),
            convert_image=lambda image: [],
            include_embedded_style_map=False,
            transform_document=mammoth.transforms.paragraph(_indented),
        )
    except InputError:
        raise
    except Exception as error:  # of the archive, of its XML, or of any part that is missing
        raise InputError(DAMAGED_WORD) from error
    return _page(converted.value)


def _indented(paragraph: Any) -> Any:
    """Mammoth drops indents, which show the headings that a table's rows stand under."""
    from mammoth import documents

    twips = paragraph.indent.start or ""
    spaces = min(int(twips) // TWIPS_IN_A_SPACE, DEEPEST_INDENT) if twips.isdecimal() else 0
    if not spaces or not paragraph.children:
        return paragraph
    return paragraph.copy(children=[documents.text("\xa0" * spaces), *paragraph.children])


def _from_markdown(data: bytes) -> bytes:
    from markdown_it import MarkdownIt

    if len(data) > MAX_MARKDOWN_BYTES:
        raise InputError(f"holds more than the limit of {MAX_MARKDOWN_BYTES >> 20} MB of Markdown; split it")
    try:
        return _page(MarkdownIt().enable("table").render(data.decode("utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError("is not UTF-8 text; save it as UTF-8") from None


def _from_archive(data: bytes) -> bytes:
    """The saved page, after the style sheets that the browser took out of it: they say what is hidden."""
    from email import errors, message_from_bytes

    message = message_from_bytes(LINE_END.sub(b"\n", data.removeprefix(BOM_UTF8).lstrip()))
    if any(isinstance(defect, errors.CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise InputError(CUT_SHORT)
    parts = [(part, part.get_payload(decode=True)) for part in message.walk()]
    found = [(part, content) for part, content in parts if isinstance(content, bytes)]
    styles = b"".join(content for part, content in found if part.get_content_subtype() == "css")
    for part, page in found:
        if "html" in part.get_content_subtype():
            head, end, rest = page.partition(b"</head>")
            # A parser looks for the encoding only in the first kilobyte, and a browser may write it later.
            charset, meta = part.get_content_charset(), CHARSET_TAG.search(head)
            declared = f'<meta charset="{charset}">'.encode() if charset else meta[0] if meta else b""
            styled = b"%b<style>%b</style>%b%b" % (head, styles, end, rest) if end else page
            return b"<html>" + declared + styled
    raise InputError("the MHTML file holds no page; save the page again")


def _page(body: str) -> bytes:
    return f'<html><head><meta charset="utf-8"></head><body>{body}</body></html>'.encode()
