// Runs a whole lesson when asked, and shows a bar that offers to for as long as that is needed.

const INVITATION = "Run this lesson to bring its pictures to life and get its exercises ready.";
const SKIPPED = "That cell may need the cells above it, and some of them have not been run.";
const NO_START = "The first cell failed, and the rest of the lesson needs it.";
const NO_KERNEL = "No Python is running. Choose one under Kernel ▸ Change Kernel.";
const KERNEL_GONE = ["restarting", "autorestarting", "dead"];

const wasDropped = (reply) => reply?.content?.status.startsWith("abort");

export function createBar(parent) {
  const bar = parent.appendChild(document.createElement("div"));
  const words = bar.appendChild(document.createElement("span"));
  const button = bar.appendChild(document.createElement("button"));
  bar.className = "hanoi-run-bar";
  bar.role = "region";
  bar.ariaLabel = "Getting ready";
  button.tabIndex = 0;
  return {
    show(text, label, onClick) {
      words.textContent = text;
      button.textContent = label;
      button.onclick = onClick;
      button.hidden = !onClick;
      bar.hidden = false;
    },
    hide() {
      bar.hidden = true;
    },
  };
}

export function offerToRun(panel, execute, place) {
  const { content: notebook, sessionContext: session } = panel;
  const bar = createBar(panel.node);
  const haveRun = new Set(); // in this kernel, since the lesson was opened
  let running; // stands for the run that is going on, if there is one

  function codeCells() {
    return notebook.widgets.filter(({ model }) => {
      return model.type === "code" && model.sharedModel.source.trim();
    });
  }

  function offer(text) {
    bar.show(text, "Run this lesson", () => runAll());
  }

  function stop({ detail: clicks }) {
    if (clicks > 1) return; // the second half of a double click on "Run this lesson"
    running = undefined;
    session.session?.kernel?.interrupt();
    offer(INVITATION);
  }

  function send(cell) {
    return cell && !cell.isDisposed && execute(cell, session).catch(() => undefined);
  }

  // Cell by cell, so that a picture stays until its turn and an error stops nothing. The next is
  // sent ahead, for Python to work on while the browser draws.
  async function runAll(except) {
    const run = (running = {});
    notebook.mode = "command";
    for (const cell of notebook.widgets) if (cell.model.type === "markdown") cell.rendered = true;
    place.follow(undefined);
    await session.ready;
    if (session.hasNoKernel) await session.startKernel();
    if (session.hasNoKernel) return giveUp(NO_KERNEL);
    const cells = codeCells().filter((cell) => cell !== except);
    let ahead;
    for (const [index, cell] of cells.entries()) {
      bar.show(`Running cell ${index + 1} of ${cells.length}…`, "Stop", stop);
      const current = ahead || send(cell);
      ahead = index > 0 && send(cells[index + 1]);
      const reply = await current;
      // After an error, Python may drop what was waiting. It must be sent again.
      if (reply?.content?.status === "error" && wasDropped(await ahead)) ahead = undefined;
      if (running !== run) return false;
      if (cell.isDisposed) continue;
      if (!reply || reply.content.ename === "KeyboardInterrupt") return giveUp(INVITATION);
      if (index === 0 && reply.content.status !== "ok") {
        place.follow(cell);
        place.settle();
        return giveUp(NO_START);
      }
      haveRun.add(cell);
    }
    running = undefined;
    bar.hide();
    return true;
  }

  function giveUp(text) {
    running = undefined;
    offer(text);
    return false;
  }

  // For a cell that the student has run by itself.
  function noteRun(cell, succeeded) {
    const cells = codeCells();
    if (!cells.includes(cell)) return;
    haveRun.add(cell);
    if (running) return;
    const skipped = cells.slice(0, cells.indexOf(cell)).some((above) => !haveRun.has(above));
    if (skipped && !succeeded) offer(SKIPPED);
    else if (haveRun.has(cells[0])) bar.hide();
  }

  function startAfresh() {
    haveRun.clear();
    if (!running) offer(INVITATION);
  }

  session.kernelChanged.connect(startAfresh);
  session.statusChanged.connect((_, status) => {
    if (KERNEL_GONE.includes(status)) startAfresh();
  });
  startAfresh();
  return { runAll, noteRun };
}
