"""Words for a run that ended in an error."""

import builtins
import re
from difflib import get_close_matches

from hanoi_edu.exercises.syntax import Syntax
from hanoi_edu.tracing import Call, Step, Trace, describe_error, source_line

NOTHING_LEFT = ("None", "[]", "''", "()", "{}")  # arguments that cannot get any smaller
ON_PURPOSE = re.compile(r"(^|:)\s*(raise|assert) ")


def failing_call(run: Trace) -> Call | None:
    return run.calls[run.steps[run.error_step].call] if run.error_step >= 0 else None


def tell_error(run: Trace) -> str:
    assert run.error
    error, call = describe_error(run.error), failing_call(run)
    if call is None:
        return f"I could not call it: `{error}`."
    line = run.steps[run.error_step].line
    code = source_line(call.code, line).strip()
    where = f"line {line}, `{code}`," if code else f"line {line}"
    return f"`{call}` stopped on {where} with `{error}`."


def ask_about_error(run: Trace) -> str:
    call, error = failing_call(run), run.error
    assert error
    if call is None:
        if isinstance(error, TypeError) and "argument" in describe_error(error):
            return "Does it have the parameters that the question asks for?"
        return "Is it the function that the question asks for?"
    step = run.steps[run.error_step]
    if isinstance(error, NameError):
        return _about_a_name(error, call, step)
    if isinstance(error, SystemExit):
        return "That ends the whole program. Which word ends only the present call?"
    if ON_PURPOSE.search(source_line(call.code, step.line)):
        return "That line stops the run on purpose. Should this call be stopped?"
    if isinstance(error, TypeError) and "positional argument" in describe_error(error):
        return "Does that call pass one value for each parameter?"
    if "pop from" in describe_error(error) and Syntax(call.code).calls_to("append"):
        return "Does each `pop` take off something that was put there?"
    return _about_the_base_case(call, step, error) or _about_the_values(step, error)


def _about_a_name(error: NameError, call: Call, step: Step) -> str:
    if isinstance(error, UnboundLocalError) or not error.name:
        return "Does that name get a value in this call, before this line needs it?"
    if error.name == call.name and call.parameters[:1] == ("self",):
        return f"A method is reached through its object. Did you mean `self.{call.name}`?"
    known = {*dict(step.variables), call.name, *dir(builtins)} - {error.name}
    close = get_close_matches(error.name, known, 1)
    if close:
        return f"Did you mean `{close[0]}`, or is it defined in a cell that you have not run?"
    return "Where is that name given a value, and has that cell been run?"


def _about_the_base_case(call: Call, step: Step, error: BaseException) -> str | None:
    """For a call that was given nothing to work on, and failed for want of something."""
    source = Syntax(call.code)
    lacks_something = isinstance(error, LookupError | ValueError) or "NoneType" in str(error)
    line = source_line(call.code, step.line)
    arguments = zip(call.parameters, call.args, strict=True)
    empty = [(name, text) for name, text in arguments if text in NOTHING_LEFT and name in line]
    if not (empty and lacks_something and source.self_calls and step.kind == "line"):
        return None
    name, text = empty[0]
    fact, test = f"In this call `{name}` is {text}", source.first_test_of(name)
    if test and test > step.line:
        late = f"the test on line {test} comes after this line"
        return f"{fact}, and {late}. Should the base case come first?"
    if not any(number <= step.line for number in source.test_lines):
        return f"{fact}, and no base case stops it before this line. What should it do then?"
    return f"{fact}. Does a base case catch that first?"


def _about_the_values(step: Step, error: BaseException) -> str:
    text = describe_error(error)
    if step.kind == "back" and step.value == "None" and "NoneType" in text:
        return "A call on that line returned None. Does every way through it return a value?"
    if isinstance(error, TypeError) and ("concatenate" in text or "operand" in text):
        return "What kind of value is on each side of the operator, and what kind is needed?"
    if isinstance(error, TypeError) and "'function' object is not subscriptable" in text:
        return "Square brackets pick an item from a list. Which brackets call a function?"
    if isinstance(error, IndexError) and "out of range" in text:
        return "Which index does that line ask for in this call, and which indexes are there?"
    return "What are the values on that line, in this call?"
