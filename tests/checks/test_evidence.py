"""A feature that no prior names is refused, and no check can pass one."""

import ast
from pathlib import Path

import pytest

from lexlint import scoring
from lexlint.scoring import Evidence

SOURCE = Path(scoring.__file__).parents[1]
TAKE_FEATURES = {"Evidence", "plus", "evidence", "counts_evidence"}
# Dictionaries of features are built under these names, or returned by a function with this annotation.
HOLD_FEATURES, RETURNS_FEATURES = {"features", "doubts", "signs", "marks"}, "dict[str, float]"


def features_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in TAKE_FEATURES:
            yield from (keyword.arg for keyword in node.keywords if keyword.arg)
        elif isinstance(node, ast.keyword) and node.arg == "features":
            yield from keys_in(node.value)
        elif isinstance(node, ast.FunctionDef) and node.returns:
            if ast.unparse(node.returns).startswith(RETURNS_FEATURES):
                returned = (each.value for each in ast.walk(node) if isinstance(each, ast.Return))
                yield from (key for value in returned for key in keys_in(value))
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if getattr(target, "id", "") in HOLD_FEATURES:
                yield from keys_in(node.value)
            elif isinstance(target, ast.Subscript) and ast.unparse(target.value) == "features":
                yield from [target.slice.value] if isinstance(target.slice, ast.Constant) else []


def keys_in(node):
    if isinstance(node, ast.BinOp):
        return keys_in(node.left) + keys_in(node.right)
    return (
        [key.value for key in node.keys if isinstance(key, ast.Constant)]
        if isinstance(node, ast.Dict)
        else []
    )


def declared(*areas):
    return {name for area in areas for weights in scoring.priors()[area].values() for name in weights}


def test_a_misspelt_feature_is_refused():
    assert Evidence("trait", rarity=5).score > Evidence("trait").score
    with pytest.raises(ValueError, match="rarty"):
        Evidence("trait", rarty=5)
    with pytest.raises(ValueError, match="rarty"):
        Evidence("trait").plus(rarty=0)


def test_an_unknown_signal_is_refused():
    with pytest.raises(ValueError, match="trat/x has no prior"):
        Evidence("trat/x")


@pytest.mark.parametrize("area", ["values", "entries", "links", "structure", "spelling"])
def test_every_feature_that_a_check_can_pass_is_declared(area):
    paths = (SOURCE / "checks" / area).rglob("*.py")
    passed = {name for path in paths for name in features_in(ast.parse(path.read_bytes()))}
    assert len(passed) > 10
    assert passed - declared(area) == set()


def test_every_feature_that_a_kind_can_pass_is_declared():
    for path in (SOURCE / "kinds").rglob("*.py"):
        passed = set(features_in(ast.parse(path.read_bytes())))
        assert passed <= declared("values") or passed <= declared("links"), path.name


@pytest.mark.parametrize("area", sorted(scoring.priors()))
def test_a_family_of_signals_is_in_one_file(area):
    others = {
        signal.split("/")[0] for name, own in scoring.priors().items() if name != area for signal in own
    }
    assert others.isdisjoint(signal.split("/")[0] for signal in scoring.priors()[area])
