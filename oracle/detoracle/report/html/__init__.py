"""Reports as one HTML file, without scripts or outside requests."""

from detoracle.report.html.layout import Section, page

__all__ = ["Section", "page"]
