"""What is known of accounts: statements, line items, signs, and balances against flows."""
