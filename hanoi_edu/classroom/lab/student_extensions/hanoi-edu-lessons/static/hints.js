// A cell's source holds its solution unfolded, so a slip of the hand must not open it.

export function guardHints(notebook) {
  function onDoubleClick(event) {
    if (event.target.closest(".jp-MarkdownCell")?.querySelector("details")) event.stopPropagation();
  }

  // The second half of a double click would fold the hint again.
  function onClick(event) {
    if (event.detail > 1 && event.target.closest("summary")) event.preventDefault();
  }

  // On a hint, Enter should unfold it. Jupyter would take it to mean "edit this cell".
  function onKey({ target, key, shiftKey, ctrlKey, metaKey }) {
    if (!target.matches("summary")) return;
    const unfolds = key === "Enter" && !(shiftKey || ctrlKey || metaKey);
    target.toggleAttribute("data-lm-suppress-shortcuts", unfolds);
  }

  notebook.parent.node.addEventListener("dblclick", onDoubleClick, { capture: true });
  notebook.parent.node.addEventListener("click", onClick, { capture: true });
  notebook.parent.node.addEventListener("keydown", onKey, { capture: true });
}
