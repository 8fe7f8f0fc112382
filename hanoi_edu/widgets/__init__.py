"""The live views: a browser-side player for scenes, with ipywidgets controls.

Importing any of them in a kernel also readies that kernel for a lesson.
"""

from IPython.core.getipython import get_ipython

from hanoi_edu.tracing import StartingPoint
from hanoi_edu.widgets.recursion_errors import report_runaways_briefly
from hanoi_edu.widgets.still_bundles import export_narrow_stills

if _shell := get_ipython():
    report_runaways_briefly(_shell)
    StartingPoint.wait_for_cells(_shell.events)
    export_narrow_stills(_shell)
