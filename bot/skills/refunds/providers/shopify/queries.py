"""The GraphQL documents that Steward sends to Shopify. Whatever varies is a variable, and never part of the text."""

VERSION = "2026-10"
# Page sizes multiply into a query's cost, which may be 1,000 points at most.
MOST_PAYMENTS = 20  # that one refund is spread over

_REFUND = f"""
fragment refund on Refund {{
  id
  note
  transactions(first: {MOST_PAYMENTS}) {{
    nodes {{ status errorCode amountSet {{ presentmentMoney {{ amount currencyCode }} }} }}
  }}
}}
"""

_ORDER = f"""
fragment order on Order {{
  id
  legacyResourceId
  name
  email
  test
  refundable
  processedAt
  cancelledAt
  displayFinancialStatus
  displayFulfillmentStatus
  customer {{ id firstName lastName }}
  totalReceivedSet {{ presentmentMoney {{ amount currencyCode }} }}
  lineItems(first: 3) {{ nodes {{ name quantity }} pageInfo {{ hasNextPage }} }}
  disputes {{ status }}
  transactions {{ kind status gateway manualPaymentGateway }}
  refunds {{ ...refund }}
}}
{_REFUND}"""

ORDER = f"""
query Order($id: ID!) {{
  order(id: $id) {{ ...order }}
}}
{_ORDER}"""

SEARCH = f"""
query Search($query: String!, $first: Int!, $newestFirst: Boolean!) {{
  shop {{ orderNumberFormatPrefix orderNumberFormatSuffix plan {{ partnerDevelopment }} }}
  orders(query: $query, first: $first, sortKey: PROCESSED_AT, reverse: $newestFirst) {{ nodes {{ ...order }} }}
}}
{_ORDER}"""

SUGGESTED_REFUND = """
query SuggestedRefund($id: ID!) {
  order(id: $id) {
    suggestedRefund(suggestFullRefund: true) {
      suggestedTransactions {
        amountSet { presentmentMoney { amount } }
        maximumRefundableSet { presentmentMoney { amount } }
        parentTransaction { id gateway manualPaymentGateway }
      }
    }
  }
}
"""

REFUND = f"""
query Refund($id: ID!) {{
  refund(id: $id) {{ ...refund }}
}}
{_REFUND}"""

CREATE_REFUND = f"""
mutation CreateRefund($input: RefundInput!, $key: String!) {{
  refundCreate(input: $input) @idempotent(key: $key) {{
    refund {{ ...refund }}
    userErrors {{ message }}
  }}
}}
{_REFUND}"""

CREDIT = """
query Credit($id: ID!) {
  node(id: $id) {
    ... on StoreCreditAccountCreditTransaction {
      createdAt
      amount { amount currencyCode }
      remainingAmount { amount }
      account {
        id
        transactions(first: 250, reverse: true) {
          nodes { __typename event createdAt amount { amount } }
          pageInfo { hasNextPage }
        }
      }
    }
  }
}
"""

CREATE_CREDIT = """
mutation CreateCredit($customer: ID!, $amount: MoneyInput!) {
  storeCreditAccountCredit(id: $customer, creditInput: {creditAmount: $amount, notify: false}) {
    storeCreditAccountTransaction { id }
    userErrors { message }
  }
}
"""

CREATE_DEBIT = """
mutation CreateDebit($account: ID!, $amount: MoneyInput!) {
  storeCreditAccountDebit(id: $account, debitInput: {debitAmount: $amount}) {
    storeCreditAccountTransaction { id }
    userErrors { message }
  }
}
"""

INSTALLATION = """
query Installation {
  currentAppInstallation { accessScopes { handle } }
  shop { plan { partnerDevelopment } customerAccountsV2 { customerAccountsVersion } }
}
"""

CUSTOMER_DATA = """
query CustomerData {
  orders(first: 1, reverse: true) { nodes { email customer { firstName lastName } } }
}
"""
