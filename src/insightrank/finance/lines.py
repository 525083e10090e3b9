"""The lines of the accounts that the product knows, and the XBRL concepts (US GAAP, IFRS, UK) of each."""

import re

from insightrank.parse.caches import cached_by_label

REVENUE, OPERATING, NET, PER_SHARE = "revenue", "operating income", "net income", "diluted earnings per share"
INTEREST, PROVISION, DEPOSITS, CASH = "net interest income", "provision", "deposits", "operating cash flow"
WITH_MINORITY, MINORITY, TO_COMMON = "net income with minorities", "minorities", "net income to common"
BASIC_PER_SHARE, CONTINUING_PER_SHARE = "basic earnings per share", "continuing earnings per share"
CONTINUING_CASH, SHARES, ASSETS = "continuing operating cash flow", "average shares", "total assets"
NET_INCOMES = (NET, WITH_MINORITY, TO_COMMON)
EARNINGS_PER_SHARE = (PER_SHARE, CONTINUING_PER_SHARE, BASIC_PER_SHARE)

_CONCEPTS = {
    REVENUE: """Revenues Revenue RevenueFromContractWithCustomerExcludingAssessedTax SalesRevenueNet
        RevenueFromContractWithCustomerIncludingAssessedTax RevenueFromContractsWithCustomers TurnoverRevenue
        RegulatedAndUnregulatedOperatingRevenue RegulatedOperatingRevenue RevenuesNetOfInterestExpense
        SalesRevenueGoodsNet SalesRevenueServicesNet GrossInvestmentIncomeOperating
        TurnoverGrossOperatingRevenue""",
    OPERATING: "OperatingIncomeLoss ProfitLossFromOperatingActivities OperatingProfitLoss",
    INTEREST: "InterestIncomeExpenseNet InterestRevenueExpense",
    PROVISION: """ProvisionForLoanLeaseAndOtherLosses ProvisionForLoanAndLeaseLosses
        ProvisionForLoanLossesExpensed
        FinancingReceivableExcludingAccruedInterestCreditLossExpenseReversal""",
    DEPOSITS: "Deposits DepositsFromCustomers",
    NET: "NetIncomeLoss ProfitLossAttributableToOwnersOfParent",
    WITH_MINORITY: "ProfitLoss ProfitLossForPeriod",
    MINORITY: """NetIncomeLossAttributableToNoncontrollingInterest
        ProfitLossAttributableToNoncontrollingInterests""",
    TO_COMMON: "NetIncomeLossAvailableToCommonStockholdersBasic",
    PER_SHARE: """EarningsPerShareDiluted EarningsPerShareBasicAndDiluted DilutedEarningsLossPerShare
        BasicAndDilutedEarningsLossPerShare
        NetIncomeLossNetOfTaxPerOutstandingLimitedPartnershipUnitDiluted""",
    BASIC_PER_SHARE: """EarningsPerShareBasic BasicEarningsLossPerShare
        NetIncomeLossPerOutstandingLimitedPartnershipUnitBasicNetOfTax""",
    CONTINUING_PER_SHARE: """IncomeLossFromContinuingOperationsPerDilutedShare
        IncomeLossFromContinuingOperationsPerBasicAndDilutedShare
        DilutedEarningsLossPerShareFromContinuingOperations""",
    SHARES: """WeightedAverageNumberOfSharesOutstandingBasic WeightedAverageNumberOfDilutedSharesOutstanding
        WeightedAverageNumberOfShareOutstandingBasicAndDiluted WeightedAverageShares
        AdjustedWeightedAverageShares""",
    CASH: """NetCashProvidedByUsedInOperatingActivities CashFlowsFromUsedInOperatingActivities
        NetCashFlowsFromUsedInOperatingActivities""",
    CONTINUING_CASH: "NetCashProvidedByUsedInOperatingActivitiesContinuingOperations",
    ASSETS: "Assets",
}
LINES = tuple(_CONCEPTS)
_LINE_OF = {concept: line for line, concepts in _CONCEPTS.items() for concept in concepts.split()}
STANDARD = re.compile(r"(?:us-gaap|ifrs|ifrs-full|srt|uk-\w+|core|frs-core|ns\d+|\w):")
CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])")


@cached_by_label
def line_of(concept: str) -> str | None:
    return _LINE_OF.get(concept.rpartition(":")[2])


@cached_by_label
def is_standard(concept: str) -> bool:
    """Whether it is a taxonomy's, and not one that the filer made up, which says nothing of its line."""
    return STANDARD.match(concept) is not None


def concept_words(concept: str) -> str:
    """ "us-gaap:ProductWarrantyAccrual" is "Product warranty accrual"."""
    return CAPITAL.sub(" ", concept.rpartition(":")[2]).capitalize()
