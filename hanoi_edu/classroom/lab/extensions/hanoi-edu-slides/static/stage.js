// Shows one notebook as slides. The cells stay JupyterLab's own, so they can be edited and run.

import { addElement, createDeck } from "./deck.js";
import { guardNotebook, isCodeOnSlide, startEditing, stopEditing, unfoldCode } from "./editing.js";

const indexOf = (cell) => cell.parent.widgets.indexOf(cell);

export function cellsOf(panel) {
  return panel.content.widgets.map(({ node, model }) => ({
    node,
    type: model.getMetadata("slideshow")?.slide_type ?? "-",
    source: model.sharedModel.source,
    code: model.type === "code" && model.sharedModel.source,
  }));
}

// Python runs no line of such a cell, so the cells after it go on using its old functions.
function didNotCompile(cell) {
  const errors = cell.model.outputs?.toJSON() ?? [];
  return errors.some(({ ename }) => /^(Syntax|Indentation|Tab)Error$/.test(ename));
}

// `talk` has the deck's detour, numberOf and onShow, `restart` and `leave` for the Home and Esc
// keys, and a `remark` on the slide's place in the plan.
export function createStage(commands, panel, runner, talk, first, firstPart) {
  const notebook = panel.content;
  const life = new AbortController();
  const isEditing = () => panel.hasClass("hanoi-editing");
  let deck, editButton, stopButton, clicked;

  const codeOnSlide = () => notebook.widgets.filter(isCodeOnSlide);
  const askedAbout = () => notebook.widgets.find(({ node }) => node === deck.askedAbout());
  const chosenCode = () => clicked ?? askedAbout() ?? codeOnSlide()[0];

  function whatToSay() {
    if (isEditing()) return "Editing. Shift+Enter runs the code.";
    if (clicked) return "To edit this code, press F2 or click Edit.";
    if (runner.isBusy()) return "Running the lesson's code…";
    const [broken, [first]] = [notebook.widgets.find(didNotCompile), codeOnSlide()];
    if (broken && first && indexOf(broken) < indexOf(first)) {
      return "An earlier slide has a syntax error, so this may be out of date.";
    }
    return talk.remark();
  }

  function update() {
    if (!deck) return;
    deck.say(whatToSay());
    for (const cell of notebook.widgets) cell.toggleClass("hanoi-broken", didNotCompile(cell));
    editButton.hidden = !chosenCode();
    editButton.textContent = isEditing() ? "Run" : "Edit";
    stopButton.hidden = !runner.isBusy();
  }

  function edit() {
    const cell = chosenCode();
    if (cell && !cell.hasClass("hanoi-on-slide")) deck.pin(cell.node);
    if (cell) startEditing(panel, cell);
    update();
  }

  function finishEditing() {
    stopEditing(panel);
    clicked = undefined;
    deck?.pin();
    runner.runEdited();
    update();
  }

  function run() {
    const cell = isEditing() ? notebook.activeCell : chosenCode();
    finishEditing();
    if (cell) runner.runFrom(cell);
  }

  function onShow(place) {
    talk.onShow(place);
    finishEditing();
    notebook.activeCellIndex = place;
    notebook.outerNode.scrollTop = 0;
  }

  function onCodeClick(cell) {
    clicked = cell;
    update();
  }

  panel.addClass("hanoi-stage-panel");
  notebook.deselectAll();
  for (const cell of notebook.widgets) {
    if (cell.model.type === "markdown") cell.rendered = true; // Its source would show the cue.
  }
  unfoldCode(panel, life.signal);
  guardNotebook(commands, panel, onCodeClick, life.signal);
  const keysWhileTyping = {
    F2: edit,
    F5() {}, // A clicker's start button sends this, and the browser would reload.
    "Shift+Enter": run,
    Escape: () => (isEditing() ? finishEditing() : talk.leave()),
  };
  const host = {
    cells: () => cellsOf(panel),
    detour: talk.detour,
    numberOf: talk.numberOf,
    rewind: runner.runAll,
    onShow,
    keys: { Home: talk.restart },
    keysWhileTyping,
    help: ["Esc leave"],
  };
  deck = createDeck(host, first, firstPart);
  editButton = addElement(deck.footer, "button", { onclick: () => (isEditing() ? run() : edit()) });
  stopButton = addElement(deck.footer, "button", { textContent: "Stop", onclick: runner.stop });
  update();

  function close() {
    life.abort();
    deck.close();
    panel.removeClass("hanoi-stage-panel");
    panel.removeClass("hanoi-editing");
    panel.fit();
  }

  return { panel, update, close };
}
