"""Counts the steps that a backtracking matcher takes, so that no test needs a clock.

Python's `re` does not report its own steps. This walks the tree that `re` parses a
pattern into, in the same order as `re` does, and counts each node that it tries.
"""

import re
from functools import cache
from re import _compiler, _parser

ONE_CHARACTER = {"LITERAL", "NOT_LITERAL", "IN", "ANY"}


class Matcher:
    def __init__(self, source):
        self.tree = _parser.parse(source)
        self._leaves = {}

    def search_all(self, text):
        """Return the spans that `finditer` finds, and the number of steps taken."""
        self.text, self.steps, spans, start = text, 0, [], 0
        while start <= len(text):
            self.groups = set()
            end = next(self._sequence(self.tree, 0, start), None)
            if end is not None:
                spans.append((start, end))
            start = max(start + 1, end or 0)
        return spans, self.steps

    def _sequence(self, nodes, index, at):
        """Yield each position at which nodes[index:] can end, the preferred first."""
        if index == len(nodes):
            yield at
            return
        for middle in self._node(nodes[index], at):
            yield from self._sequence(nodes, index + 1, middle)

    def _node(self, node, at):
        self.steps += 1
        kind, value = node[0].name, node[1]
        if kind in ONE_CHARACTER or kind == "AT":
            if match := self._leaf(node).match(self.text, at):
                yield match.end()
        elif kind == "BRANCH":
            for branch in value[1]:
                yield from self._sequence(branch, 0, at)
        elif kind == "SUBPATTERN":
            for end in self._sequence(value[3], 0, at):
                self.groups.add(value[0])
                yield end
        elif kind == "GROUPREF_EXISTS":
            group, if_matched, otherwise = value
            branch = if_matched if group in self.groups else otherwise or []
            yield from self._sequence(branch, 0, at)
        elif kind in ("ASSERT", "ASSERT_NOT"):
            direction, body = value
            start = at if direction > 0 else at - body.getwidth()[0]
            holds = start >= 0 and any(True for _ in self._sequence(body, 0, start))
            if holds == (kind == "ASSERT"):
                yield at
        elif kind == "MAX_REPEAT":
            yield from self._repeat(*value, at)
        else:
            assert kind == "POSSESSIVE_REPEAT", kind
            if (end := next(self._repeat(*value, at), None)) is not None:
                yield end

    def _repeat(self, least, most, body, at):
        """Yield the ends of a greedy repeat. A stack keeps the recursion shallow."""
        stack = [(at, self._sequence(body, 0, at))]
        while stack:
            start, ends = stack[-1]
            end = next(ends, None) if len(stack) <= most else None
            if end is None:
                stack.pop()
                if len(stack) >= least:
                    yield start
            elif end > start:
                stack.append((end, self._sequence(body, 0, end)))

    def _leaf(self, node):
        """Let `re` itself match one character or one anchor."""
        if id(node) not in self._leaves:
            alone = _parser.SubPattern(self.tree.state, [node])
            self._leaves[id(node)] = _compiler.compile(alone)
        return self._leaves[id(node)]


@cache
def special_characters(source):
    """Return the characters that a pattern names, and one of each common class."""
    escapes = re.findall(r"\\u([0-9a-f]{4})", source)
    named = {chr(int(code, 16)) for code in escapes}
    punctuation = {character for character in source if not character.isalnum()}
    return sorted(named | punctuation | set("02aQx \t"))
