// Shows one notebook as slides. The cells stay JupyterLab's own, so they can be edited and run.

import { addElement, createDeck } from "./deck.js";
import { guardNotebook, isCodeOnSlide, startEditing, stopEditing, unfoldCode } from "./editing.js";

const sourceOf = (cell) => cell.model.sharedModel.source;
const indexOf = (cell) => cell.parent.widgets.indexOf(cell);

export function cellsOf(panel) {
  return panel.content.widgets.map(({ node, model }) => ({
    node,
    type: model.getMetadata("slideshow")?.slide_type ?? "-",
    source: model.sharedModel.source,
    code: model.type === "code" && model.sharedModel.source,
  }));
}

// What the outputs of the cells `shown` cannot be trusted to have followed, in words.
function doubtAboutEdits(edited, shown) {
  const hasFailed = (cell) => cell.model.outputs.toJSON().some((output) => output.ename);
  const isEarlier = (cell) => shown.length > 0 && indexOf(cell) < indexOf(shown[0]);
  if (edited.some((cell) => hasFailed(cell) && isEarlier(cell))) {
    return "An edit on an earlier slide ended in an error, so this may be out of date.";
  }
  // A prediction's picture follows an edit, but its answer was written in advance.
  const asking = shown.filter((cell) => cell.node.querySelector(".hanoi-prediction"));
  const words = asking.flatMap((cell) => sourceOf(cell).split(/\W+/));
  const functions = edited.flatMap((cell) => sourceOf(cell).match(/(?<=^def )\w+/gm) ?? []);
  const name = functions.find((each) => words.includes(each));
  return name ? `${name} has been edited. The prediction's answer is for the code as it was.` : "";
}

// `talk` has the deck's detour and onShow, and `restart` and `leave` for the Home and Esc keys.
export function createStage(commands, panel, runner, talk, first, firstPart) {
  const notebook = panel.content;
  const life = new AbortController();
  const isEditing = () => panel.hasClass("hanoi-editing");
  let deck, editButton, stopButton, clicked;

  const codeOnSlide = () => notebook.widgets.filter(isCodeOnSlide);
  const chosenCode = () => codeOnSlide().find((cell) => cell === clicked) ?? codeOnSlide()[0];

  function whatToSay() {
    if (isEditing()) return "Editing. Shift+Enter runs the code.";
    if (clicked) return "To edit this code, press F2 or click Edit.";
    if (runner.isBusy()) return "Running the lesson's code…";
    return doubtAboutEdits(runner.editedCells(), codeOnSlide());
  }

  function update() {
    if (!deck) return;
    deck.say(whatToSay());
    editButton.hidden = !chosenCode();
    editButton.textContent = isEditing() ? "Run" : "Edit";
    stopButton.hidden = !runner.isBusy();
  }

  function edit() {
    if (chosenCode()) startEditing(panel, chosenCode());
    update();
  }

  function finishEditing() {
    stopEditing(panel);
    clicked = undefined;
    runner.runEdited();
    update();
  }

  function run() {
    const cell = isEditing() ? notebook.activeCell : chosenCode();
    finishEditing();
    if (cell) runner.runFrom(cell);
  }

  function onShow(place) {
    finishEditing();
    notebook.activeCellIndex = place;
    notebook.outerNode.scrollTop = 0;
    talk.onShow(place);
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
