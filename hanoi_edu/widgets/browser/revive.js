// Brings a view or a prediction to life on a page that has no Python.

import { element, markup } from "./dom.js";
import { createPlayer, isNarrowRoom } from "./player.js";
import { createPrediction } from "./prediction.js";

const NEEDS_PYTHON = "This needs Python: open the lesson in JupyterLab to use it.";

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unzipped).json();
}

function addSlider(row, { label, values, start }, onChange) {
  const box = element("label", row, {}, label);
  const range = { min: 0, max: values.length - 1, value: start };
  const input = element("input", box, { type: "range", "aria-label": label, ...range });
  const readout = element("span", box);
  function showValue() {
    readout.textContent = values[input.value];
    input.setAttribute("aria-valuetext", values[input.value]);
  }
  input.addEventListener("input", showValue);
  input.addEventListener("input", onChange);
  showValue();
  return input;
}

async function reviveView(node, { heading, sliders, scenes, needs_python }) {
  const row = element("div", node, { class: "hanoi-sliders" });
  const inputs = sliders.map((slider) => addSlider(row, slider, update));
  const note = element("span", row, { role: "status" }, needs_python ? NEEDS_PYTHON : "");
  markup("div", node, heading);
  let narrow = isNarrowRoom(node.clientWidth || innerWidth); // A hidden view has no width yet.
  let layouts, loaded, scene, forPaper;

  function onRoom(isNarrow) {
    narrow = isNarrow;
    update();
  }

  // One column is taller than a sheet, so paper gets the wide layout, even from a phone.
  window.addEventListener("beforeprint", () => scene?.narrow && player.load(forPaper));
  window.addEventListener("afterprint", () => scene?.narrow && player.load(scene));
  const player = createPlayer(node, { onRoom });
  const wanted = () => (narrow && layouts.narrow) || layouts.wide;

  async function update() {
    const found = scenes[inputs.map((input) => input.value).join()];
    if (!needs_python) note.textContent = found ? "" : "That value needs Python.";
    layouts = found ?? layouts;
    const packed = wanted();
    if (packed === loaded) return;
    const unpacked = await Promise.all([...new Set([packed, layouts.wide])].map(unpack));
    if (packed !== wanted() || packed === loaded) return; // A later update has overtaken this one.
    loaded = packed;
    [scene, forPaper] = unpacked;
    player.load(scene);
  }

  await update();
}

async function revivePrediction(node, { question, outcome, view }) {
  node.classList.add("hanoi-prediction");
  createPrediction(node, question);
  const hidden = markup("div", node, outcome, { class: "hanoi-outcome" });
  if (view) await reviveView(element("div", hidden, { class: "hanoi-view" }), view);
}

// The node holds a still, and has what Python worked out in advance as its data-view.
export async function revive(node) {
  const packed = JSON.parse(node.dataset.view);
  node.replaceChildren();
  if (packed.question) await revivePrediction(node, packed);
  else await reviveView(node, packed);
}
