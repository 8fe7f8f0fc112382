"""Words the verdict after a sweep: what was tried, or what failed and which call is at fault."""

from dataclasses import replace

from hanoi_edu.exercises.blame import Blame, find_blame
from hanoi_edu.exercises.call_judging import Examiner
from hanoi_edu.exercises.differences import ROOM, argument_name, tell_difference, tell_grids
from hanoi_edu.exercises.failures import explain_failure, failing_call, tell_error
from hanoi_edu.exercises.hints import Fault, ask_about
from hanoi_edu.exercises.mistakes import hint_for
from hanoi_edu.exercises.outcome import Outcome
from hanoi_edu.exercises.solution import changed_by
from hanoi_edu.exercises.sweep import Sweep
from hanoi_edu.exercises.verdict import Verdict, cannot_tell, lines, quoted, stateful
from hanoi_edu.scene.text import listed
from hanoi_edu.tracing import Trace, describe

FIRST_STEPS, FIRST_SECONDS = 10_000, 0.3  # that are recorded of a run that has used up its time
MOST_NAMED = 2  # recursive calls in one sentence


def tell_success(sweep: Sweep) -> str:
    """How many inputs were tried, with a remark on any difference that the task leaves free."""
    last = sweep.call_text(sweep.right[-1][0].given)
    largest = f", up to {last}" if len(last) <= ROOM else ""
    said = f"I tried {len(sweep.right):,} inputs{largest}, and each was right."
    if len(sweep.right) == 1:
        said = f"I tried {last}, and it was right."
    remarks = (_remark(sweep, found) for found, _ in sweep.right)
    return lines(said, next(filter(None, remarks), None))


def _remark(sweep: Sweep, found: Outcome) -> str | None:
    solution, did = sweep.solution, None
    if found.rows and not solution.prints:
        did = "also printed something, which the task does not ask for"
    elif found.result is not None and not solution.returns:
        did = f"also returned {quoted(describe(found.result))}, which the task does not ask for"
    elif changed_by(found) and (places := set(changed_by(found)) - solution.touches):
        given, after = found.given[min(places)], found.after[min(places)]
        change = f"changed {quoted(describe(given))} into {quoted(describe(after))}"
        did = f"{change}. This check allows that, but a caller may still need the old value"
    return did and f"{sweep.call_text(found.given)} {did}."


def explain(sweep: Sweep, found: Outcome, wanted: Outcome) -> Verdict:
    """Record the run that failed, and say what went wrong in it."""
    args, solution, name = found.given, sweep.solution, sweep.call_text(found.given)
    if found.was_slow:
        limits = replace(sweep.learner.limits, steps=FIRST_STEPS, seconds=FIRST_SECONDS)
        run = sweep.record(args, limits)
    else:
        alone = sweep.run_alone(args)
        if solution.fault(alone, wanted) is None:
            did = tell_difference(solution, found, wanted, None)
            return stateful(f"On its own, {name} is right. After other calls, it {did}")
        found, run = alone, sweep.record(args)
    if found.run.stopped:
        run.stopped, run.limit = found.run.stopped, found.run.limit
        return _explain_a_stop(sweep, run, name)
    if run.stopped or (run.error is None) != found.finished or not (run.calls or run.error):
        # It is too long to record, or it ends otherwise each time, or it is not written in Python.
        fact = f"{name} {tell_difference(solution, found, wanted, None)}"
        return Verdict("unsolved", lines(fact, hint_for(sweep, run)))
    return _explain_with_blame(sweep, run, found, wanted)


def _explain_a_stop(sweep: Sweep, run: Trace, name: str) -> Verdict:
    if sweep.has_outgrown_the_limits(run.limit):
        return cannot_tell(
            tell_success(sweep),
            f"Then, with {name}, I stopped the run because {run.stopped}.",
            "The function may be right, and that input just too large. To find out, give the check "
            f"a higher limit, with `limits=Limits({run.limit}=...)`.",
        )
    hint = hint_for(sweep, run)
    if not hint and sweep.exercise.recursive is False and run.recursive_calls:
        hint = "The task asks for no recursion. How could a loop do the repeating?"
    return explain_failure(run, f"With {name}", hint)


def _explain_with_blame(sweep: Sweep, run: Trace, found: Outcome, wanted: Outcome) -> Verdict:
    solution, name = sweep.solution, sweep.call_text(found.given)
    examiner = Examiner(sweep, run, found.given)
    blame = find_blame(run, examiner.standing)
    index = blame.culprit or 0
    own, due = examiner.outcomes[index] if index else (found, wanted)
    opening = "" if quoted(failing_call(run)) == name else f"With {name}"
    if not own.finished and not blame.unfair:
        return replace(explain_failure(run, opening, hint_for(sweep, run)), judged=blame.judged)
    call = run.calls[index]
    if run.error:
        symptom = tell_error(run, opening)
    else:
        symptom = f"{name} {tell_difference(solution, found, wanted, run.calls[0])}"
    where = None
    if index and (quoted(call) != name or run.error):
        where = f"It first goes wrong in {quoted(call)}"
        where += f", which {tell_difference(solution, own, due, call)}" if own.finished else "."
    calls, question = _about_its_calls(examiner, blame)
    fault = Fault(solution, run, index, own, due, is_culprit=blame.culprit is not None)
    cause = lines(where, calls, hint_for(sweep, run) or question or ask_about(fault))
    return Verdict(
        "error" if run.error else "unsolved",
        lines(symptom, *tell_grids(found, run.calls[0]), cause),
        call=call if fault.is_culprit else None,
        run=run,
        judged=blame.judged,
        cause=cause,
    )


def _about_its_calls(examiner: Examiner, blame: Blame) -> tuple[str | None, str | None]:
    """A fact about the calls that the culprit made, and any question that follows from it."""
    calls = examiner.run.calls
    culprit = calls[blame.culprit or 0]
    if blame.unfair:
        asked = calls[blame.unfair[0]]
        got = f", and got {quoted(asked.result)}" if asked.result not in (None, "None") else ""
        fact = f"{quoted(culprit)} called {quoted(asked)}, which is outside this task{got}."
        return fact, "Should it make that call? If so, is the rest of its own work right?"
    for index in blame.right:
        found, _ = examiner.outcomes[index]
        for place in sorted(set(changed_by(found)) - examiner.solution.touches):
            blame.judged.pop(index, None)  # A call that the words complain of gets no tick.
            name, after = argument_name(found, place, calls[index]), describe(found.after[place])
            fact = f"The call {quoted(calls[index])} left {name} as {quoted(after)}."
            return fact, "Does its caller still need that value as it was?"
    own = [calls[index] for index in blame.right if calls[index].code is culprit.code]
    named = list(dict.fromkeys(map(quoted, own)))
    if not named:
        return None, None
    is_short = len(named) == len(blame.right) <= MOST_NAMED and len("".join(named)) <= ROOM
    which = f" {listed(named)}" if is_short else ""
    if len(blame.right) == 1:
        return f"Its recursive call{which} did what it was asked to do.", None
    return f"Its recursive calls{which} did what they were asked to do.", None
