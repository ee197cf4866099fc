"""Reads an unclear value by the other values of its column, which show how it is written."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, Callable

from qgis.core import NULL
from qgis.PyQt.QtCore import QDateTime

from ..lazy import regex
from .quantities import THOUSANDS_OR_DECIMALS, Ambiguous, plain_text, thousands_or_decimals
from .times import ORDERS, as_text, read_seconds, time_readings

_DECIMAL = regex(r"[+-]?(?:\d+|\d{1,3}(?:[.,]\d{3})+)([.,])(\d+) ?[^\d.,]*")


def is_blank(value: Any) -> bool:
    """Returns whether a value is NULL, an invalid date, or text with only spaces."""
    if isinstance(value, str):
        return not value.strip()
    if isinstance(value, QDateTime):  # Qt calls the hour that the local clock skips invalid
        return not value.date().isValid()
    return value is None or value == NULL


class Column:
    """The values of one field or expression. They are fetched only if one of them is unclear.

    Args:
        values: Gives all the column's values.
        table_marks: Gives the decimal_marks() of its whole table.
    """

    def __init__(
        self, values: Callable[[], Iterable[Any]], table_marks: Callable[[], set[str]] = set
    ) -> None:
        self._values, self._read_table_marks = values, table_marks

    def seconds(self, value: Any) -> float:
        """Returns read_seconds() of the value, in the order of day and month that the column shows.

        For example, one 25/05/2024 makes the column's 03/05/2024 a day in May.
        """
        try:
            return read_seconds(value)
        except Ambiguous:
            return read_seconds(value, self._orders, self._north_american)

    def with_plain_number(self, value: Any) -> Any:
        """Returns the value, rewritten if the column shows that one such as 1,250 has decimals.

        Raises Ambiguous for a number such as 12.000 among decimal commas.
        """
        text = plain_text(value) if isinstance(value, str) else ""
        unclear = THOUSANDS_OR_DECIMALS.match(text)
        if not unclear:
            return value
        if unclear[1] == "," and self._has_three_decimals_after_commas:
            return text.replace(",", ".", 1)
        if unclear[1] == "." and "," in (self._marks or self._table_marks):
            raise thousands_or_decimals(value, unclear[0])
        return value

    @cached_property
    def _texts(self) -> set[str]:
        return {plain_text(value) for value in self._values() if isinstance(value, str)}

    @cached_property
    def _orders(self) -> set[str]:
        orders = set(ORDERS)
        for text in self._texts:
            with suppress(Ambiguous):
                orders.intersection_update(time_readings(text, self._north_american) or ORDERS)
        return orders

    @cached_property
    def _north_american(self) -> bool:
        return any(as_text(text).endswith((" cdt", " adt")) for text in self._texts)

    @cached_property
    def _marks(self) -> set[str]:
        return decimal_marks(self._texts)

    @cached_property
    def _table_marks(self) -> set[str]:
        return self._read_table_marks()

    @cached_property
    def _has_three_decimals_after_commas(self) -> bool:
        """Returns whether a value such as 0,875 or 1,257 shows this. Round thousands do not."""
        written = filter(None, map(_DECIMAL.fullmatch, self._texts))
        return self._marks == {","} and any(
            len(each[2]) == 3 and not (each[2][-1] == "0" and THOUSANDS_OR_DECIMALS.match(each[0]))
            for each in written
        )


def decimal_marks(values: Iterable[Any]) -> set[str]:
    """Returns the marks, "." or ",", that can only stand for decimals in some of these values."""
    texts = (value.strip() for value in values if isinstance(value, str))
    written = filter(None, map(_DECIMAL.fullmatch, texts))
    return {
        each[1]
        for each in written
        if not THOUSANDS_OR_DECIMALS.match(each[0]) and each[0].count(each[1]) == 1
    }
