// Puts a player or a prediction into a notebook, as an anywidget.

import { element } from "./dom.js";
import { createPlayer } from "./player.js";
import { createPrediction } from "./prediction.js";

const ASLEEP = "Choose Run ▸ Run All Cells to bring this picture to life.";

// Jupyter takes the keys from any control that lacks this attribute, and most of them edit the
// notebook. It may still have Shift+Enter and Ctrl+S.
function keepPlainKeys({ target, key, shiftKey, ctrlKey, metaKey }) {
  const isForJupyter = ctrlKey || metaKey || (shiftKey && key === "Enter");
  target.toggleAttribute("data-lm-suppress-shortcuts", !isForJupyter);
}

// ipywidgets gives a slider's handle no name.
function nameSliders(view) {
  for (const slider of view.querySelectorAll(".widget-slider")) {
    const name = slider.querySelector("label").textContent;
    slider.querySelector(".noUi-handle")?.setAttribute("aria-label", name);
  }
}

// A widget is drawn before it is put into the page. Its first size says that it is there.
function adoptView(el, signal, onArrival) {
  let view;
  const sizes = new ResizeObserver(() => {
    if (!view && (view = el.closest(".hanoi-view"))) onArrival?.();
    if (!view) return;
    for (const type of ["focusin", "keydown", "keyup"]) {
      view.addEventListener(type, keepPlainKeys, { capture: true, signal });
    }
    nameSliders(view);
  });
  sizes.observe(el);
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    for (const slider of view?.querySelectorAll(".noUi-target") ?? []) slider.noUiSlider?.destroy();
  });
}

function renderPlayer(model, el, signal) {
  element("p", el, { class: "hanoi-asleep" }, ASLEEP);
  function onRoom(narrow) {
    if (narrow === model.get("narrow")) return;
    model.set("narrow", narrow);
    model.save_changes();
  }
  const player = createPlayer(el, { send: (message) => model.send(message), onRoom, signal });
  function load() {
    if (model.get("scene")) player.load(JSON.parse(model.get("scene")));
  }
  model.on("change:scene", load);
  signal.addEventListener("abort", () => model.off("change:scene", load));
  load();
  adoptView(el, signal);
}

// Where answers are kept from one run to the next. Slides keep none, so that they start folded.
function keptAnswers() {
  try {
    return document.body.matches(".hanoi-presenting") ? {} : localStorage;
  } catch {
    return {}; // This browser forbids storage.
  }
}

// An answer is kept under the whole question, so an edited question is asked afresh.
function renderPrediction(model, el, signal) {
  const key = () => `hanoi-edu answer to ${JSON.stringify(model.get("question"))}`;
  let question;
  function remember(said) {
    if (said === undefined) delete keptAnswers()[key()];
    else keptAnswers()[key()] = said;
  }
  function recall() {
    if (key() in keptAnswers() && question.isOpen()) question.settle(keptAnswers()[key()]);
  }
  function ask() {
    const wasRevealed = question && !question.isOpen();
    el.replaceChildren();
    question = createPrediction(el, model.get("question"), remember);
    if (wasRevealed) question.settle(); // The reader is moving its slider.
  }
  model.on("change:question", ask);
  ask();
  adoptView(el, signal, recall);
}

export function render({ model, el }) {
  const life = new AbortController();
  const draw = model.get("question") ? renderPrediction : renderPlayer;
  draw(model, el, life.signal);
  return () => life.abort();
}
