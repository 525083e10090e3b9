"""What HTML, PDF and plain-text documents share: cover, pages, sections and the titles of tables."""
