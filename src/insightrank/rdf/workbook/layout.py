"""The labels in column A of a sheet's top rows. Sentences go below the last.

Labels survive inserted rows and, unlike a file's properties, any spreadsheet program.
"""

import re

VERSION = 1
MARK = f"insightrank sheet, version {VERSION}"
ANY_MARK = re.compile(r"insightrank sheet, version (\d{1,6})")
CHOICES, PARENT, SENTENCE = "Choices", "Parent", "Sentence"
