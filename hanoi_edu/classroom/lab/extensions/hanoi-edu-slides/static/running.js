// Keeps a notebook's outputs true to its code: after an edit, that cell and all later ones run.

// `onChange` is told whenever the work starts or ends.
export function createRunner(panel, onChange) {
  const lastRun = new Map(); // the text that each cell last ran with; a cell that is due has none
  let busy = false;

  const codeCells = () => panel.content.widgets.filter((cell) => cell.model.type === "code");
  const textOf = (cell) => cell.model.sharedModel.source;
  const isDue = (cell) => lastRun.get(cell) !== textOf(cell);

  function runFrom(first) {
    for (const cell of codeCells().slice(codeCells().indexOf(first))) {
      lastRun.delete(cell);
      cell.outputArea.addClass("hanoi-stale");
    }
    if (!busy) work();
  }

  // Unlike Run All, this goes on past an error, so that one typo does not empty the talk.
  async function work() {
    busy = true;
    onChange();
    await panel.sessionContext.ready;
    const next = () => !panel.isDisposed && codeCells().find((cell) => !lastRun.has(cell));
    for (let cell = next(); cell; cell = next()) {
      lastRun.set(cell, textOf(cell));
      await cell.constructor.execute(cell, panel.sessionContext).catch(console.warn);
      if (lastRun.has(cell)) cell.outputArea?.removeClass("hanoi-stale");
    }
    busy = false;
    onChange();
  }

  panel.sessionContext.statusChanged.connect((_, status) => {
    if (status.endsWith("restarting")) lastRun.clear();
  });

  return {
    isBusy: () => busy,
    stop: () => panel.sessionContext.session?.kernel?.interrupt(),
    runFrom,
    runAll: () => runFrom(codeCells()[0]),
    runEdited() {
      const edited = codeCells().find((cell) => isDue(cell) && (!busy || lastRun.has(cell)));
      if (edited) runFrom(edited);
    },
  };
}
