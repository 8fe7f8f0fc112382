// During a talk a notebook changes only after the speaker has asked to edit it.

export function isCodeOnSlide(cell) {
  return cell.model.type === "code" && cell.node.matches(".hanoi-on-slide, .hanoi-recalled");
}

// Takes JupyterLab's keys and mouse gestures away from the notebook until `signal` fires.
// `onCodeClick` is told of a click on code that is not being edited.
export function guardNotebook(commands, panel, onCodeClick, signal) {
  const isEditing = () => panel.hasClass("hanoi-editing");
  const listen = (type, listener) => {
    window.addEventListener(type, listener, { capture: true, signal });
  };
  const cellAround = (node) => panel.content.widgets.find((cell) => cell.node.contains(node));
  const isLocked = ({ target }) => !isEditing() && target.closest(".jp-Cell-inputWrapper");

  // A key binding can merge, delete or move cells from anywhere, and no setting turns them all off.
  const useKeyBindings = commands.processKeydownEvent;
  commands.processKeydownEvent = (event) => {
    const saves = event.key === "s" && (event.ctrlKey || event.metaKey);
    const inEditor = isEditing() && event.target.closest(".cm-editor");
    if (saves || inEditor) useKeyBindings.call(commands, event);
  };
  signal.addEventListener("abort", () => (commands.processKeydownEvent = useKeyBindings));

  for (const type of ["dblclick", "contextmenu"]) listen(type, (event) => event.stopPropagation());
  for (const type of ["mousedown", "drop"]) {
    listen(type, (event) => {
      if (!isLocked(event) || !event.target.closest(".jp-CodeCell")) return;
      event.preventDefault();
      event.stopPropagation();
      onCodeClick(cellAround(event.target));
    });
  }
  listen("focusin", (event) => {
    if (isLocked(event) && event.target.closest(".cm-editor")) event.target.blur();
  });

  // An arrow at the edge of the code would open the next cell, which may be hidden or hold a cue.
  let edited;
  listen("focusin", ({ target }) => {
    const cell = cellAround(target);
    if (cell && isCodeOnSlide(cell)) edited = cell;
  });
  function stayInCode(_, cell) {
    if (!isEditing() || isCodeOnSlide(cell)) return;
    queueMicrotask(() => {
      if (cell.model.type === "markdown") cell.rendered = true;
      startEditing(panel, edited);
    });
  }
  panel.content.activeCellChanged.connect(stayInCode);
  signal.addEventListener("abort", () => panel.content.activeCellChanged.disconnect(stayInCode));
}

// Folded code is opened for the talk, and lab.css hides it if it has an output to show instead.
// The notebook's file does not hear of it.
export function unfoldCode(panel, signal) {
  for (const cell of panel.content.widgets.filter((each) => each.inputHidden)) {
    Object.assign(cell, { syncCollapse: false, inputHidden: false }).addClass("hanoi-unfolded");
    signal.addEventListener("abort", () => {
      Object.assign(cell, { inputHidden: true, syncCollapse: true }).removeClass("hanoi-unfolded");
    });
  }
}

export function startEditing(panel, cell) {
  panel.addClass("hanoi-editing");
  panel.content.activeCellIndex = panel.content.widgets.indexOf(cell);
  panel.content.mode = "edit";
  cell.editor.focus();
}

export function stopEditing(panel) {
  panel.removeClass("hanoi-editing");
  document.activeElement.blur();
  panel.content.mode = "command";
}
