"""What docs/annotations.md says of a random tree, worked out plainly. A result is as in side.py."""

import math


def times(leaf, footprint):
    events = ("return",) if leaf["kind"] == "ReturnValue" else ("line", "return")
    return [time for value, time, event in footprint if value == leaf["value"] and event in events]


def order_of(node):
    """Which occurrences it goes by, if it has an order."""
    if node["kind"] == "Collection":
        return "any" if node["ordered"] else None
    return "first" if node["kind"] == "BeforeAnnotation" else None


def is_met(node, footprint):
    count = sum(is_met(child, footprint) for child in node["children"])
    match node["kind"]:
        case "Value" | "ReturnValue":
            return bool(times(node, footprint))
        case "NotAnnotation":
            return count == 0
        case "OrAnnotation":
            return count > 0
        case "XorAnnotation":
            return count == 1
    return count == len(node["children"]) and (not order_of(node) or earliest(node, footprint, 0, None) < math.inf)


def earliest(node, footprint, start, occurrences):
    """The time by which a node whose children are met is met, using nothing before `start`."""
    if "value" in node:
        offered = times(node, footprint)[: 1 if occurrences == "first" else None]
        return min((time for time in offered if time >= start), default=math.inf)
    if node["kind"] == "NotAnnotation":
        return start
    if order_of(node):
        for child in node["children"]:
            start = earliest(child, footprint, start, order_of(node))
        return start
    ends = [earliest(child, footprint, start, occurrences) for child in node["children"] if is_met(child, footprint)]
    return min(ends) if node["kind"] in ("OrAnnotation", "XorAnnotation") else max(ends, default=start)


def speakers(node, footprint):
    """Children before their parent, each with its verdict."""
    met = is_met(node, footprint)
    for child in node["children"]:
        if is_met(child, footprint) or not (met and node["kind"] in ("OrAnnotation", "XorAnnotation")):
            yield from speakers(child, footprint)
    yield node["options"], met


def messages(annotations, footprint):
    lines = {}
    for node in annotations:
        for options, met in speakers(node, footprint):
            lines.setdefault(options.get("name", object()), []).append((options, met))
    for line in lines.values():
        key = "success_message" if all(met for _, met in line) else "failure_message"
        yield from [options[key] for options, _ in sorted(line, key=lambda pair: pair[1]) if key in options][:1]
