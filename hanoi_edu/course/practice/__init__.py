"""The exercises of the practice notebook, in its order.

The solutions follow the recursion that is asked for, so that a check can ask them about each of a
learner's inner calls.
"""

from hanoi_edu.course.practice import branching, first_steps, loops, searching
from hanoi_edu.viewer import Question

PREFIX = "practice: "

AFTER_LESSON = {
    1: first_steps.AFTER_LESSON_1,
    2: first_steps.AFTER_LESSON_2,
    3: first_steps.AFTER_LESSON_3,
    4: branching.AFTER_LESSON_4,
    5: branching.AFTER_LESSON_5,
    6: loops.AFTER_LESSON_6,
    7: loops.AFTER_LESSON_7,
    8: searching.AFTER_LESSON_8,
    9: searching.AFTER_LESSON_9,
    10: searching.AFTER_LESSON_10,
}

EXERCISES = {
    PREFIX + name: exercise for part in AFTER_LESSON.values() for name, exercise in part.items()
}
PREDICTIONS: dict[str, Question] = {}
