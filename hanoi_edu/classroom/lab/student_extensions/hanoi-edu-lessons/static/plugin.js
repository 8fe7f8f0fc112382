// Makes JupyterLab kinder to a student. On the desktop, only in notebooks that use hanoi_edu.

import { guardHints } from "./hints.js";
import { keepPlace } from "./place.js";
import { createBar, offerToRun } from "./running.js";

const usesTheCourse = ({ model }) =>
  model.type === "code" && model.sharedModel.source.includes("hanoi_edu");

// Run All has no setting or signal by which it could be changed, so its two actions are wrapped.
function takeOverRunAll(actions, lessons) {
  const { runAll, runCells } = actions;
  function lessonIn(notebook, session) {
    return session && !session.hasNoKernel ? lessons.get(notebook) : undefined;
  }
  actions.runAll = (notebook, session, ...rest) =>
    lessonIn(notebook, session)?.runner.runAll() ?? runAll(notebook, session, ...rest);
  // "Restart Kernel and Run All Cells" comes this way.
  actions.runCells = (notebook, cells, session, ...rest) => {
    const lesson = cells.length === notebook.widgets.length && lessonIn(notebook, session);
    return lesson ? lesson.runner.runAll() : runCells(notebook, cells, session, ...rest);
  };
}

export async function makePlugin(borrow) {
  const { INotebookTracker, NotebookActions } = await borrow("@jupyterlab/notebook");
  const { CodeCell } = await borrow("@jupyterlab/cells");
  const { IStateDB } = await borrow("@jupyterlab/statedb");
  const { PageConfig } = await borrow("@jupyterlab/coreutils");
  const liveScript = PageConfig.getOption("hanoiLiveUrl"); // only on the live site
  const live = liveScript ? await import(liveScript) : undefined;

  function activate(app, notebooks, state) {
    const href = new URL("lessons.css", import.meta.url);
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    document.head.append(link);
    const lessons = new WeakMap();

    async function adopt(panel) {
      await panel.context.ready;
      if (panel.isDisposed || !(live || panel.content.widgets.some(usesTheCourse))) return;
      panel.addClass("hanoi-lesson");
      guardHints(panel.content);
      const place = keepPlace(panel, live?.placeStore ?? state);
      const runner = offerToRun(panel, CodeCell.execute, place);
      lessons.set(panel.content, { place, runner });
      live?.goLive(app, panel, runner.runAll, createBar(panel.node));
    }

    notebooks.forEach(adopt);
    notebooks.widgetAdded.connect((_, panel) => adopt(panel));
    notebooks.currentChanged.connect((_, panel) => lessons.get(panel?.content)?.place.settle());
    takeOverRunAll(NotebookActions, lessons);
    NotebookActions.executionScheduled.connect((_, { notebook, cell }) => {
      lessons.get(notebook)?.place.follow(cell);
    });
    NotebookActions.executed.connect((_, { notebook, cell, success }) => {
      lessons.get(notebook)?.runner.noteRun(cell, success);
      lessons.get(notebook)?.place.settle();
    });
  }

  const requires = [INotebookTracker, IStateDB];
  return { id: "hanoi-edu-lessons:plugin", autoStart: true, requires, activate };
}
