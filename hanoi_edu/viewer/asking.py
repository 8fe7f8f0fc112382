"""Makes the questions of `watch(..., ask=...)`. Every answer, right or wrong, is from the trace."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from hanoi_edu.tracing import Step, Variables
from hanoi_edu.tracing.source import source_line
from hanoi_edu.viewer.questions import Question
from hanoi_edu.viewer.story import Story

MOST_QUESTIONS, MOST_WRONG = 5, 3
NEARBY = 6  # calls on either side, from which wrong answers are drawn
CUT = "…"  # A text with this in it could stand for several values, so it is never offered.
NOTHING_TO_ASK = "There is nothing to ask about this run, so just step through it."


def questions_for(story: Story) -> dict[int, Question]:
    """Return the questions by their steps. If there are none, the first caption says so."""
    chances: dict[int, Callable[[Story], Question]] = {}
    if story.options.ask != "return":
        chances |= {step: partial(_about_the_next_call, i) for step, i in _calls_to_ask(story)}
    if story.options.ask != "call":
        chances |= {step: partial(_about_the_result, i) for step, i in _results_to_ask(story)}
    steps = sorted(chances)
    if len(steps) > MOST_QUESTIONS:
        gap = (len(steps) - 1) / (MOST_QUESTIONS - 1)
        steps = [steps[round(gap * number)] for number in range(MOST_QUESTIONS)]
    if not steps and not story.moments[0].sentence.endswith(NOTHING_TO_ASK):
        story.moments[0].sentence += f" {NOTHING_TO_ASK}"
    return {step: chances[step](story) for step in steps}


def _calls_to_ask(story: Story) -> Iterator[tuple[int, int]]:
    """Yield each call that is unlike all before it, after the step at which to ask for it."""
    seen = set()
    for index, step in story.first_moments.items():
        text, moment = story.labels.as_called(index), story.moments[step]
        is_new = step > 0 and moment.hit is None and moment.index == story.calls[index].first_step
        if is_new and CUT not in text and text not in seen:
            caller = story.moments[step - 1].frames[-1]
            if text not in _line(story, caller):
                yield step - 1, index
        seen.add(text)


def _results_to_ask(story: Story) -> Iterator[tuple[int, int]]:
    """Yield the first call with each result, after the last step at which that is not in view."""
    steps_of: dict[int, list[int]] = {}  # at which each call runs, or is about to get an answer
    shown_at: dict[str, int] = {}  # the step at which each result is first returned
    asked = set()
    for step, moment in enumerate(story.moments):
        if not moment.frames or moment.index > story.last_told:
            continue
        top = moment.frames[-1]
        steps_of.setdefault(top.call, []).append(step)
        answer = _result(story, top.call if moment.hit is None else moment.hit)
        if moment.hit is not None or top.kind == "return":
            shown_at.setdefault(answer, step)
        if top.kind != "return" or story.captions.has_no_value(top.call):
            continue
        if len(moment.frames) > 1:
            steps_of[moment.frames[-2].call].append(step)
        if CUT in answer or answer in asked or _is_written_out(story, answer, top.call):
            continue
        for earlier in reversed(steps_of[top.call]):
            if earlier < shown_at[answer] and not _holds(story, top.call, earlier, answer):
                asked.add(answer)
                yield earlier, top.call
                break


def _result(story: Story, index: int) -> str:
    """Write what a call returns as the picture does."""
    returned = story.calls[index].returned
    return returned.brief if returned else CUT


def _is_written_out(story: Story, answer: str, index: int) -> bool:
    """Whether a call's code gives its result away, as `return 1` does."""
    call = story.calls[index]
    if index in story.outline.children:
        return _line(story, story.run.steps[call.last_step or 0]).endswith(f"return {answer}")
    steps = story.run.steps[call.first_step + 1 : call.last_step]
    return any(answer in _line(story, step) for step in steps if step.call == index)


def _line(story: Story, step: Step) -> str:
    """Return a step's line of code, with quotes as Python shows them."""
    return source_line(story.calls[step.call].code, step.line).replace('"', "'")


def _holds(story: Story, index: int, step: int, answer: str) -> bool:
    """Whether a call has the answer in a variable by this step, or has put it into some data."""
    moment, start = story.moments[step], story.run.steps[story.calls[index].first_step]
    own = next(frame for frame in moment.frames if frame.call == index)
    now = own.variables + story.run.steps[moment.index].shared
    is_new_inside = _items(now)[answer] > _items(start.variables + start.shared)[answer]
    return is_new_inside or any(value.brief == answer for _, value in now)


def _items(variables: Variables) -> Counter[str]:
    """Count the texts of all that is inside these lists, dicts and objects."""
    parts = {part for _, value in variables for part in value.parts()}
    return Counter(item.brief for part in parts for item in part.items)


def _about_the_next_call(index: int, story: Story) -> Question:
    """Offer calls at the same depth first, so that it is not enough to read the size."""
    call, answer = story.calls[index], story.labels.as_called(index)
    level = [other for other in story.told if story.calls[other].depth == call.depth]
    wrong: dict[str, str] = {}
    for other in _nearby(level, index)[: MOST_WRONG - 1] + _nearby(story.outline.order, index):
        text = story.labels.as_called(other)
        has_started = story.calls[other].first_step < call.first_step
        reply = "That call was made earlier." if has_started else "That call comes later."
        if text != answer and CUT not in text and len(wrong) < MOST_WRONG:
            wrong.setdefault(f"`{text}`", reply)
    assert call.parent is not None
    line = story.run.steps[call.first_step - 1].line
    why = f"`{story.names[call.parent]}` makes this call on line {line}."
    return Question("Which call comes next?", f"`{answer}`", wrong, why)


def _about_the_result(index: int, story: Story) -> Question:
    """Offer what the calls near this one return."""
    call, answer = story.calls[index], _result(story, index)
    wrong: dict[str, str] = {}
    for other in _nearby(story.outline.order, index):
        result = _result(story, other)
        if result != answer and CUT not in result and len(wrong) < MOST_WRONG:
            reply = "That is what another call returns, and each call has an answer of its own."
            if story.calls[other].parent == index:
                made = story.labels.as_called(other)
                reply = f"That is what it gets back from `{made}`. What does it do next?"
            wrong.setdefault(f"`{result}`", reply)
    line = story.run.steps[call.last_step or 0].line
    prompt = f"What will this call, `{story.names[index]}`, return?"
    return Question(prompt, f"`{answer}`", wrong, f"It returns from line {line}.")


def _nearby(order: list[int], index: int) -> list[int]:
    """List the calls near this one, nearest first."""
    place = order.index(index)
    others = range(max(0, place - NEARBY), min(len(order), place + NEARBY + 1))
    by_distance = sorted(others, key=lambda other: (abs(other - place), other < place))
    return [order[other] for other in by_distance[1:]]
