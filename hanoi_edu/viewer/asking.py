"""Questions for a run that asks. Every answer, right or wrong, is taken from the trace."""

from typing import NamedTuple

from hanoi_edu.viewer.questions import Question
from hanoi_edu.viewer.story import Story

KINDS = ("call", "return")
MOST_QUESTIONS, MOST_WRONG = 5, 3
NEARBY = 6  # calls on either side, from which wrong answers are drawn


class Chance(NamedTuple):
    step: int
    kind: str
    call: int


def questions_for(story: Story) -> dict[int, Question]:
    """By the step at which each is asked: the one before its answer would show."""
    kinds = KINDS if story.options.ask is True else (story.options.ask,)
    chances: dict[tuple[str, str], Chance] = {}  # A call that comes twice is asked about once.
    for step, moment in enumerate(story.moments[1:]):
        if moment.frames and moment.event is None and moment.index <= story.last_told:
            kind, index = story.run.steps[moment.index].kind, moment.frames[-1].call
            if kind in kinds and not (kind == "return" and story.captions.has_no_value(index)):
                chances.setdefault((kind, story.labels.as_called(index)), Chance(step, kind, index))
    # What a base case returns can usually be read straight off its line.
    callers = story.outline.children
    harder = [each for each in chances.values() if each.kind == "call" or each.call in callers]
    questions = {}
    for chance in _spread(harder or list(chances.values())):
        ask = _about_the_next_call if chance.kind == "call" else _about_the_result
        questions[chance.step] = ask(story, chance.call)
    return questions


def _spread(items: list[Chance]) -> list[Chance]:
    if len(items) <= MOST_QUESTIONS:
        return items
    gap = (len(items) - 1) / (MOST_QUESTIONS - 1)
    return [items[round(gap * number)] for number in range(MOST_QUESTIONS)]


def _about_the_next_call(story: Story, index: int) -> Question:
    call, answer = story.calls[index], story.labels.as_called(index)
    wrong: dict[str, str] = {}
    for other in _most_alike(story, index) + _by_distance(story.outline.order, index):
        text = story.labels.as_called(other)
        has_started = story.calls[other].first_step < call.first_step
        reply = "That call was made earlier." if has_started else "That call comes later."
        if text != answer and len(wrong) < MOST_WRONG:
            wrong.setdefault(f"`{text}`", reply)
    why = ""
    if call.parent is not None:
        line = story.run.steps[call.first_step - 1].line
        why = f"`{story.names[call.parent]}` makes this call on line {line}."
    return Question("Which call comes next?", f"`{answer}`", wrong, why, typed=not wrong)


def _about_the_result(story: Story, index: int) -> Question:
    call = story.calls[index]
    wrong: dict[str, str] = {}
    for other in _by_distance(story.outline.order, index):
        result = story.calls[other].result
        if result not in (None, call.result) and len(wrong) < MOST_WRONG:
            reply = "That is what another call returns, and each call has an answer of its own."
            if story.calls[other].parent == index:
                inner = story.labels.as_called(other)
                reply = f"That is what its inner call `{inner}` gave. What does this call do next?"
            wrong.setdefault(f"`{result}`", reply)
    line = story.run.steps[call.last_step or 0].line
    prompt = f"What will this call, `{story.names[index]}`, return?"
    why = f"It returns from line {line}."
    return Question(prompt, f"`{call.result}`", wrong, why, typed=not wrong)


def _most_alike(story: Story, index: int) -> list[int]:
    """Calls at the same depth. With these among the choices, it is not enough to read the size."""
    level = [other for other in story.told if story.calls[other].depth == story.calls[index].depth]
    return _by_distance(level, index)[: MOST_WRONG - 1]


def _by_distance(order: list[int], index: int) -> list[int]:
    """The calls near this one, nearest first."""
    place = order.index(index)
    others = range(max(0, place - NEARBY), min(len(order), place + NEARBY + 1))
    by_distance = sorted(others, key=lambda other: (abs(other - place), other < place))
    return [order[other] for other in by_distance[1:]]
