"""Words the captions: one true sentence about each step of a run."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from types import CodeType

from hanoi_edu.scene.text import plural, shorten
from hanoi_edu.tracing import History, Limits, Step, Trace, describe, describe_error, shorten_value
from hanoi_edu.tracing.source import Test, source_of
from hanoi_edu.viewer.labels import Labels, function_name
from hanoi_edu.viewer.outline import Outline

LONGEST_VALUE, LONGEST_TEST, MOST_PRINTED = 40, 60, 200


class Captions:
    """The sentences of one run. Each `of_` method words one kind of moment."""

    def __init__(self, run: Trace, outline: Outline, labels: Labels, names: dict[int, str]) -> None:
        self.run, self.outline, self.labels, self.names = run, outline, labels, names
        codes = [outline.calls[members[0]].code for members in outline.families.values()]
        self.tests = {id(code): source_of(code).tests for code in codes}
        # None is worth a mention only where the function can return something else.
        self.silent = {
            key
            for key, members in outline.families.items()
            if all(outline.calls[index].result in (None, "None") for index in members)
            and not _has_a_value_to_return(outline.calls[members[0]].code)
        }

    @cached_property
    def changed_objects(self) -> dict[int, list[History]]:
        """The learner's objects that changed at each time."""
        found = defaultdict(list)
        for thing in self.run.objects:
            for state in thing.states[1:] if thing.kind == "object" else ():
                found[state.time].append(thing)
        return found

    def has_no_value(self, index: int) -> bool:
        """Whether this call is of a function that only ever returns None."""
        return id(self.outline.calls[index].code) in self.silent

    def of_step(self, index: int, frames: tuple[Step, ...]) -> str:
        """Say what an ordinary step does, given the stack at that step."""
        step = self.run.steps[index]
        name = self.names[frames[-1].call]
        caller = self.names[frames[-2].call] if len(frames) > 1 else None
        if index in self.run.printed:
            return f"{name} prints: {' '.join(self.run.printed[index][:MOST_PRINTED].split())}"
        if step.call != frames[-1].call:
            helper = function_name(self.run.calls[step.call])
            return f"{name}, through {helper}, {self._changes(index) or 'carries on'}."
        if step.kind == "line":
            return self._of_line(index, name)
        if step.kind == "call" and caller:
            return f"{caller} calls {self.labels.as_called(step.call)} and waits for it."
        if step.kind == "call":
            return f"The run starts with {self.labels.as_called(step.call)}."
        if step.kind == "back":
            return self._of_coming_back(index, name)
        return self._of_leaving(step, name, caller)

    def of_hit(self, index: int) -> str:
        call = self.outline.calls[index]
        value = shorten_value(call.result or "", LONGEST_VALUE)
        return f"{self.names[index]} does not run: the cache has its answer, {value}."

    def of_error(self, step: Step) -> str:
        assert self.run.error
        return f"Line {step.line} fails with {describe_error(self.run.error)}"

    def of_repeat(self, index: int) -> str:
        repeat = f"{self.labels.as_called(index)} is called again, while the same call is waiting."
        return f"{repeat} Later, I stopped the run because {self.run.stopped}."

    def of_stop(self, depth: int, hints: bool) -> str:
        """Say why the run was stopped, and how to lift that limit."""
        limit = self.run.limit
        where = "here" if limit in ("depth", "stack") else f"here, {plural(depth, 'call')} deep,"
        sentence = f"I stopped the run {where} because {self.run.stopped}."
        if hints and limit in vars(Limits()):
            sentence += f" If the function is right, allow more with limits=Limits({limit}=…)."
        return sentence

    def count_of_calls(self) -> str:
        """Say how many calls ran, and how many more a cache answered."""
        hits = sum(map(self.outline.is_cached, self.outline.order))
        ran = plural(len(self.outline.order) - hits, "call")
        return f"{ran} and {hits:,} from the cache" if hits else ran

    def of_finish(self, depth: int, hints: bool) -> str:
        """Sum up a run that came to its own end."""
        if self.run.error:
            return f"The run ends with {describe_error(self.run.error)}"
        sentence = f"Finished: {self.count_of_calls()}, at most {depth} deep."
        helpers = [call.name for call in self.outline.folded if call.name != "__init__"]
        if helpers := list(dict.fromkeys(helpers)):
            names = " and ".join(helpers) if len(helpers) <= 2 else "other functions"
            sentence = f"{sentence[:-1]}, not counting calls of {names}."
        returned = self.run.calls[0].returned
        if returned and (returned.has_fields or returned.is_linked):
            sentence += f" The result is {returned.as_result}."
        elif self.run.result is not None:
            sentence += f" The result is {describe(self.run.result, 2 * LONGEST_VALUE)}."
        if hints and helpers and not self.run.recursive_calls:
            sentence += " To see every call, use watch with helpers=True."
        return sentence

    def _of_leaving(self, step: Step, name: str, caller: str | None) -> str:
        ending = f" to {caller}." if caller else "."
        if step.kind == "return" and self.has_no_value(step.call):
            return f"{name} is done and returns{ending}"
        value = shorten_value(step.value, LONGEST_VALUE)
        if step.kind == "return":
            return f"{name} returns {value}{ending}"
        if step.kind == "yield":
            return f"{name} yields {value} and pauses."
        if step.kind == "resume" and step.value:
            return f"{name} is closed, because no more of its values are wanted."
        if step.kind == "resume":
            return f"{name} is asked for another value, and carries on."
        return f"{name} is ended by {value}."

    def _of_coming_back(self, index: int, name: str) -> str:
        before, step = self.run.steps[index - 1], self.run.steps[index]
        value = shorten_value(step.value, LONGEST_VALUE)
        if before.kind != "hit" and before.call not in self.outline.members:
            helper = self.run.calls[before.call]
            if helper.name == "__init__" and helper.after:
                return f"{name} makes a new object, {helper.after[0].brief}."
            did = "is done" if step.value == "None" else f"gives {value}"
            return f"In {name}, {self.labels.as_called(before.call)} {did}."
        sentence = f"Back in {name}, which resumes at line {step.line}"
        is_silent = before.kind == "return" and self.has_no_value(before.call)
        return f"{sentence}." if is_silent else f"{sentence} with the value {value}."

    def _of_line(self, index: int, name: str) -> str:
        step = self.run.steps[index]
        if step.value:
            return f"In {name}, the {step.value} sends the run to line {step.line}."
        test = self.tests[id(self.run.calls[step.call].code)].get(step.line)
        if test and (outcome := self._outcome(test, index)):
            return f"In {name}, the test {shorten(test.text, LONGEST_TEST)} is {outcome}."
        return f"{name} {self._changes(index) or f'runs line {step.line}'}."

    def _outcome(self, test: Test, index: int) -> str | None:
        """Tell from the next step whether a test was true. None if it made a call or failed."""
        for after in self.run.steps[index + 1 : index + 2]:
            if after.call == self.run.steps[index].call and after.kind in ("line", "return"):
                if after.kind == "line" and after.line in test.body:
                    return "true"
                return None if test.is_guarded else "false"
        return None

    def _changes(self, index: int) -> str:
        """Say which variables a step sets or changes, if any."""
        before, step = self.run.steps[index - 1], self.run.steps[index]
        if step.variables is before.variables and step.shared is before.shared:
            return ""
        if index in self.run.late:
            return f"runs line {step.line}, and the picture catches up with a recent change"
        is_own = step.call in self.outline.members
        earlier, now = dict(before.shared), dict(self.outline.shared_at(index))
        if is_own and before.call == step.call:
            earlier, now = earlier | dict(before.variables), now | dict(step.variables)
        times = range(before.time + 1, step.time + 1)
        fields = [phrase for time in times for phrase in self._fields_set(time)]
        phrases: dict[int, str] = {}  # by identity, since one list may have two names
        for name, value in now.items():
            old = earlier.get(name)
            if old is value:
                continue
            if not old or old.identity != value.identity:
                if not old or value.kind == "object" or old.content != value.content:
                    text = shorten_value(value.brief, LONGEST_VALUE)
                    phrases[-len(phrases)] = f"sets {name} to {text}"
            elif not value.frozen and not fields:
                phrases[value.identity] = f"changes {name}"
                if len(value.text) <= LONGEST_VALUE and not value.is_linked:
                    phrases[value.identity] += f" to {value.text}"
        return " and ".join([*fields, *phrases.values()])

    def _fields_set(self, time: int) -> Iterator[str]:
        """A phrase for each field of a linked object that got a new value at this time."""
        for thing in self.changed_objects.get(time, ()):
            old, new = thing.at(time - 1), thing.at(time)
            was = dict(zip(old.keys, old.items, strict=True))
            for name, value in zip(new.keys, new.items, strict=True):
                is_set = name in was and was[name].identity != value.identity
                if is_set and (old.is_linked or new.is_linked):
                    yield f"sets {old.brief}.{name} to {value.brief}"


def _has_a_value_to_return(code: CodeType) -> bool:
    """Whether a `return` in a function's source gives anything but a plain None."""
    returns = [node for node in source_of(code).nodes(code) if isinstance(node, ast.Return)]
    return any(node.value and ast.unparse(node.value) != "None" for node in returns)
