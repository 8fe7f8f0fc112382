// The extension: it presents the notebook in front, and takes the talk from lesson to lesson.

import { addElement } from "./deck.js";
import { headingOf, neighbourOf, placesOf, plan, storedSlides, wholeLesson } from "./route.js";
import { createRunner } from "./running.js";
import { slidesOf } from "./slides.js";
import { cellsOf, createStage } from "./stage.js";

const BOOKMARK = "hanoi-edu:slide"; // It lets a reloaded page go on where it was.
const OUTSIDE_THE_PLAN = "This slide is not in the plan. PageDown leads back to it.";

function hasSlides(panel) {
  return panel?.content?.widgets && cellsOf(panel).some((cell) => cell.type === "slide");
}

function activate(app) {
  const runners = new WeakMap();
  const isReloaded = performance.getEntriesByType("navigation")[0].type === "reload";
  let bookmark = isReloaded ? JSON.parse(sessionStorage.getItem(BOOKMARK)) : undefined;
  let stage, stretch, travelling, isOutsidePlan;
  const slidesIn = new Map(); // by lesson, for the counter

  const places = (panel, each) => placesOf(each, slidesOf(cellsOf(panel)));
  const planned = (panel) => plan.filter((each) => each.lesson === panel.context.path);

  function holds(panel, each, place) {
    const [first, after] = places(panel, each);
    return first <= place && place < after;
  }

  // Outside the plan, the talk counts as being in the stretch that began last before this place.
  function stretchAt(panel, place) {
    if (holds(panel, stretch, place)) return stretch;
    const firstOf = (each) => places(panel, each)[0];
    const inOrder = planned(panel).sort((one, other) => firstOf(one) - firstOf(other));
    const around = inOrder.find((each) => holds(panel, each, place));
    return around ?? inOrder.findLast((each) => firstOf(each) <= place) ?? inOrder[0] ?? stretch;
  }

  function numberInPlan(panel, place) {
    if (!plan.includes(stretch)) return undefined;
    slidesIn.set(stretch.lesson, slidesOf(cellsOf(panel)));
    const route = plan.flatMap((each) => {
      const slides = slidesIn.get(each.lesson) ?? [];
      const [start, after] = placesOf(each, slides);
      const own = slides.filter(({ first }) => start <= first && first < after);
      return own.map(({ first }) => each === stretch && first === place);
    });
    return [route.indexOf(true) + 1 || "–", route.length];
  }

  function runnerOf(panel) {
    function onChange() {
      panel.node.toggleAttribute("data-hanoi-ready", !runners.get(panel).isBusy());
      stage?.update();
    }
    if (!runners.has(panel)) runners.set(panel, createRunner(panel, onChange));
    return runners.get(panel);
  }

  function present(panel, first, firstPart) {
    stage?.close();
    if (stretch?.lesson !== panel.context.path) {
      stretch = planned(panel)[0] ?? wholeLesson(panel.context.path);
    }
    const talk = {
      detour: (direction, from, to) => detour(panel, direction, from, to),
      restart: () => travel(plan.includes(stretch) ? plan[0] : stretch, 1, true),
      leave,
      numberOf: (place) => numberInPlan(panel, place),
      remark: () => (isOutsidePlan ? OUTSIDE_THE_PLAN : ""),
      onShow(place) {
        stretch = stretchAt(panel, place);
        isOutsidePlan = !holds(panel, stretch, place);
        sessionStorage.setItem(BOOKMARK, JSON.stringify({ path: panel.context.path, place }));
      },
    };
    stage = createStage(app.commands, panel, runnerOf(panel), talk, first, firstPart);
  }

  function leave() {
    const cell = stage.panel.content.activeCell;
    stage.close();
    stage = undefined;
    cell.node.focus();
    requestAnimationFrame(() => cell.node.scrollIntoView({ block: "center" }));
  }

  // Outside the plan, the clicker finishes the heading's slides, and then returns to the plan.
  function detour(panel, direction, from, to) {
    const later = slidesOf(cellsOf(panel)).find(({ first }) => first === Math.max(from, to));
    if (isOutsidePlan ? later && !headingOf(later) : holds(panel, stretch, to)) return undefined;
    if (!plan.includes(stretch)) {
      return { name: "the next lesson", go: () => toNeighbour(panel, direction) };
    }
    const liesAhead = isOutsidePlan && Math.sign(places(panel, stretch)[0] - from) === direction;
    const next = liesAhead ? stretch : plan[plan.indexOf(stretch) + direction];
    if (!next && isOutsidePlan) return { name: "the plan", go: () => travel(stretch, -direction) };
    if (!next) return { name: "the end of the plan", go() {} };
    const heading = next.start?.replace(/^#+/, ":") ?? "";
    return { name: `${next.lesson}${heading}`, go: () => travel(next, direction) };
  }

  async function toNeighbour(panel, direction) {
    const path = await neighbourOf(panel.context.path, direction, app.serviceManager.contents);
    if (path && panel === stage?.panel) travel(wholeLesson(path), direction);
  }

  // A lesson that is entered from the front runs afresh, which undoes a rehearsal's moves.
  async function travel(to, direction, afresh = false) {
    if (travelling) return;
    travelling = true;
    try {
      const panel = await app.commands.execute("docmanager:open", { path: to.lesson });
      await panel.context.ready;
      if (direction > 0 && (afresh || panel !== stage?.panel)) runnerOf(panel).runAll();
      stretch = to;
      const [first, after] = places(panel, to);
      if (direction > 0) present(panel, first, 0);
      else present(panel, after - 1, Infinity);
    } finally {
      travelling = false;
    }
  }

  async function presentFront() {
    const panel = app.shell.currentWidget;
    if (travelling || panel === stage?.panel) return;
    await panel?.context?.ready;
    if (panel !== app.shell.currentWidget) return;
    stage?.close();
    stage = undefined;
    if (!hasSlides(panel)) return;
    const isBookmarked = bookmark?.path === panel.context.path;
    runnerOf(panel).runAll();
    stretch = planned(panel)[0] ?? wholeLesson(panel.context.path);
    present(panel, isBookmarked ? bookmark.place : places(panel, stretch)[0], 0);
    if (isBookmarked) bookmark = undefined;
  }

  function resume() {
    const panel = app.shell.currentWidget;
    if (hasSlides(panel)) present(panel, panel.content.activeCellIndex, 0);
  }

  for (const name of ["deck.css", "lab.css"]) {
    addElement(document.head, "link", { rel: "stylesheet", href: new URL(name, import.meta.url) });
  }
  const command = "hanoi-edu:present";
  app.commands.addCommand(command, { label: "Show as slides", execute: resume });
  for (const key of ["F5", "Shift F5", "Alt P"]) {
    app.commands.addKeyBinding({ command, keys: [key], selector: "body" });
  }
  app.restored.then(async () => {
    for (const lesson of new Set(plan.map((each) => each.lesson))) {
      slidesIn.set(lesson, await storedSlides(lesson, app.serviceManager.contents).catch(() => []));
    }
    app.shell.currentChanged.connect(presentFront);
    presentFront();
  });
}

export default { id: "hanoi-edu-slides:plugin", autoStart: true, activate };
