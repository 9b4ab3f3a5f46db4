"""Brings the models of earlier releases up to date."""

Habits = dict[str, dict[str, int]]

# Version 1 counted these traits as `TRAIT in FIELD`, under the name of their check.
_TRAITS = {
    "stray-space": ["leading space", "trailing space"],
    "stray-punctuation": [
        "nothing but punctuation",
        "a separator at the start",
        "a separator at the end",
        "two separators in a row",
    ],
    "leftover-markup": [
        "a Toolbox marker",
        "a Toolbox style",
        "a tag",
        "an entity",
        "a wiki link",
        "a wiki template",
        "a letter in the wrong encoding",
    ],
    "unbalanced-bracket": ["()", "[]", "{}", "（）", "「」", "quotation marks"],
    "look-alike": ["two scripts in one word"],
    "wrong-field": ["a grammatical label", "an example"],
}


def habits_of_version_1(old: Habits) -> Habits:
    """Version 1 had habits by check, and left out a check that had counted nothing.

    So a check that is not there may not have been learned, and is learned from the dictionary in hand.
    """
    habits = dict(old)
    for check in _TRAITS.keys() & old.keys():
        habits |= {f"{check}/{trait}": {} for trait in _TRAITS[check]}
        for key, count in habits.pop(check).items():
            if trait := next((each for each in _TRAITS[check] if key.startswith(f"{each} in ")), None):
                habits[f"{check}/{trait}"][key.removeprefix(f"{trait} in ")] = count
    if "wrong-script" in old:
        scripts = (
            (key.replace("Cjk", "Han", 1).partition(" script in "), n)
            for key, n in habits.pop("wrong-script").items()
        )
        habits["wrong-script/scripts"] = {f"{field}\t{script}": n for (script, _, field), n in scripts}
    if "orphan-element" in old:
        leaders = habits.pop("orphan-element").items()
        habits["orphan-element/leaders"] = {"{0} {2}\t{1}".format(*key.split(" ")): n for key, n in leaders}
    return habits


# Version 3 counts the cases of every convention in the table `cases`. These had a name of their own for it.
_CASES = {
    "house-style/spacing": "spaces",
    "incomplete-entry": "parts",
    "example-without-headword": "examples",
    "numbering/homographs": "numbers",
    "numbering/senses": "steps",
    "odd-combination": "answers",
    "odd-format/parts": "parts",
    "odd-format/shapes": "forms",
    "placeholder/debris": "left",
    "placeholder/stand-ins": "values",
    "tied-fields/keys": "keys",
}
# These had no tables, and spaces between their names.
_SPACED = "seam-spaces", "seam-marks", "odd-language/languages", "orphan-element/leaders", "missing-attribute"
# These have taken over a table of another rule.
_SPLIT = {"odd-format/parts": "odd-format/names", "placeholder/stand-ins": "placeholder/own-names"}
# The edges of values were counted only as `kept` or `broken`. By what is usual, an outcome that breaks it.
_BREACHES = {"capital": "small", "small": "capital", "letter": "stop-dot"}


def habits_of_version_2(old: Habits) -> Habits:
    habits: Habits = {key: {} for key in old} | {_SPLIT[key]: {} for key in _SPLIT.keys() & old.keys()}
    for key, counts in old.items():
        for stored, count in counts.items():
            new_key, names = _in_version_3(key, stored.split("\t"))
            habits[new_key]["\t".join(names)] = count
    return habits


def _in_version_3(key: str, names: list[str]) -> tuple[str, list[str]]:
    match key, names:
        case _, [table, *rest] if table == _CASES.get(key):
            return key, ["cases", *rest]
        case _, [spaced, *rest] if key in _SPACED:
            return key, ["cases", *spaced.split(" "), *rest]
        case "wrong-script/scripts", _:
            return key, ["cases", *names]
        case "empty-element", [spaced]:
            return key, ["cases", *reversed(spaced.split(" ", 1))]
        case "tied-fields/citations", [table, field, *rest]:
            return key, ["cases", field, table, *rest]
        case "house-style/edges", ["edges", field, edge, usual, outcome]:
            return key, ["cases", field, edge, usual if outcome == "kept" else _BREACHES.get(usual, "letter")]
        case "odd-format/parts", ["names", field, name]:
            return _SPLIT[key], [field, "".join(name.replace(".", "").split()), name]
        case "placeholder/stand-ins", ["own", *rest]:
            return _SPLIT[key], ["cases", *rest]
    return key, names
