// Keeps the page where the student is: while outputs change size, and from one day to the next.

const CODE_ABOVE = 110; // pixels of a cell's code to keep in view above its output
const OUTPUT_HEAD = 280; // pixels of an output that must be in view: a verdict's words, or more
const SAVE_AFTER = 300; // milliseconds without scrolling
const STUDENT_ACTS = ["wheel", "pointerdown", "keydown"];

export function keepPlace(panel, state) {
  const notebook = panel.content;
  const scroller = notebook.outerNode;
  const key = () => `hanoi-edu-place:${panel.context.path}`;
  let place; // a cell's id, and how far its top is below the window's
  let attended; // the cell that the student last touched or ran
  let followed; // the cell that has just been run, until the student does something else
  let scrolledTo = 0;
  let saving;

  const isShown = () => panel.isVisible && scroller.clientHeight > 0;
  const cellOf = (id) => notebook.widgets.find(({ model }) => model.id === id);
  const topOf = (node) => node.getBoundingClientRect().top - scroller.getBoundingClientRect().top;

  function isInView({ node }) {
    const top = topOf(node);
    return node.offsetHeight > 0 && top + node.offsetHeight > 0 && top < scroller.clientHeight;
  }

  function notePlace() {
    if (!isShown()) return;
    const cell = attended && isInView(attended) ? attended : notebook.widgets.find(isInView);
    place = cell && { id: cell.model.id, top: topOf(cell.node) };
    scrolledTo = scroller.scrollTop;
    clearTimeout(saving);
    if (place) saving = setTimeout(() => state.save(key(), place), SAVE_AFTER);
  }

  function scrollBy(distance) {
    if (Math.abs(distance) >= 1) scroller.scrollTop += distance;
    scrolledTo = scroller.scrollTop;
  }

  // An error says more than whatever was printed before it.
  function showOutputOf(cell) {
    const { model, widgets, node } = cell.outputArea;
    const failed = model.length > 0 && model.get(model.length - 1).type === "error";
    const output = (failed && widgets.at(-1)?.node) || node;
    if (!output.offsetHeight) return;
    const top = topOf(output);
    const overhang = top + Math.min(output.offsetHeight, OUTPUT_HEAD) - scroller.clientHeight;
    if (top < 0) scrollBy(top - CODE_ABOVE);
    else if (overhang > 0) scrollBy(overhang);
    notePlace();
  }

  function settle() {
    if (!isShown()) return;
    const cell = cellOf(place?.id);
    if (cell?.node.offsetHeight) scrollBy(topOf(cell.node) - place.top);
    if (followed?.outputArea) showOutputOf(followed);
  }

  function follow(cell) {
    followed = cell;
    attended = cell ?? attended;
    notePlace();
  }

  function onScroll() {
    if (scroller.scrollTop !== scrolledTo) notePlace();
  }

  function onStudent({ target, type }) {
    followed = undefined;
    const touched = type !== "wheel" && notebook.widgets.find(({ node }) => node.contains(target));
    if (!touched) return;
    attended = touched;
    notePlace();
  }

  async function returnToYesterday() {
    const saved = await state.fetch(key());
    const cell = cellOf(saved?.id);
    if (!cell || scroller.scrollTop > 0) return; // A link to a heading has scrolled it already.
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    attended = cell;
    place = saved;
    settle();
  }

  const life = new AbortController();
  const listening = { capture: true, passive: true, signal: life.signal };
  const sizes = new ResizeObserver(settle);
  sizes.observe(notebook.viewportNode);
  for (const type of STUDENT_ACTS) document.addEventListener(type, onStudent, listening);
  scroller.addEventListener("scroll", onScroll);
  panel.disposed.connect(() => {
    life.abort();
    sizes.disconnect();
  });
  returnToYesterday();
  return { follow, settle };
}
