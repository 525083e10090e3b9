"""The statements and the discussion of a company that makes and sells goods."""

from sample.filings import maker
from sample.filings import statements as shared
from sample.filings.blocks import Block, Heading, Line, tabulate
from sample.filings.prose import Topic, Writer
from sample.filings.statements import breakdown

OPERATIONS = [
    Line("Net sales", "sales", "Revenues"),
    Line("Cost of sales", "cost", "CostOfRevenue"),
    Line("Gross profit", "gross", "GrossProfit", total=True),
    Line("Operating expenses:"),
    Line("Research and development", "research", "ResearchAndDevelopmentExpense", 1),
    Line("Selling and marketing", "selling", "SellingAndMarketingExpense", 1),
    Line("General and administrative", "general", "GeneralAndAdministrativeExpense", 1),
    Line("Restructuring charges", "restructuring", "RestructuringCharges", 1),
    Line("Total operating expenses", "expenses", "OperatingExpenses", 2, True),
    Line("Operating income", "operating", "OperatingIncomeLoss", total=True),
    Line("Interest expense", "interest", "InterestExpense", sign=-1),
    Line("Other income (expense), net", "other_income", "OtherNonoperatingIncomeExpense"),
]
BALANCE = [
    Line("Current assets:"),
    shared.CASH,
    Line("Accounts receivable, net", "receivables", "AccountsReceivableNetCurrent", 1),
    Line("Inventories", "inventories", "InventoryNet", 1),
    Line("Prepaid expenses", "prepaid", "PrepaidExpenseCurrent", 1),
    Line("Total current assets", "current_assets", "AssetsCurrent", 2, True),
    Line("Property and equipment, net", "property", "PropertyPlantAndEquipmentNet"),
    Line("Goodwill", "goodwill", "Goodwill"),
    shared.ASSETS,
    Line("Current liabilities:"),
    Line("Accounts payable", "payables", "AccountsPayableCurrent", 1),
    Line("Accrued liabilities", "accrued", "AccruedLiabilitiesCurrent", 1),
    Line("Total current liabilities", "current_liabilities", "LiabilitiesCurrent", 2, True),
    Line("Long-term debt", "debt", "LongTermDebtNoncurrent"),
    *shared.EQUITY,
]
CASH_FLOWS = [
    Line("Operating activities:"),
    shared.NET_INCOME._replace(indent=1, total=False),
    Line("Depreciation and amortization", "depreciation", "DepreciationDepletionAndAmortization", 1),
    Line("Stock-based compensation", "stock_pay", "ShareBasedCompensation", 1),
    Line("Changes in operating assets and liabilities:", indent=1),
    Line("Accounts receivable", "receivables_change", "IncreaseDecreaseInAccountsReceivable", 2, sign=-1),
    Line("Inventories", "inventories_change", "IncreaseDecreaseInInventories", 2, sign=-1),
    Line("Prepaid expenses", "prepaid_change", "IncreaseDecreaseInPrepaidExpense", 2, sign=-1),
    Line("Accounts payable", "payables_change", "IncreaseDecreaseInAccountsPayable", 2),
    Line("Accrued liabilities", "accrued_change", "IncreaseDecreaseInAccruedLiabilities", 2),
    shared.OPERATING,
    Line("Investing activities:"),
    Line("Capital expenditures", "capital_spending", "PaymentsToAcquireProductiveAssets", 1, sign=-1),
    Line(
        "Acquisitions, net of cash",
        "acquisitions",
        "PaymentsToAcquireBusinessesNetOfCashAcquired",
        1,
        sign=-1,
    ),
    shared.INVESTING,
    Line("Financing activities:"),
    Line("Proceeds from long-term debt", "borrowings", "ProceedsFromIssuanceOfLongTermDebt", 1),
    Line("Repayments of long-term debt", "repayments", "RepaymentsOfLongTermDebt", 1, sign=-1),
    Line("Repurchases of common stock", "repurchases", "PaymentsForRepurchaseOfCommonStock", 1, sign=-1),
    *shared.CASH_ROLL,
]
NOTES = {
    "Inventories": breakdown(maker.INVENTORIES, "Total inventories", "inventories"),
    "Property and Equipment": breakdown(maker.PROPERTY, "Property and equipment, net", "property"),
    "Accrued Liabilities": breakdown(maker.ACCRUALS, "Total accrued liabilities", "accrued"),
}

