"""Draws the pegs and disks of a board, inside a scene."""

from collections.abc import Iterable

from hanoi_edu.errors import whole_number
from hanoi_edu.puzzle import MOST_DISKS, Board, Peg
from hanoi_edu.scene.marks import Box, Mark, Point, rounded
from hanoi_edu.scene.scene import Scene
from hanoi_edu.scene.style import CENTRED, FAINT, INK, MUTED, PAPER, Font, Look, fit

NAMES_HEIGHT, NAME_DROP = 30, 19  # under the floor
FLOOR_THICKNESS = 5
ROD_WIDTH, SHORTEST_ROD = 7, 4  # the second in disks
ROOM_FOR_BOLD = 100  # between two pegs

THICKEST, THINNEST_NUMBERED = 44, 14.5  # The digits of 18 px text are 13 px tall.
THINNEST_EDGED = 16  # On a thinner disk, a dark edge would touch the digits.
STOUTEST = 0.19  # a disk's thickness, as a share of the distance between pegs
LEAST_STOUT = 22  # Pegs that stand close together may still have disks this thick.
TIP, HEADROOM = 0.2, 1.1  # above a full tower, in disks: the least rod, and a disk in flight
WIDEST = 0.94  # as a share of the distance between pegs
NARROWEST = [(5, 0.36), (19, 0.2), (MOST_DISKS, 0.1)]  # the same, in towers up to each height
DIGIT_ROOM = 17  # the width that the smallest disk needs for its number
ROUNDNESS = 0.22  # a corner's radius, as a share of the thickness
OUTLINE = 2.2

VIRIDIS = "440154 482475 414487 355f8d 2a788e 21918c 22a884 44bf70 7ad151 bddf26 fde725"
SMALLEST_SHADE, LARGEST_SHADE = 0.9, 0.14  # places along the colour map
PALENESS, EDGE_DARKNESS = 0.55, 0.3


def disk_look(disk: int, disks: int) -> Look:
    """Colour a disk: pale enough for dark digits, with an edge dark enough for white paper."""
    shade = _between(SMALLEST_SHADE, LARGEST_SHADE, (disk - 1) / max(disks - 1, 1))
    colour = viridis(shade)
    return Look(_mixed(colour, 1, PALENESS), _mixed(colour, 0, EDGE_DARKNESS), width=1, ink=INK)


def viridis(shade: float) -> list[float]:
    """Return the red, green and blue at a place along matplotlib's usual colour map."""
    stops = [bytes.fromhex(stop) for stop in VIRIDIS.split()]
    place, share = divmod(shade * (len(stops) - 1), 1)
    pairs = zip(stops[int(place)], stops[int(place) + 1], strict=True)
    return [_between(one, other, share) / 255 for one, other in pairs]


def _mixed(colour: list[float], grey: float, share: float) -> str:
    return "#" + bytes(round(255 * _between(level, grey, share)) for level in colour).hex()


def _between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def height_for_numbers(disks: int) -> float:
    """Return the least height at which these disks carry their numbers and have room to travel."""
    return NAMES_HEIGHT + THINNEST_NUMBERED * (disks + TIP + HEADROOM) + 1


class Pegs:
    def __init__(
        self,
        scene: Scene,
        box: Box,
        board: Board,
        order: Iterable[Peg] = (),
        headroom: bool = True,
        sized_for: int | None = None,
    ) -> None:
        """Draw the board in the box. With headroom, a disk has space to travel above the pegs.

        The disks have the sizes and colours of a tower of `sized_for`: by default, their own.
        """
        whole_number(board.disks, "The number of disks in a picture", most=MOST_DISKS)
        self.scene, self.box, self.board = scene, box, board
        self.tower = sized_for or board.disks
        pegs = list(order or board)
        self.pitch = box.width / len(pegs)
        self.x = {peg: box.x + self.pitch * (place + 0.5) for place, peg in enumerate(pegs)}
        self.floor = box.bottom - NAMES_HEIGHT

        room, flight = self.floor - box.y, HEADROOM if headroom else 0
        spare = room / THINNEST_NUMBERED - self.tower - TIP
        if spare >= 0:  # The numbers matter more than room to travel.
            flight = min(flight, spare)
        stout = min(THICKEST, max(LEAST_STOUT, STOUTEST * self.pitch))
        self.thickness = min(stout, room / (self.tower + TIP + flight))
        wanted = self.thickness * max(self.tower + 1, SHORTEST_ROD)
        rod = min(wanted, room - self.thickness * flight)
        over_the_rods = self.floor - rod - self.thickness * (HEADROOM - 0.5)
        self.above = max(over_the_rods, box.y + self.thickness / 2)

        self._draw_stand(rod)
        self.disks = {disk: self._draw_disk(disk) for disk in range(board.disks, 0, -1)}

    def width(self, disk: int) -> float:
        share = next(share for most, share in NARROWEST if self.tower <= most)
        widest = WIDEST * self.pitch
        narrowest = min(max(share * self.pitch, DIGIT_ROOM), widest / 2)
        return _between(narrowest, widest, (disk - 1) / max(self.tower - 1, 1))

    def spot(self, board: Board, disk: int) -> Point:
        peg = board.peg_of(disk)
        return self.x[peg], self.floor - self.thickness * (board[peg].index(disk) + 0.5)

    def put(self, step: int, board: Board, disk: int) -> None:
        """From this step on, the disk lies where the board has it."""
        self.scene.track(self.disks[disk], "at").set(step, self.spot(board, disk))

    def hover(self, step: int, disk: int, peg: Peg) -> None:
        self.scene.track(self.disks[disk], "at").set(step, (self.x[peg], self.above))

    def outline(self, disk: int) -> None:
        self.disks[disk].look = self.disks[disk].look._replace(edge=INK, width=OUTLINE)

    def _draw_stand(self, rod: float) -> None:
        font = Font(align="center", bold=self.pitch > ROOM_FOR_BOLD)
        for peg, x in self.x.items():
            self.scene.add((x, self.floor - rod / 2), rounded(ROD_WIDTH, rod), look=Look(FAINT))
            self.scene.write((x, self.floor + NAME_DROP), fit(str(peg), self.pitch, font), font)
        middle = (self.box.x + self.box.width / 2, self.floor + FLOOR_THICKNESS / 2)
        self.scene.add(middle, rounded(self.box.width, FLOOR_THICKNESS), look=Look(MUTED))

    def _draw_disk(self, disk: int) -> Mark:
        number = str(disk) if round(self.thickness, 2) >= THINNEST_NUMBERED else None
        shape = rounded(self.width(disk), self.thickness, ROUNDNESS * self.thickness)
        look = disk_look(disk, self.tower)
        if number and self.thickness < THINNEST_EDGED:
            look = look._replace(edge=PAPER)
        mark = self.scene.add(self.spot(self.board, disk), shape, number, look, CENTRED)
        self.scene.lifts[mark] = self.above
        return mark
