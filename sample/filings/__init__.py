"""Fictional SEC filings: companies -> books -> a report's blocks -> HTML, inline XBRL, SGML or plain text."""
