"""A user's own moves and features."""

import re

import pytest

import smt
from smt.methods import SWITCHABLE_MOVES
from smt.resources import ROOT

SENTENCE = "My friend likes the old cat."
EXAMPLES = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs" / "extending.md").read_text(encoding="utf-8"), re.DOTALL
)


@pytest.fixture
def translate(small_model):
    return lambda *given, **more: smt.translate(SENTENCE, *given, model=small_model, **more)


def backwards(draft, place, options):
    if place == 0:
        yield draft[::-1]


@smt.left_to_right_feature
def descents(last, option):
    return last is not None and option.start < last, option.start


def test_the_documented_move_wins_a_step_under_its_own_name():
    found = {}
    exec(EXAMPLES[0], found)
    assert "both" in {step.move for step in found["trace"].sentences[0].steps if step.kept}
    assert found["trace"].score > smt.translate(found["trace"].source).score
    assert "both" in found["trace"]._repr_html_()


def test_the_documented_feature_changes_the_translation():
    found = {}
    exec(EXAMPLES[1], found)
    plain = smt.translate(found["trace"].source)
    assert found["trace"].sentences[0].final.features["stutter"] < found["stutter"](plain)
    assert "stutter" in found["trace"]._repr_html_()


@pytest.mark.parametrize("example", EXAMPLES[2:])
def test_the_other_examples_print_their_results(example, capsys):
    exec(example, {})
    assert re.search("Trace|BLEU", capsys.readouterr().out)


@pytest.mark.parametrize("method", ["additive", "words", "phrases"])
def test_a_move_and_a_feature_steer_each_refinement(translate, method):
    own = {"moves": [backwards], "features": [descents], "weights": {"descents": 900}}
    trace = translate(method, **own, without=SWITCHABLE_MOVES)
    (sentence,) = trace.sentences
    assert any(step.kept and step.move == "backwards" for step in sentence.steps)
    assert sentence.final.features["descents"] >= 4
    hobbled = translate(method, moves=[backwards], without=["backwards"])
    assert hobbled.sentences == translate(method).sentences


@pytest.mark.parametrize("method", ["words", "phrases", "beam"])
def test_the_three_kinds_of_feature_can_count_the_same_thing(translate, method):
    @smt.option_feature
    def each(option):
        return len(option.target)

    @smt.left_to_right_feature
    def along(state, option):
        return len(option.target), None

    def whole(draft):
        return sum(len(option.target) for option in draft)

    weights = {"each": 0.3, "along": -0.2, "whole": 0.1}
    (sentence,) = translate(method, features=[whole, along, each], weights=weights).sentences
    weighed = [candidate for step in sentence.steps for candidate in step.candidates]
    for candidate in (sentence.final, *sentence.rivals, *weighed):
        length = sum(len(option.target) for option in candidate.draft)
        assert [candidate.features[name] for name in weights] == pytest.approx([length] * 3)
        assert sum(term.score for term in candidate.terms) == pytest.approx(candidate.score)


@pytest.mark.parametrize("method", ["phrases", "beam"])
def test_a_costly_feature_sees_only_the_best_few_and_each_once(translate, method):
    batches = []

    def costly(drafts):
        batches.append(drafts)
        return [0] * len(drafts)

    trace = translate(method, features=[smt.batch_feature(costly, batch=2)], record=False)
    seen = [draft for batch in batches for draft in batch]
    assert max(map(len, batches)) == 2 and len(seen) == len(set(seen))
    assert trace.text == translate(method, features=[lambda draft: 0]).text


def test_a_move_can_write_its_own_chinese(translate):
    def tiger(draft, place, options):
        return [
            (*draft[:at], options.make(old.start, old.end, "老虎"), *draft[at + 1 :])
            for at, old in enumerate(draft)
            if old.source == "cat"
        ]

    def fierce(draft):
        return "老虎" in draft.text

    assert (
        "老虎" in translate("words", moves=[tiger], features=[fierce], weights={"fierce": 99}).text
    )


def forgets(draft, place, options):
    yield draft[1:]


def repeats(draft, place, options):
    yield (*draft, draft[0])


def crashes(draft, place, options):
    return draft[99]


def returns_one(draft, place, options):
    return draft[::-1]


def forges(draft, place, options):
    yield (draft[0]._replace(target="狗"), *draft[1:])


def endless(draft, place, options):
    while True:
        yield draft


def divides(draft):
    return 1 / 0


def says_nothing(draft):
    pass


def swap(draft, place, options):
    return []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"moves": [forgets]}, "move 'forgets' proposed .* loses the word “"),
        ({"moves": [repeats]}, "move 'repeats' .* translates twice the word"),
        ({"moves": [crashes]}, r"move 'crashes' raised IndexError at line \d+"),
        ({"moves": [returns_one]}, "move 'returns_one' .* not a draft"),
        ({"moves": [forges]}, "move 'forges' .* options.make"),
        ({"moves": [endless]}, "move 'endless' proposed over"),
        ({"moves": [divides]}, "move 'divides' raised TypeError"),
        ({"moves": [swap]}, "already a move 'swap'"),
        ({"moves": backwards}, "list of functions"),
        ({"moves": [backwards], "method": "beam"}, "beam makes no moves"),
        ({"features": [divides]}, r"feature 'divides' raised ZeroDivisionError at line \d+"),
        ({"features": [says_nothing]}, "feature 'says_nothing' returned None"),
        ({"features": [lambda draft: float("nan")]}, "returned nan"),
        ({"features": [smt.batch_feature(lambda drafts: [])]}, "0 values for 1"),
        ({"features": [smt.left_to_right_feature(lambda s, o: 1)]}, "not a value and a state"),
        ({"features": [smt.left_to_right_feature(lambda s, o: (1, []))]}, "use a tuple"),
        ({"features": [3]}, "must be a function"),
        ({"features": [divides], "method": "greedy"}, "greedy takes no new features"),
    ],
)
def test_a_mistake_is_named(translate, arguments, cause):
    with pytest.raises(smt.InputError, match=cause) as error:
        translate(**arguments)
    assert "\n" not in str(error.value)


def test_a_notebook_shows_only_the_users_own_lines_of_an_error(translate):
    cell = {"__name__": "__main__"}
    exec(compile("def broken(draft):\n    return 1 / 0", "cell", "exec"), cell)
    with pytest.raises(smt.InputError) as caught:
        translate(features=[cell["broken"]])
    *_, own, message = shown = caught.value._render_traceback_()
    assert 'File "cell", line 2' in own and "ZeroDivisionError" in message
    assert not any("plugins.py" in line for line in shown)
