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
