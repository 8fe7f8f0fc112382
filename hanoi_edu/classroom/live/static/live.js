// What the students' extension adds on the live site: a lesson runs by itself, and can be stopped.

import { keepWork, published } from "./work.js";

const LOADING = "Python is loading. You can start to read.";
const NOT_LOADED = "Python has not loaded yet. If your connection is good, reload the page.";
const STILL_BUSY = "Python is still working. If your code never ends, stop it. Your work is kept.";
const STOPPED = "This cell was stopped, and Python was started again. Does your code ever end?\n";
const STORED = "*Here is the picture as it was stored with the lesson. It does not change.*";
const NO_CHART_TYPE = "application/vnd.hanoi-edu.no-chart+json";
const PATIENCE = 4000; // milliseconds that one cell may take before Stop is offered
const LONGEST_LOAD = 120_000; // milliseconds
const GRACE = 1000; // milliseconds for a cell to end by itself, after Stop

// Notebook's own store forgets the student's place when the page is closed.
export const placeStore = {
  save: (key, place) => localStorage.setItem(location.pathname + key, JSON.stringify(place)),
  fetch: (key) => JSON.parse(localStorage.getItem(location.pathname + key)),
};

export async function goLive(app, panel, runAll, bar) {
  const { content: notebook, sessionContext: session } = panel;
  const original = published(panel.model);
  let working; // the request that Python is working on
  let waiting;

  async function start(except) {
    bar.show(LOADING);
    const overdue = setTimeout(() => bar.show(NOT_LOADED), LONGEST_LOAD);
    await session.ready;
    await session.session.kernel.requestIsComplete({ code: "" }); // Any answer shows that it is up.
    clearTimeout(overdue);
    bar.hide();
    await runAll(except);
  }

  // Nothing can interrupt Python in a browser, so it is started again.
  async function stop() {
    const request = working;
    await new Promise((resolve) => setTimeout(resolve, GRACE));
    if (!request || request !== working) return;
    working = undefined;
    const stuck = notebook.widgets.find(({ outputArea }) => {
      return outputArea?.future?.msg.header.msg_id === request;
    });
    await session.restartKernel();
    stuck?.model.outputs.add({ output_type: "stream", name: "stderr", text: STOPPED });
    await start(stuck);
  }

  function noteStatus({ content, parent_header: request }) {
    if (!["execute_request", "comm_msg"].includes(request.msg_type)) return;
    working = content.execution_state === "busy" ? request.msg_id : undefined;
    clearTimeout(waiting);
    if (working) waiting = setTimeout(() => bar.show(STILL_BUSY, "Stop", stop), PATIENCE);
    else bar.hide();
  }

  async function showStoredChart({ id }) {
    const { model } = notebook.widgets.find((cell) => cell.model.id === id);
    const stored = (await original)?.cells.find((cell) => cell.id === id);
    if ([stored?.source].flat().join("") !== model.sharedModel.source) return;
    const words = { output_type: "display_data", data: { "text/markdown": STORED }, metadata: {} };
    for (const output of [words, ...stored.outputs]) model.outputs.add(output);
  }

  function takeOverStop() {
    if (session.session?.kernel) session.session.kernel.interrupt = stop;
  }

  session.iopubMessage.connect((_, message) => {
    if (message.header.msg_type === "status") noteStatus(message);
    const chart = message.content.data?.[NO_CHART_TYPE];
    if (chart) showStoredChart(chart);
  });
  session.kernelChanged.connect(takeOverStop);
  takeOverStop();
  keepWork(app, panel, original);
  await start();
}
