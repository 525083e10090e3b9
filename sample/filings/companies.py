"""The fictional filers."""

from typing import Literal, NamedTuple

Style = Literal["html", "compact", "xbrl", "sgml", "text"]

FIRST_CIK = 9_900_001  # far above any number that the SEC has given out


class Company(NamedTuple):
    name: str
    business: str
    segments: tuple[str, ...]  # none for a bank
    style: Style
    sales: int  # in the first year, in units of `scale`; a bank's total assets
    scale: int = 1_000
    year: int = 2023  # of the later filing
    month: int = 12  # in which its fiscal year ends
    growth: float = 0.07
    margin: float = 0.42  # gross
    quarterly: bool = False  # the later filing is the next year's third-quarter 10-Q
    gzipped: bool = False

    @property
    def slug(self) -> str:
        return "-".join(self.name.lower().replace(",", "").split()[:-1])

    @property
    def cik(self) -> int:
        return FIRST_CIK + COMPANIES.index(self)

    @property
    def is_bank(self) -> bool:
        return not self.segments


# fmt: off
COMPANIES = [
    Company("Alderquist Instruments, Inc.", "designs and makes precision sensors and test equipment",
            ("Sensors", "Test Systems", "Software", "Services"), "html", 640_000, growth=0.11, margin=0.5),
    Company("Brindlemoor Foods Corporation", "makes and distributes packaged foods",
            ("Snacks", "Frozen Meals", "Beverages"), "html", 5_200, 1_000_000, month=6, margin=0.36),
    Company("Calloway Tern Software, Inc.", "develops scheduling software and devices for hospitals",
            ("Subscriptions", "Devices", "Consulting"), "xbrl", 210_000, month=1, growth=0.2, margin=0.6),
    Company("Dunmarrow Steel Company", "produces specialty steel for builders and vehicle makers",
            ("Flat Products", "Tubular Products", "Recycling"), "sgml", 3_100, 1_000_000, 2006, margin=0.33),
    Company("Everhollow Bancorp, Inc.", "is the holding company of a community bank", (), "html", 2_400_000),
    Company("Fennwick Paper Company", "makes paperboard and packaging",
            ("Containerboard", "Folding Cartons", "Timberlands"), "text", 480_000, year=1999, growth=0.03),
    Company("Glimmerdale Outfitters, Inc.", "sells outdoor clothing and equipment",
            ("Stores", "Online", "Wholesale"), "compact", 890_000, month=1, growth=-0.05, margin=0.38),
    Company("Harrowgate Therapeutics, Inc.", "develops and sells diagnostic tests",
            ("Oncology", "Infectious Disease", "Licensing"), "xbrl", 96_000, growth=0.25, margin=0.22,
            gzipped=True),
    Company("Ironvale Motors Corporation", "builds engines and transmissions for heavy vehicles",
            ("Engines", "Transmissions", "Aftermarket"), "html", 8_700, 1_000_000, 2022, 9, quarterly=True),
    Company("Juniper Quay Logistics, Inc.", "makes and leases refrigerated containers",
            ("Containers", "Leasing", "Repairs"), "compact", 350_000, year=2019, gzipped=True),
    Company("Kestrelwood Homes, Inc.", "makes windows, doors and cabinets",
            ("Windows", "Doors", "Cabinets", "Installation"), "compact", 1_150_000, year=2016, month=10),
    Company("Larkspur Vale Energy Company", "makes turbines and storage systems for utilities",
            ("Turbines", "Storage", "Maintenance"), "xbrl", 2_900, 1_000_000, growth=0.13, gzipped=True),
    Company("Mossbridge Chemicals Corporation", "produces coatings and adhesives",
            ("Coatings", "Adhesives", "Resins"), "sgml", 720_000, year=2009, growth=-0.03),
    Company("Northwhistle Audio, Inc.", "designs loudspeakers and headphones",
            ("Home Audio", "Headphones", "Automotive"), "html", 155_000, year=2021, month=3, gzipped=True),
    Company("Oxbarrow Financial Corporation", "is the holding company of a commercial bank", (), "compact",
            6_100_000, year=2018),
]
# fmt: on