SALES = Topic("Net sales", "sales", 1, "higher volumes and price increases", "lower volumes", plural=True)
GROSS = [
    Topic("Cost of sales", "cost", 0.4, "higher material and freight costs", "lower material costs"),
    Topic("Gross profit", "gross", 0.8, "a more favorable product mix", "discounts and idle capacity"),
]
EXPENSES = [
    Topic("Research and development expense", "research", 0.6, "new engineering hires", "completed programs"),
    Topic("Selling and marketing expense", "selling", 0.6, "higher commissions", "reduced advertising"),
    Topic(
        "General and administrative expense", "general", 0.5, "new information systems", "lower legal fees"
    ),
    Topic("Restructuring charges", "restructuring", 0.5, "a plant closure", "the end of a plan", plural=True),
]
BELOW = [
    Topic(
        "Operating income",
        "operating",
        0.9,
        "higher gross profit",
        "costs that outpaced sales",
        negative="Operating loss",
    ),
    Topic("Other income (expense), net", "other_income", 0.1),
    shared.TAX,
]
CASH_TOPICS = [
    Topic(
        "Net cash provided by operating activities",
        "operating_cash",
        0.95,
        "the timing of collections",
        "an increase in working capital",
        negative="Net cash used in operating activities",
    ),
    Topic(
        "Capital expenditures", "capital_spending", 0.7, "added capacity", "deferred projects", plural=True
    ),
    Topic("Repurchases of common stock", "repurchases", 0.4, plural=True),
    Topic("Dividends paid", "dividends", 0.25, plural=True),
]
SEGMENT_CAUSES = [
    ("new products and larger orders", "the loss of a large customer"),
    ("stronger demand from existing customers", "weaker demand in our export markets"),
    ("price increases", "delayed shipments"),
    ("new multi-year contracts", "contracts that were not renewed"),
]


def discuss(writer: Writer) -> list[Block]:
    """Management's discussion. It never mentions debt or interest, whatever happened to them."""
    books, segments = writer.books, writer.books.company.segments
    periods = [writer.period, writer.period.year_before()]
    to_date = writer.to_date()
    by_segment = [
        Topic(f"{name} net sales", name, 0.9 - 0.2 * place, *SEGMENT_CAUSES[place], plural=True)
        for place, name in enumerate(segments)
    ]
    by_region = [
        Topic(
            f"Net sales in {'the ' * name.startswith('United')}{name}", name, 0.7 / (place + 1), plural=True
        )
        for place, name in enumerate(maker.REGIONS)
    ]
    return [
        Heading("Overview"),
        *writer.paragraph(SALES, *shared.BOTTOM_LINE),
        Heading("Results of Operations"),
        tabulate(books, [*OPERATIONS, *shared.EARNINGS[:3]], periods, change=True),
        *writer.paragraph(*GROSS),
        *writer.paragraph(*EXPENSES),
        *writer.paragraph(*BELOW),
        Heading("Net Sales by Segment"),
        tabulate(books, breakdown(segments, "Total net sales", "sales"), periods, change=True),
        *writer.paragraph(*by_segment),
        Heading("Net Sales by Region"),
        tabulate(books, breakdown(maker.REGIONS, "Total net sales", "sales"), periods),
        *writer.paragraph(*by_region),
        Heading("Liquidity and Capital Resources"),
        *writer.paragraph(Topic(shared.CASH.label, "cash", 0.9, plural=True), balance=True),
        *to_date.paragraph(*CASH_TOPICS),
        *writer.paragraph(
            Topic("Accounts receivable", "receivables", 0.2, "the timing of shipments", "faster collections"),
            Topic(
                "Inventories", "inventories", 0.2, "purchases ahead of launches", "leaner stocks", plural=True
            ),
            balance=True,
        ),
        "We believe that our cash and the cash that our operations generate will meet our needs for at least "
        "the next twelve months.",
    ]


INDUSTRY = shared.Industry(
    maker.keep_books, discuss, [*OPERATIONS, *shared.EARNINGS], BALANCE, CASH_FLOWS, NOTES
)
