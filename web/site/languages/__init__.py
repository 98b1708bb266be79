"""From the catalogues in fan/language to the page. docs/languages.md has the whole route."""
