"""Finds the fields, variables and layers that a QGIS expression reads."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

from qgis.core import (
    QgsExpression,
    QgsExpressionNode,
    QgsExpressionNodeIndexOperator,
    QgsFeatureRequest,
)
from qgis.PyQt import sip

_NODES = QgsExpressionNode.NodeType
_OTHER_LAYERS_ARGUMENTS = ("expression", "filter", "order_by")
_READ_ANY_VARIABLE = {"eval", "eval_template", "maptip", "display_expression"}
_READ_ANY_LAYER = {
    *_READ_ANY_VARIABLE,
    *("relation_aggregate", "represent_value", "represent_attributes"),
    *("is_selected", "num_selected"),
}
_MEASURING = {"$area", "$length", "$perimeter"}
_MEASURING_VARIABLES = {"project_ellipsoid", "project_distance_units", "project_area_units"}


class References(NamedTuple):
    """All that one expression reads."""

    fields: frozenset[str] = frozenset()  # These are fields of the expression's own layer.
    functions: frozenset[str] = frozenset()
    variables: frozenset[str] = frozenset()
    layers: frozenset[str] = frozenset()  # These are names or ids.
    layer_variables: frozenset[str] = frozenset()  # These variables name a layer.
    any_variable: bool = False  # If so, it works out a variable's name as it runs.
    any_layer: bool = False  # If so, it works out a layer's name as it runs.


def references(text: str) -> References:
    """Returns what an expression reads. One that cannot be parsed reads nothing."""
    return _references(text) if QgsExpression(text).isValid() else References()


@functools.lru_cache(maxsize=1024)
def _references(text: str) -> References:
    expression = QgsExpression(text)
    functions, variables = expression.referencedFunctions(), expression.referencedVariables()
    own_fields: set[str] = set()
    other_fields: set[str] = set()
    layers, layer_variables = set(), set()
    any_layer = bool(functions & _READ_ANY_LAYER)
    for node, is_own in _walk(expression.rootNode(), True):
        if node.nodeType() == _NODES.ntColumnRef:
            (own_fields if is_own else other_fields).add(node.name())
        layer = dict(_arguments(node)).get("layer")
        if layer is None:
            continue
        if layer.nodeType() == _NODES.ntLiteral:
            layers.add(str(layer.value()))
        elif layer.referencedFunctions() == {"var"} and layer.nodeType() == _NODES.ntFunction:
            layer_variables |= layer.referencedVariables()
        else:
            any_layer = True
    # QGIS counts the fields that an aggregate reads from another layer as the expression's own.
    fields = own_fields | (expression.referencedColumns() - other_fields)
    return References(
        frozenset(fields - {QgsFeatureRequest.ALL_ATTRIBUTES}),
        frozenset(functions),
        frozenset(variables | (_MEASURING_VARIABLES if functions & _MEASURING else set())),
        frozenset(layers),
        frozenset(layer_variables),
        any_variable="" in variables or bool(functions & _READ_ANY_VARIABLE),
        any_layer=any_layer,
    )


def _walk(node: Any, is_own: bool) -> Iterator[tuple[Any, bool]]:
    """Yields each node, and whether it is evaluated for the expression's own layer."""
    yield node, is_own
    arguments = _arguments(node)
    reads_other = bool(arguments) and arguments[0][0] in ("layer", "relation")
    for name, argument in arguments:
        yield from _walk(argument, is_own and not (reads_other and name in _OTHER_LAYERS_ARGUMENTS))
    for operand in _operands(node):
        yield from _walk(operand, is_own)


def _arguments(node: Any) -> list[tuple[str, Any]]:
    """Returns a function call's arguments, each with its parameter's name if that has one."""
    if node.nodeType() != _NODES.ntFunction or node.args() is None:
        return []
    names = [each.name() for each in QgsExpression.Functions()[node.fnIndex()].parameters()]
    return [(names[i] if i < len(names) else "", each) for i, each in enumerate(node.args().list())]


def _operands(node: Any) -> list[Any]:
    kind, operands = node.nodeType(), []
    if kind == _NODES.ntUnaryOperator:
        operands = [node.operand()]
    elif kind == _NODES.ntBinaryOperator:
        operands = [node.opLeft(), node.opRight()]
    elif kind == _NODES.ntInOperator:
        operands = [node.node(), *node.list().list()]
    elif kind == _NODES.ntBetweenOperator:
        operands = [node.node(), node.lowerBound(), node.higherBound()]
    elif kind == _NODES.ntIndexOperator:
        indexed = sip.cast(node, QgsExpressionNodeIndexOperator)  # The bindings miss this class.
        operands = [indexed.container(), indexed.index()]
    elif kind == _NODES.ntCondition:
        for case in node.conditions():
            operands += [case.whenExp(), case.thenExp()]
        operands.append(node.elseExp())
    return [operand for operand in operands if operand is not None]
