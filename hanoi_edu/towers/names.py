"""What the names of parameters and pegs say about their roles."""

import re
from collections.abc import Mapping, Sequence

from hanoi_edu.towers.moves import LETTERS, ROLES, USUAL_PLACE

WORD_START = r"(?:^|[_ ]|(?<=[a-z])(?=[A-Z]))"
ROLE_WORDS = {
    "source": r"(?i:source|src|from|fro?m?$|start|orig|beg|init)",
    "target": r"(?i:target|tgt|dest|dst|end|goal|fin|to(peg|pole|rod|tower))|[Tt]o(?![a-z])",
    "spare": r"(?i:spare|aux|te?mp|help|via|buf|inter|mid|using|with|extra|other|work|free)",
}


def roles_by_name(peg_of: Mapping[str, str]) -> dict[str, str]:
    """The peg for each role that one name alone suggests, as `from_rod` and `aux` do."""
    found = {}
    for role, words in ROLE_WORDS.items():
        pegs = {peg for name, peg in peg_of.items() if re.search(f"{WORD_START}({words})", name)}
        if len(pegs) == 1:
            found[role] = pegs.pop()
    return found


def places_of(parameters: Sequence[str]) -> dict[str, int]:
    """Which peg, from the left, each parameter gets. A name such as `target` is believed."""
    if [name.upper() for name in parameters] == ["A", "C", "B"]:
        return {name: LETTERS.index(name.upper()) for name in parameters}
    places = {name: USUAL_PLACE[name] for name in parameters if name in USUAL_PLACE}
    order = (0, 1, 2) if len(parameters) == len(ROLES) else (0, 2, 1)
    free = [place for place in order if place not in places.values()]
    return {name: places[name] if name in places else free.pop(0) for name in parameters}
